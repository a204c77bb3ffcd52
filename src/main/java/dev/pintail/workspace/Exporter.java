package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Words;
import dev.pintail.engine.AtomicFiles;
import dev.pintail.engine.Control;
import dev.pintail.engine.StockDuckDb;
import dev.pintail.format.FilePattern;
import dev.pintail.sql.Export;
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
    private final Document document;
    private final Target target;
    private final Control control;
    /** Shared with the run that verifies, so that both have one id and one time. */
    private final Memo known = Workspace.runMemo();

    private final Planner run;

    Exporter(Workspace workspace, Document document, Target target, Control control) {
        this.workspace = workspace;
        this.document = document;
        this.target = target;
        this.control = control;
        control.report("Planning", -1);
        Queries queries =
                workspace.queries(known, control, target == Target.BUNDLE ? Queries.Care.GUESS : Queries.Care.EXACT);
        if (target != Target.BUNDLE) {
            queries.guardDatabases(link -> {
                throw Diagnostic.invalid("A script cannot read from another database.")
                        .withHint(BUNDLE_HINT)
                        .error();
            });
        }
        this.run = new Planner(document, queries);
    }

    /** @param text the script, or for a bundle a description */
    public record Shown(String text, List<Diagnostic> warnings) {}

    public Shown show() {
        return target == Target.BUNDLE
                ? new Shown(Bundle.preview(document), List.of())
                : script(target, Optional.empty());
    }

    /** Returns the warnings. */
    public List<Diagnostic> write(Path place) {
        if (target == Target.BUNDLE) {
            return Bundle.write(document, place, control);
        }
        Shown script = show();
        Targets.refuseForScript(run, place);
        AtomicFiles.write(place, script.text);
        return script.warnings;
    }

    private Shown script(Target engine, Optional<Export.Trial> trial) {
        run.requireValid();
        Queries queries = workspace.queries(known, control, Queries.Care.EXPORT);
        return DiagnosticException.placing(
                refusal -> refusal.severity().isError() ? refusal.withHint(otherTarget(engine)) : refusal, () -> {
                    ScriptPlanner.Planned planned = new ScriptPlanner(document, queries, engine, run).plan();
                    String text = engine == Target.SPARK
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

    private String otherTarget(Target refusing) {
        try {
            return refusing == Target.SPARK
                            && !script(Target.DUCKDB, Optional.empty()).text.isEmpty()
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
                    .filter(unused -> target != Target.BUNDLE)
                    .map(engine -> script(
                                    engine,
                                    Optional.of(new Export.Trial(
                                            document.folder(),
                                            output -> places.moved(output).path())))
                            .text);
            RunReport report = workspace.run(document, new Run.Manner(Optional.of(expected), false), known, control);
            control.report("Running the export", -1);
            switch (target) {
                case DUCKDB -> StockDuckDb.run(script.orElseThrow(), folder, control);
                case SPARK -> SparkCommand.run(script.orElseThrow(), folder, control);
                case BUNDLE -> {
                    Bundle.write(document, folder.resolve("bundle"), control);
                    Bundle.tryOut(document, folder.resolve("bundle"), inputs(), actual, control);
                }
            }
            control.report("Comparing", -1);
            // A bundle's plan has only guessed the types.
            Planner exact = target == Target.BUNDLE
                    ? new Planner(document, workspace.queries(known, control, Queries.Care.EXACT))
                    : run;
            new Sameness(workspace.database, control)
                    .require(new TrialOutputs(expected).moved(exact.job()).outputs(), expected, actual);
            return report.written().stream()
                    .map(written -> "Verified " + Secrets.mask(written.path()) + ": the same "
                            + Words.count(written.rows(), "row") + " as a run gives.")
                    .toList();
        } catch (IOException e) {
            throw Diagnostic.failed("The temporary folder cannot be used: " + Words.cause(e) + ".")
                    .error();
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    /** Every file that the project reads, with the other extracts of its streams and what describes them. */
    private Set<Path> inputs() {
        Set<Path> files = new LinkedHashSet<>();
        run.scans().forEach(scan -> Targets.filesOf(scan.source()).forEach(files::add));
        for (Path file : List.copyOf(files)) {
            Optional.of(file.resolveSibling(file.getFileName() + FilePattern.SIDECAR))
                    .filter(Files::exists)
                    .ifPresent(files::add);
        }
        return files;
    }
}
