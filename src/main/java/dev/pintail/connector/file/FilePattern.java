package dev.pintail.connector.file;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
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

    /** Ends the name of the folder that holds a project's test, with its copies of inputs. */
    public static final String TEST_FOLDER = ".pintail-test";

    /** The paths that are never data. */
    public static final String IGNORED =
            "(?s)(?:__MACOSX|.*[.]pintail-test)/.*|(?:.*/)?(?:(?:[.]|~[$])[^/]*|[^/]*[.]meta[.]json)";

    private static final Pattern IGNORED_PATHS = Pattern.compile(IGNORED);

    /** The names that are no data unless they are asked for. */
    public static final String NOTICE = "(?is)(?:readme|licen[cs]e)(?:[^a-z0-9_].*)?[.]txt";

    private static final Pattern NOTICE_NAMES = Pattern.compile(NOTICE);

    public static final int MOST_FILES = 10_000;

    private FilePattern() {}

    /**
     * Where a pattern looks, and for what.
     *
     * @param prefix the root as the project gives it, with its last slash
     */
    public record Search(Path root, String prefix, String glob) {
        /** How many folders down it looks, the root included. */
        public int depth() {
            return glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
        }

        /** The names below the root that it takes, if they are not {@link #IGNORED}. */
        public String regex() {
            return "(?is)" + FilePattern.regex(glob);
        }

        /** Tests a name below the root. */
        public Predicate<String> takes() {
            return matcher(glob).and(name -> isData(name, namesExtension()));
        }

        /** Whether it takes a name whatever its extension. */
        public boolean namesExtension() {
            return !glob.endsWith("*");
        }
    }

    /** Empty for a path that is neither a folder nor a pattern. */
    public static Optional<Search> search(DataFile path) {
        boolean folder = Files.isDirectory(path.path());
        if (!folder && (!isPattern(path.shown()) || Files.exists(path.path()))) {
            return Optional.empty();
        }
        List<String> parts = List.of((folder ? path.shown().replaceFirst("/*$", "/*") : path.shown()).split("/", -1));
        int fixed = folder
                ? parts.size() - 1
                : (int) parts.stream().takeWhile(part -> !isPattern(part)).count();
        Path base = path.path();
        for (int up = fixed; up < parts.size() && !folder; up++) {
            base = base.resolveSibling("");
        }
        String prefix = parts.subList(0, fixed).stream().map(part -> part + "/").collect(Collectors.joining());
        return Optional.of(new Search(base, prefix, String.join("/", parts.subList(fixed, parts.size()))));
    }

    /** In the order of their names. A path that names no file, and is no pattern, is given back. */
    static List<DataFile> expand(DataFile path) {
        return search(path).map(search -> find(path, search)).orElse(List.of(path));
    }

    private static List<DataFile> find(DataFile path, Search search) {
        Path root = search.root;
        Predicate<String> wanted = search.takes();
        try (Stream<Path> files = Files.find(
                root, search.depth(), (file, attributes) -> attributes.isRegularFile(), FileVisitOption.FOLLOW_LINKS)) {
            List<DataFile> found = files.map(file -> StoredPaths.text(root.relativize(file)))
                    .filter(wanted)
                    .limit(MOST_FILES + 1L)
                    .sorted()
                    .map(name -> new DataFile(root.resolve(name), search.prefix + name))
                    .toList();
            if (found.isEmpty() || found.size() > MOST_FILES) {
                String problem = found.isEmpty()
                        ? "has no file that can be read."
                        : "has more than " + Wording.count(MOST_FILES, "file") + ".";
                throw path.failure(problem)
                        .withHint("Pintail looked in " + root + "."
                                + (found.isEmpty() && !search.namesExtension()
                                        ? " For XML or HTML files, end the path in *.xml or *.html."
                                        : ""))
                        .because(found.isEmpty() ? Diagnostic.Cause.NO_FILES : Diagnostic.Cause.OTHER)
                        .error();
            }
            return found;
        } catch (IOException e) {
            throw path.unreadable(e);
        } catch (UncheckedIOException e) {
            throw path.unreadable(Objects.requireNonNull(e.getCause()));
        }
    }

    public static boolean isPattern(String path) {
        return path.chars().anyMatch(c -> c == '*' || c == '?' || c == '[');
    }

    /**
     * False of hidden files, a spreadsheet's lock files, and those that describe other files.
     *
     * @param asked whether the pattern names the extension, which then need not be a known one to count
     */
    public static boolean isData(String path, boolean asked) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (IGNORED_PATHS.matcher(path).matches()) {
            return false;
        }
        return asked
                || (FileFormat.find(name).filter(format -> !format.isMarkup()).isPresent()
                        && !NOTICE_NAMES.matcher(name).matches());
    }

    private static String regex(String glob) {
        return Pattern.compile("\\*\\*/|\\*\\*|\\[!?[\\w-]+]|.", Pattern.DOTALL)
                .matcher(glob)
                .replaceAll(token -> Matcher.quoteReplacement(tokenRegex(token.group())));
    }

    private static String tokenRegex(String token) {
        return switch (token) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default -> token.matches("\\w|\\[.+]") ? token.replace("[!", "[^") : Pattern.quote(token);
        };
    }

    /** Ignores case, so that a pattern finds the same files on every system. */
    public static Predicate<String> matcher(String glob) {
        try {
            return Pattern.compile(regex(glob), Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                    .asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw Diagnostic.invalid(Wording.quote(glob) + " has a wrong range in its brackets.")
                    .error();
        }
    }
}
