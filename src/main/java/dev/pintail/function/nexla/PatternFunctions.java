package dev.pintail.function.nexla;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import io.krakens.grok.api.Grok;
import io.krakens.grok.api.GrokCompiler;
import io.krakens.grok.api.exception.GrokException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Java's patterns and grok's. */
final class PatternFunctions {
    private static final int PATTERNS_KEPT = 500;
    private static final Map<String, Grok> GROKS = new ConcurrentHashMap<>();

    private PatternFunctions() {}

    static List<String> find(NexlaArguments given) {
        return guarded(() -> decoded(given.text(0))
                .matcher(new Limited(given.text(1)))
                .results()
                .map(MatchResult::group)
                .toList());
    }

    static boolean match(NexlaArguments given) {
        return guarded(
                () -> decoded(given.text(0)).matcher(new Limited(given.text(1))).matches());
    }

    private static Pattern decoded(String base64) {
        return Pattern.compile(new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8));
    }

    /** The fields in the pattern's order. */
    static Map<String, @Nullable Object> grok(NexlaArguments given) {
        if (GROKS.size() > PATTERNS_KEPT) {
            GROKS.clear();
        }
        return guarded(() -> {
            Grok grok = GROKS.computeIfAbsent(given.text(0), PatternFunctions::compile);
            Map<String, Object> found = grok.match(new Limited(given.text(1))).capture();
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            grok.namedGroups.stream()
                    .map(group -> grok.getNamedRegexCollection()
                            .getOrDefault(group, group)
                            .replaceFirst("[:;].*", ""))
                    .filter(found::containsKey)
                    // A float would bring its binary digits into a double.
                    .forEach(name -> fields.put(
                            name,
                            found.get(name) instanceof Float single
                                    ? Double.valueOf(single.toString())
                                    : found.get(name)));
            return fields;
        });
    }

    private static Grok compile(String text) {
        GrokCompiler compiler = GrokCompiler.newInstance();
        compiler.registerDefaultPatterns();
        Stream.of("java", "linux-syslog", "firewalls", "haproxy", "ruby")
                .forEach(set -> compiler.registerPatternFromClasspath("/patterns/" + set));
        List<String> lines = text.lines().toList();
        lines.stream()
                .skip(1)
                .map(line -> line.strip().split("\\s+", 2))
                .filter(words -> words.length == 2)
                .forEach(words -> compiler.register(words[0], words[1]));
        String first = lines.isEmpty() ? "" : lines.get(0);
        String widened = first.replaceAll("(%\\{\\w+:[^:}]+):float}", "$1:double}")
                .replaceAll("(%\\{\\w+:[^:}]+):int}", "$1:long}");
        return compiler.compile(widened, ZoneOffset.UTC, true);
    }

    private static <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException | GrokException e) {
            throw new NexlaArguments.Refusal("the pattern is not valid: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        } catch (StackOverflowError e) {
            throw new NexlaArguments.Refusal("the text is too long for the pattern");
        }
    }

    /** Text that can be read only so often, since a pattern that backtracks without end could not be cancelled. */
    private static final class Limited implements CharSequence {
        private final String text;
        private long reads = 200_000_000;

        Limited(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (--reads < 0) {
                throw Diagnostic.failed("A pattern backtracks without end on "
                                + Wording.quote(text.substring(0, Math.min(80, text.length()))) + ".")
                        .error();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
