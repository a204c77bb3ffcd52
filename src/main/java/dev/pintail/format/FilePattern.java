package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files that a path means: itself, those in a folder, or those that match {@code *}, {@code ?} and {@code **}. */
public final class FilePattern {
    /** Ends the name of the file that describes an extract. */
    public static final String SIDECAR = ".meta.json";

    private static final int MOST_FILES = 10_000;

    private FilePattern() {}

    /** In the order of their names. A path that names no file, and is no pattern, is given back. */
    public static List<DataFile> expand(DataFile path) {
        boolean folder = Files.isDirectory(path.path());
        if (!folder && (!isPattern(path.shown()) || Files.exists(path.path()))) {
            return List.of(path);
        }
        List<String> parts = List.of((folder ? path.shown().replaceFirst("/*$", "/*") : path.shown()).split("/", -1));
        int fixed = folder
                ? parts.size() - 1
                : (int) parts.stream().takeWhile(part -> !isPattern(part)).count();
        Path base = path.path();
        for (int up = fixed; up < parts.size() && !folder; up++) {
            base = base.resolveSibling("");
        }
        Path root = base;
        String prefix = parts.subList(0, fixed).stream().map(part -> part + "/").collect(Collectors.joining());
        String glob = String.join("/", parts.subList(fixed, parts.size()));
        Predicate<String> wanted = matcher(glob);
        try (Stream<Path> all = Files.walk(
                root, glob.contains("**") ? Integer.MAX_VALUE : parts.size() - fixed, FileVisitOption.FOLLOW_LINKS)) {
            List<DataFile> found = all.filter(Files::isRegularFile)
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(name -> wanted.test(name) && isData(name, !glob.endsWith("*")))
                    .limit(MOST_FILES + 1L)
                    .sorted()
                    .map(name -> new DataFile(root.resolve(name), prefix + name))
                    .toList();
            if (found.isEmpty() || found.size() > MOST_FILES) {
                throw path.failure(
                                found.isEmpty()
                                        ? "has no file that can be read."
                                        : "has more than " + Words.count(MOST_FILES, "file") + ".")
                        .withHint("Pintail looked in " + root + ".")
                        .error();
            }
            return found;
        } catch (IOException e) {
            throw path.unreadable(e);
        } catch (UncheckedIOException e) {
            throw path.unreadable(Objects.requireNonNull(e.getCause()));
        }
    }

    private static boolean isPattern(String path) {
        return path.chars().anyMatch(c -> c == '*' || c == '?' || c == '[');
    }

    /**
     * False of hidden files, a spreadsheet's lock files, and those that describe other files.
     *
     * @param asked whether the pattern names the extension, which then need not be a known one to count
     */
    public static boolean isData(String path, boolean asked) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        return !name.startsWith(".")
                && !name.startsWith("~$")
                && !name.endsWith(SIDECAR)
                && !path.startsWith("__MACOSX/")
                && (asked
                        || (FileFormat.find(name).isPresent()
                                && !name.toLowerCase(Locale.ROOT).matches("(readme|licen[cs]e)\\b.*\\.txt")));
    }

    /** Ignores case, so that a pattern finds the same files on every system. */
    public static Predicate<String> matcher(String glob) {
        String regex = Pattern.compile("\\*\\*/|\\*\\*|\\[!?[\\w-]+]|.", Pattern.DOTALL)
                .matcher(glob)
                .replaceAll(token -> Matcher.quoteReplacement(
                        switch (token.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default ->
                                token.group().length() > 2
                                        ? token.group().replace("[!", "[^")
                                        : Pattern.quote(token.group());
                        }));
        try {
            return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                    .asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw Diagnostic.invalid(Words.quote(glob) + " has a wrong range in its brackets.")
                    .error();
        }
    }
}
