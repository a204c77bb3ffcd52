package dev.pintail.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkTest {
    @TempDir
    Path folder;

    /** Each kind of lambda and of record component. */
    @SuppressWarnings("UnnecessaryLambda") // They are what is tested.
    public static final class Sample implements Supplier<String> {
        private final long base = System.nanoTime() == 0 ? 0 : 40;

        private record Pair(int whole, double part, char letter, boolean flag, List<String> names) {}

        private record Empty() {}

        private interface Greeter {
            default Supplier<String> greeting() {
                return () -> "hello " + toString().isEmpty();
            }
        }

        private long plus(long more) {
            return base + more;
        }

        private static Supplier<Object> constant() {
            return () -> "constant";
        }

        @Override
        public String get() {
            double captured = (double) base / 3;
            List<String> sink = new ArrayList<>();
            Consumer<String> discarding = sink::add;
            discarding.accept("added");
            Function<Integer, Object> widening = this::plus;
            ToDoubleFunction<Character> unboxing = Character::getNumericValue;
            IntFunction<int[]> arrays = int[]::new;
            Function<String, StringBuilder> constructing = StringBuilder::new;
            LongBinaryOperator capturing = (a, b) -> (long) (a * captured) + b;
            Pair pair = new Pair(1, Double.NaN, 'x', true, null);
            return List.of(
                            sink,
                            widening.apply(2),
                            unboxing.applyAsDouble('7'),
                            arrays.apply(3).length,
                            constructing.apply("built"),
                            capturing.applyAsLong(3, 4),
                            new Greeter() {}.greeting().get(),
                            Stream.of(constant(), constant()).distinct().count(),
                            pair,
                            pair.hashCode(),
                            pair.equals(new Pair(1, Double.NaN, 'x', true, null)),
                            pair.equals(new Pair(1, Double.NaN, 'x', true, List.of())),
                            new Pair(0, 0.0, 'x', true, null).equals(new Pair(0, -0.0, 'x', true, null)),
                            List.of(new Empty(), pair).indexOf(pair),
                            new Empty())
                    .toString();
        }
    }

    private List<Path> copyOfTheClasses() throws Exception {
        Path original = Path.of(getClass().getResource("PrelinkTest.class").toURI());
        Path copies = Files.createDirectories(folder.resolve("dev/pintail/build"));
        try (Stream<Path> files = Files.list(original.getParent())) {
            for (Path file : files.filter(each -> each.getFileName().toString().startsWith("PrelinkTest"))
                    .toList()) {
                Files.copy(file, copies.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return classes();
    }

    private List<Path> classes() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    @Test
    void leavesNothingToLinkAndChangesNoResult() throws Exception {
        copyOfTheClasses();
        Prelink.main(new String[] {folder.toString()});
        Prelink.main(new String[] {folder.toString()});

        assertThat(Files.readString(
                        folder.resolve("dev/pintail/build/PrelinkTest$Sample.class"), StandardCharsets.ISO_8859_1))
                .doesNotContain("LambdaMetafactory");
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            Object linked =
                    loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
            assertThat(((Supplier<?>) linked).get()).isEqualTo(new Sample().get());
        }
    }

    @Test
    void removesTheLambdasOfAClassThatHasGone() throws Exception {
        List<Path> compiled = copyOfTheClasses();
        Prelink.main(new String[] {folder.toString()});
        assertThat(classes()).hasSizeGreaterThan(compiled.size());
        for (Path file : compiled) {
            Files.delete(file);
        }

        Prelink.main(new String[] {folder.toString()});

        assertThat(classes()).isEmpty();
    }
}
