package dev.pintail.workspace.export;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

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

    public abstract Shown show();

    /** Returns the warnings. */
    public abstract List<Diagnostic> write(Path place);

    /** The outputs that can be had as a single SELECT: for each step's id, what it writes. */
    public Map<String, String> selects() {
        return Map.of();
    }

    /** The rows of the step's output, as a single SELECT. */
    public Shown showSelect(String step) {
        throw noSelect();
    }

    /** Returns the warnings. */
    public List<Diagnostic> writeSelect(String step, Path place) {
        throw noSelect();
    }

    /** As {@link #verify}, for the single SELECT. */
    public List<String> verifySelect(String step) {
        throw noSelect();
    }

    private static DiagnosticException noSelect() {
        return Diagnostic.invalid("Only an export to PostgreSQL gives a single SELECT.")
                .withHint("Use --to postgres.")
                .error();
    }

    /** Rewrites an output's file so that what may differ between a run and the export does not. */
    void align(Path file) throws IOException {}

    /** Prepares a run of the export within a temporary folder. */
    abstract ExportVerifier.ExportRun prepareRun(Path folder, Path outputs);

    final QueryRunner queries(QueryRunner.Sampling sampling) {
        return workspace.queries(known, monitor, sampling);
    }

    /**
     * Runs both the export and the project on the user's data, with all outputs in a temporary folder.
     *
     * @return a sentence for each output, all of which agree
     */
    public List<String> verify() {
        return verify(this::prepareRun, step -> true);
    }

    /** @param compared the steps whose outputs the export gives */
    final List<String> verify(BiFunction<Path, Path, ExportVerifier.ExportRun> prepare, Predicate<String> compared) {
        return new ExportVerifier(workspace, this, known).verify(prepare, compared);
    }
}
