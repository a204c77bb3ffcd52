package dev.pintail.engine.output.partition;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.FileFormat;
import dev.pintail.format.PartLabels;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names of an output's parts, which are made with {@link PartLabels}, and the files that have such names. */
final class PartNames {
    private final Output output;
    private final Path folder;
    private final String shownFolder;
    private final String stem;
    private final String extension;

    /** A file that is named as a part would be. Its ending is all between the output's name and the extension. */
    record Candidate(DataFile file, String folders, String ending) {
        /** Whether it has the output's own name. */
        boolean isWhole() {
            return folders.isEmpty() && ending.isEmpty();
        }
    }

    PartNames(Output output) {
        this.output = output;
        this.folder = output.path().toAbsolutePath().resolveSibling("");
        String name = String.valueOf(output.path().getFileName());
        this.shownFolder = output.shown().replaceFirst("[^/\\\\]*$", "");
        this.stem = name.substring(0, FileFormat.extensionStart(name));
        this.extension = name.substring(stem.length());
    }

    /** @param batch 0 if the files are not numbered */
    DataFile file(String label, long batch) {
        String number = batch == 0 ? "" : String.format(Locale.ROOT, "-%04d", batch);
        return file((label.endsWith("/") ? label + stem : stem + label) + number + extension);
    }

    private DataFile file(String name) {
        try {
            return new DataFile(folder.resolve(name), shownFolder + name);
        } catch (InvalidPathException e) {
            throw Diagnostic.failed(Wording.quote(shownFolder + name) + " is no path on this system.")
                    .error();
        }
    }

    /** Whether the label may have been made of some of these cells, which a format may spell in its own way. */
    static boolean isMadeOf(String label, Collection<String> cells) {
        return matches(label, cells.stream().map(PartNames::spellings).collect(Collectors.joining("|", "(?:", ")+")));
    }

    /** Whether the label is made of all these cells in their order, after text that matches a pattern. */
    static boolean endsWith(String label, String before, List<String> cells) {
        return matches(label, cells.stream().map(PartNames::spellings).collect(Collectors.joining("", before, "")));
    }

    private static String spellings(String cell) {
        // A workbook gives 7.50 as 7.5, and midnight as a date.
        String name = PartLabels.safe(cell.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d)T", "$1 "));
        return Stream.of(name, canonical(name))
                .distinct()
                .map(each -> letters(each) + (each.matches("[\\d.-]+") ? "0*" : ""))
                .collect(Collectors.joining("|", "(?:", ")"));
    }

    private static boolean matches(String label, String pattern) {
        return letters(label).matches(pattern)
                || letters(label.replaceFirst("_\\d+$", "")).matches(pattern);
    }

    /** Equal for the names of 2 and 2.0, and for those of a date and its midnight. */
    static String canonical(String name) {
        return name.replaceAll("(?<=\\d)(?:(\\.\\d*[1-9])0+|\\.0+)(?!\\d)", "$1")
                .replaceAll(" 00(?:_|%3A)00(?:_|%3A)00(?![.\\d])", "");
    }

    private static String letters(String text) {
        return NameMatching.key(text).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** In either layout and as one file, since an earlier run may have had other options. */
    List<Candidate> candidates() {
        List<Candidate> found = new ArrayList<>();
        if (Files.isRegularFile(output.path())) {
            found.add(new Candidate(file("", 0), "", ""));
        }
        // Files beside a single file are far more often inputs or other outputs than its old parts.
        if (output.parts().isSplit()) {
            search("", found);
        }
        return found;
    }

    private void search(String folders, List<Candidate> found) {
        Pattern form = Pattern.compile(
                Pattern.quote(stem) + (folders.isEmpty() ? "(-.*)" : "(-\\d{4,9}|)") + Pattern.quote(extension));
        for (String name : names(folder.resolve(folders))) {
            Matcher part = form.matcher(name);
            if (part.matches() && Files.isRegularFile(file(folders + name).path())) {
                found.add(new Candidate(file(folders + name), folders, part.group(1)));
            } else if (name.indexOf('=') > 0 && !name.startsWith(".")) {
                search(folders + name + "/", found);
            }
        }
    }

    /** In their order. Empty if it is no folder. */
    static List<String> names(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Diagnostic.failed(Wording.quote(folder.toString()) + " cannot be listed: " + Wording.cause(e) + ".")
                    .error();
        }
    }

    /** Removes the hive folders of a part that is gone, if they are empty. */
    void removeFolders(DataFile part) {
        Path parent = part.path().resolveSibling("");
        while (!parent.equals(folder)
                && !Files.isSymbolicLink(parent)
                && parent.toFile().delete()) {
            parent = parent.resolveSibling("");
        }
    }
}
