package dev.pintail.workspace.export;

import dev.pintail.connector.file.FilePattern;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.StockDuckDb;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.sql.ExportPlan;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.export.bundle.Bundle;
import dev.pintail.workspace.run.OverwriteGuard;
import dev.pintail.workspace.run.Run;
import dev.pintail.workspace.run.RunReport;
import dev.pintail.workspace.run.TrialOutputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** One project's export for one target. Its methods block. */
public final class Exporter {
    private static final String BUNDLE_HINT = "Export it with --to bundle, or run it with 'pintail run'.";

    private final Workspace workspace;
    private final ProjectDocument document;
    private final ExportTarget target;
    private final TaskMonitor monitor;
    /** Shared with the run that verifies, so that both have one id and one time. */
    private final LruCache known = Workspace.runMemo();

    private final ProjectPlanner run;

    public Exporter(Workspace workspace, ProjectDocument document, ExportTarget target, TaskMonitor monitor) {
        this.workspace = workspace;
        this.document = document;
        this.target = target;
        this.monitor = monitor;
        monitor.report("Planning", -1);
        QueryRunner queries = workspace.queries(
                known,
                monitor,
                target == ExportTarget.BUNDLE ? QueryRunner.Sampling.GUESS : QueryRunner.Sampling.EXACT);
        if (target != ExportTarget.BUNDLE) {
            queries.guardDatabases(link -> {
                throw Diagnostic.invalid("A script cannot read from another database.")
                        .withHint(BUNDLE_HINT)
                        .error();
            });
        }
        this.run = new ProjectPlanner(document, queries);
    }

    /** @param text the script, or for a bundle a description */
    public record Shown(String text, List<Diagnostic> warnings) {}

    public Shown show() {
        return target == ExportTarget.BUNDLE
                ? new Shown(Bundle.preview(document), List.of())
                : script(target, Optional.empty());
    }

    /** Returns the warnings. */
    public List<Diagnostic> write(Path place) {
        if (target == ExportTarget.BUNDLE) {
            return Bundle.write(document, place, monitor);
        }
        Shown script = show();
        OverwriteGuard.refuseForScript(run, place);
        AtomicFiles.write(place, script.text);
        return script.warnings;
    }

    private Shown script(ExportTarget engine, Optional<ExportPlan.Trial> trial) {
        run.requireValid();
        QueryRunner queries = workspace.queries(known, monitor, QueryRunner.Sampling.EXPORT);
        return DiagnosticException.placing(
                refusal -> refusal.severity().isError() ? refusal.withHint(otherTarget(engine)) : refusal, () -> {
                    ScriptPlanner.Planned planned = new ScriptPlanner(document, queries, engine, run).plan();
                    String text = engine == ExportTarget.SPARK
                            ? planned.export().forSpark(trial)
                            : planned.export().forDuckDb(trial);
                    // What is planned from the data, such as a pivot's columns, can have come from a secret.
                    if (trial.isEmpty() && Secrets.occurIn(text)) {
                        throw Diagnostic.invalid("The script would hold the value of a secret parameter.")
                                .error();
                    }
                    return new Shown(text, planned.warnings());
                });
    }

    private String otherTarget(ExportTarget refusing) {
        try {
            return refusing == ExportTarget.SPARK
                            && !script(ExportTarget.DUCKDB, Optional.empty())
                                    .text
                                    .isEmpty()
                    ? "Export it with --to duckdb or --to bundle."
                    : BUNDLE_HINT;
        } catch (DiagnosticException alsoRefused) {
            return BUNDLE_HINT;
        }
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
            TrialOutputs places = new TrialOutputs(actual);
            Optional<String> script = Optional.of(target)
                    .filter(unused -> target != ExportTarget.BUNDLE)
                    .map(engine -> script(
                                    engine,
                                    Optional.of(new ExportPlan.Trial(
                                            document.folder(),
                                            output -> places.moved(output).path())))
                            .text);
            RunReport report = workspace.run(document, new Run.Mode(Optional.of(expected), false), known, monitor);
            monitor.report("Running the export", -1);
            switch (target) {
                case DUCKDB -> StockDuckDb.run(script.orElseThrow(), folder, monitor);
                case SPARK -> SparkCommand.run(script.orElseThrow(), folder, monitor);
                case BUNDLE -> {
                    Bundle.write(document, folder.resolve("bundle"), monitor);
                    Bundle.tryOut(document, folder.resolve("bundle"), inputs(), actual, monitor);
                }
            }
            monitor.report("Comparing", -1);
            // A bundle's plan has only guessed the types.
            ProjectPlanner exact = target == ExportTarget.BUNDLE
                    ? new ProjectPlanner(document, workspace.queries(known, monitor, QueryRunner.Sampling.EXACT))
                    : run;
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

    /** Every file that the project reads, with the other extracts of its streams and what describes them. */
    private Set<Path> inputs() {
        Set<Path> files = new LinkedHashSet<>();
        run.scans().forEach(scan -> OverwriteGuard.filesOf(scan.source()).forEach(files::add));
        for (Path file : List.copyOf(files)) {
            Optional.of(file.resolveSibling(file.getFileName() + FilePattern.SIDECAR))
                    .filter(Files::exists)
                    .ifPresent(files::add);
        }
        return files;
    }
}
