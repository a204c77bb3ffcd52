package dev.pintail.workspace.run;

import dev.pintail.connector.file.StoredPaths;
import dev.pintail.connector.remote.RemotePath;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.step.FileUse;
import dev.pintail.workspace.ProjectPlanner;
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
public final class OverwriteGuard {
    /** What each file is used for. */
    private final Map<Path, String> taken = new HashMap<>();

    private final Set<List<String>> tablesRead = new HashSet<>();

    /** Of the workbooks that are used only sheet by sheet, what each sheet is used for. */
    private final Map<Path, Map<String, String>> sheets = new HashMap<>();

    OverwriteGuard(List<Rel.Scan> scans, Path projectFile) {
        taken.put(real(projectFile), "is the project itself");
        for (Rel.Scan scan : scans) {
            String use = "is read by step " + Wording.quote(scan.step());
            if (scan.source() instanceof Source.Remote remote) {
                tablesRead.add(List.of(remote.link().url(), remote.selection().text()));
                filesOf(scan.source()).forEach(path -> take(real(path), "", use));
            } else {
                scan.source().files().forEach(file -> take(place(file), file.sheet(), use));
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

    /** A remote file is known by its address, and not by its copy. */
    private static Path place(SourceFile file) {
        return real(StoredPaths.isRemote(file.shown()) ? RemotePath.placeholder(file.shown()) : file.path());
    }

    private void note(FileUse use) {
        take(real(use.file().path()), "", "is read by step " + Wording.quote(use.step()));
    }

    /** Whether the run reads or writes the file, or if it is a workbook this sheet of it. */
    boolean isTaken(Path path, String sheet) {
        Map<String, String> bySheet = sheets.get(real(path));
        return (bySheet == null || sheet.isEmpty()) ? taken.containsKey(real(path)) : bySheet.containsKey(sheet);
    }

    public static Stream<Path> filesOf(Source source) {
        return source instanceof Source.Remote remote
                ? remote.link().file().stream()
                : source.files().stream().map(SourceFile::path);
    }

    /** Notes an output's file, and says if it is not free. Sheets of one workbook share theirs, as do a database's tables. */
    Optional<Diagnostic> claim(Output output) {
        if (output.format() instanceof Output.DatabaseTable table
                && table.mode() == Output.DatabaseTable.Mode.REPLACE
                && tablesRead.contains(List.of(table.link().url(), table.name()))) {
            return Optional.of(tableIsInput(output, table, "."));
        } else if (output.format() instanceof Output.DatabaseTable
                || output.parts().isSplit()) {
            return Optional.empty();
        }
        Path file = real(output.path());
        String earlier = take(file, output.sheet(), "is also written by step " + Wording.quote(output.step()));
        if (earlier == null) {
            return Optional.empty();
        }
        return Optional.of(Diagnostic.invalid(Wording.quote(output.shown()) + " " + earlier + ".")
                .withHint("Write to another file" + (sheets.containsKey(file) ? ", or to another 'sheet'." : "."))
                .inOption("path")
                .inStep(output.step()));
    }

    static Diagnostic tableIsInput(Output output, Output.DatabaseTable table, String ending) {
        return Diagnostic.invalid(
                        "The table " + Wording.quote(table.name()) + " is one of the project's inputs" + ending)
                .withHint("Write to another table, or upsert.")
                .inOption("table")
                .inStep(output.step());
    }

    /** A guard that knows all that the project reads, and these outputs. */
    static OverwriteGuard of(ProjectPlanner planner, List<Output> outputs) {
        OverwriteGuard guard =
                new OverwriteGuard(planner.scans(), planner.projects().get(0));
        planner.files().forEach(guard::note);
        outputs.forEach(guard::claim);
        return guard;
    }

    public static void requireUnused(ProjectPlanner planner, Path file, String hint) {
        String use = of(planner, planner.job().outputs()).taken.get(real(file));
        if (use != null) {
            throw Diagnostic.invalid(Wording.quote(file.toString()) + " " + use + ".")
                    .withHint(hint)
                    .because(Diagnostic.Cause.FILE_IN_USE)
                    .error();
        }
    }

    public static List<Diagnostic> conflicts(List<Rel.Scan> scans, List<Output> outputs, Path projectFile) {
        OverwriteGuard guard = new OverwriteGuard(scans, projectFile);
        return outputs.stream().flatMap(output -> guard.claim(output).stream()).toList();
    }

    /** The path with links followed, as far as it exists. */
    public static Path real(Path path) {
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
