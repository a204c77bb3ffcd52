package dev.pintail.workspace.export;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.Run;
import dev.pintail.workspace.run.RunReport;
import dev.pintail.workspace.run.TrialOutputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** One project's export for one target. Its methods block. */
public abstract class Exporter {
    final ProjectDocument document;
    final TaskMonitor monitor;
    private final Workspace workspace;

    /** Shared with the run that verifies, so that both have one id and one time. */
    private final LruCache known = Workspace.runCache();

    Exporter(Workspace workspace, ProjectDocument document, TaskMonitor monitor) {
        this.workspace = workspace;
        this.document = document;
        this.monitor = monitor;
    }

    /** @param text the script, or for a bundle a description */
    public record Shown(String text, List<Diagnostic> warnings) {}

    interface Trial {
        /** Runs the export, and returns the project as planned from all rows. */
        ProjectPlanner run() throws IOException;
    }

    public abstract Shown show();

    /** Returns the warnings. */
    public abstract List<Diagnostic> write(Path place);

    /** Prepares a run of the export within a temporary folder. */
    abstract Trial trial(Path folder, Path outputs);

    final QueryRunner queries(QueryRunner.Sampling sampling) {
        return workspace.queries(known, monitor, sampling);
    }

    /**
     * Runs both the export and the project on the user's data, with all outputs in a temporary folder.
     *
     * @return a sentence for each output, all of which agree
     */
    public List<String> verify() {
        Path folder = workspace.database.temporaryFile();
        try {
            Path expected = Files.createDirectories(folder.resolve("run"));
            Path actual = Files.createDirectories(folder.resolve("export"));
            Trial trial = trial(folder, actual);
            RunReport report = workspace.run(document, new Run.Mode(Optional.of(expected), false), known, monitor);
            monitor.report("Running the export", -1);
            ProjectPlanner exact = trial.run();
            monitor.report("Comparing", -1);
            new OutputComparator(workspace.database, monitor)
                    .require(new TrialOutputs(expected).moved(exact.job()).outputs(), expected, actual);
            return report.written().stream()
                    .map(written -> "Verified " + Secrets.mask(written.path()) + ": the same "
                            + Wording.count(written.rows(), "row") + " as a run gives.")
                    .toList();
        } catch (IOException e) {
            throw Diagnostic.failed("The temporary folder cannot be used: " + Wording.cause(e) + ".")
                    .error();
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
