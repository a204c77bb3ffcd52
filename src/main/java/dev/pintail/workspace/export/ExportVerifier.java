package dev.pintail.workspace.export;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Output;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.Run;
import dev.pintail.workspace.run.RunReport;
import dev.pintail.workspace.run.TrialOutputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;

/** Runs an export and its project on the same data, and compares their outputs. */
final class ExportVerifier {
    private final Workspace workspace;
    private final Exporter exporter;
    private final LruCache known;

    interface ExportRun {
        /** Runs the export, and returns the project as planned from all rows. */
        ProjectPlanner run() throws IOException;
    }

    ExportVerifier(Workspace workspace, Exporter exporter, LruCache known) {
        this.workspace = workspace;
        this.exporter = exporter;
        this.known = known;
    }

    List<String> verify(BiFunction<Path, Path, ExportRun> prepare, Predicate<String> compared) {
        TaskMonitor monitor = exporter.monitor;
        Path folder = workspace.database.temporaryFile();
        try {
            Path expected = Files.createDirectories(folder.resolve("run"));
            Path actual = Files.createDirectories(folder.resolve("export"));
            ExportRun export = prepare.apply(folder, actual);
            RunReport report =
                    workspace.run(exporter.document, new Run.Mode(Optional.of(expected), false), known, monitor);
            monitor.report("Running the export", -1);
            ProjectPlanner exact = export.run();
            monitor.report("Comparing", -1);
            List<Output> outputs = new TrialOutputs(expected).moved(exact.job()).outputs();
            for (Output output : outputs) {
                if (compared.test(output.step())) {
                    exporter.align(output.path());
                    exporter.align(actual.resolve(output.path().getFileName()));
                } else {
                    Files.delete(output.path());
                }
            }
            new OutputComparator(workspace.database, monitor).require(outputs, expected, actual);
            return report.written().stream()
                    .filter(written -> compared.test(written.step()))
                    .map(written -> "Verified " + Secrets.mask(asInProject(written, outputs)) + ": the same "
                            + Wording.count(written.rows(), "row") + " as a run gives.")
                    .toList();
        } catch (IOException e) {
            throw Diagnostic.failed("The temporary folder cannot be used: " + Wording.cause(e) + ".")
                    .error();
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    /** A part's name has the number that {@link TrialOutputs} has given to its output. */
    private static String asInProject(RunReport.Written written, List<Output> outputs) {
        boolean part = outputs.stream()
                .anyMatch(output ->
                        output.step().equals(written.step()) && output.parts().isSplit());
        return part ? written.path().replaceFirst("(^|/)\\d+-([^/]*)$", "$1$2") : written.path();
    }
}
