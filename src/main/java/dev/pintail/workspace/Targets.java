package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Keeps a run from destroying what it reads, or one of its own outputs. */
final class Targets {
    /** What each file is used for. */
    private final Map<Path, String> taken = new HashMap<>();

    private final Set<List<String>> tablesRead = new HashSet<>();
    private final Map<Path, Set<String>> sheets = new HashMap<>();

    Targets(List<Rel.Scan> scans, Path projectFile) {
        taken.put(real(projectFile), "is the project itself");
        for (Rel.Scan scan : scans) {
            if (scan.source() instanceof Source.Remote remote) {
                tablesRead.add(List.of(remote.link().url(), remote.selection().text()));
            }
            filesOf(scan.source())
                    .forEach(path -> taken.putIfAbsent(real(path), "is read by step " + Words.quote(scan.step())));
        }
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
                || !output.parts().equals(Output.Parts.ONE_FILE)) {
            return Optional.empty();
        }
        Path file = real(output.path());
        String use = taken.putIfAbsent(file, "is also written by step " + Words.quote(output.step()));
        boolean shared = output.format() instanceof Output.Sheet sheet
                && (use == null || sheets.containsKey(file))
                && sheets.computeIfAbsent(file, unused -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER))
                        .add(sheet.name());
        return Optional.ofNullable(shared ? null : use)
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
        planner.files()
                .forEach(use ->
                        targets.taken.put(real(use.file().path()), "is read by step " + Words.quote(use.step())));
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
