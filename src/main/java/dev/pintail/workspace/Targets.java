package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.step.FileUse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a run from destroying what it reads, or one of its own outputs. */
final class Targets {
    /** What each file is used for. */
    private final Map<Path, String> taken = new HashMap<>();

    private final Set<List<String>> tablesRead = new HashSet<>();

    /** Of the workbooks that are used only sheet by sheet, what each sheet is used for. */
    private final Map<Path, Map<String, String>> sheets = new HashMap<>();

    Targets(List<Rel.Scan> scans, Path projectFile) {
        taken.put(real(projectFile), "is the project itself");
        for (Rel.Scan scan : scans) {
            if (scan.source() instanceof Source.Remote remote) {
                tablesRead.add(List.of(remote.link().url(), remote.selection().text()));
            }
            String use = "is read by step " + Words.quote(scan.step());
            if (scan.source() instanceof Source.Remote) {
                filesOf(scan.source()).forEach(path -> take(real(path), "", use));
            } else {
                scan.source().files().forEach(file -> take(real(file.path()), file.sheet(), use));
            }
        }
    }

    /**
     * Notes a use, and returns an earlier one that it conflicts with.
     *
     * @param sheet empty for the whole file
     */
    private @Nullable String take(Path file, String sheet, String use) {
        String earlier = taken.putIfAbsent(file, use);
        if (sheet.isEmpty() || (earlier != null && !sheets.containsKey(file))) {
            sheets.remove(file);
            return earlier;
        }
        return sheets.computeIfAbsent(file, unused -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                .putIfAbsent(sheet, use);
    }

    void note(FileUse use) {
        take(real(use.file().path()), "", "is read by step " + Words.quote(use.step()));
    }

    /** Whether the run reads or writes the file, or if it is a workbook this sheet of it. */
    boolean isTaken(Path path, String sheet) {
        Map<String, String> bySheet = sheets.get(real(path));
        return (bySheet == null || sheet.isEmpty()) ? taken.containsKey(real(path)) : bySheet.containsKey(sheet);
    }

    static Stream<Path> filesOf(Source source) {
        return source instanceof Source.Remote remote
                ? remote.link().file().stream()
                : source.files().stream().map(SourceFile::path);
    }

    /** Notes an output's file, and says if it is not free. Sheets of one workbook share theirs, as do a database's tables. */
    Optional<Diagnostic> claim(Output output) {
        if (output.format() instanceof Output.DatabaseTable table
                && table.mode() == Output.DatabaseTable.Mode.REPLACE
                && tablesRead.contains(List.of(table.link().url(), table.name()))) {
            return Optional.of(
                    Diagnostic.invalid("The table " + Words.quote(table.name()) + " is one of the project's inputs.")
                            .withHint("Write to another table, or upsert.")
                            .inOption("table")
                            .inStep(output.step()));
        } else if (output.format() instanceof Output.DatabaseTable
                || output.parts().isSplit()) {
            return Optional.empty();
        }
        Path file = real(output.path());
        return Optional.ofNullable(take(file, output.sheet(), "is also written by step " + Words.quote(output.step())))
                .map(found -> Diagnostic.invalid(Words.quote(output.shown()) + " " + found + ".")
                        .withHint(
                                sheets.containsKey(file)
                                        ? "Write to another file, or to another 'sheet'."
                                        : "Write to another file.")
                        .inOption("path")
                        .inStep(output.step()));
    }

    static void refuseForScript(Planner planner, Path script) {
        Targets targets = new Targets(planner.scans(), planner.projects().get(0));
        planner.files().forEach(targets::note);
        planner.job().outputs().forEach(targets::claim);
        String use = targets.taken.get(real(script));
        if (use != null) {
            throw Diagnostic.invalid(Words.quote(script.toString()) + " " + use + ".")
                    .withHint("Export to another file.")
                    .error();
        }
    }

    static List<Diagnostic> conflicts(List<Rel.Scan> scans, List<Output> outputs, Path projectFile) {
        Targets targets = new Targets(scans, projectFile);
        return outputs.stream()
                .flatMap(output -> targets.claim(output).stream())
                .toList();
    }

    /** The path with links followed, as far as it exists. */
    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            Path parent = path.toAbsolutePath().getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(String.valueOf(path.getFileName())).normalize();
        }
    }
}
