package dev.pintail.workspace.export;

import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.sql.ExportPlan;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.OverwriteGuard;
import dev.pintail.workspace.run.TrialOutputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Exports a project as a SQL script. */
final class ScriptExporter extends Exporter {
    static final String BUNDLE_HINT = "Export it with --to bundle, or run it with 'pintail run'.";

    private final ScriptEngine engine;
    private final ProjectPlanner run;

    ScriptExporter(Workspace workspace, ProjectDocument document, ScriptEngine engine, TaskMonitor monitor) {
        super(workspace, document, monitor);
        this.engine = engine;
        QueryRunner queries = queries(QueryRunner.Sampling.EXACT);
        queries.guardDatabases(link -> {
            throw Diagnostic.invalid("A script cannot read from another database.")
                    .withHint(
                            link.product() == DatabaseLink.Product.POSTGRESQL
                                    ? "Export it with --to postgres or --to bundle."
                                    : BUNDLE_HINT)
                    .error();
        });
        refuseRemoteFiles(queries);
        this.run = new ProjectPlanner(document, queries);
    }

    @Override
    public Shown show() {
        return script(engine, Optional.empty());
    }

    @Override
    public List<Diagnostic> write(Path place) {
        return save(run, show(), place);
    }

    static List<Diagnostic> save(ProjectPlanner run, Shown script, Path place) {
        OverwriteGuard.requireUnused(run, place, "Export to another file.");
        AtomicFiles.write(place, script.text());
        return script.warnings();
    }

    @Override
    ExportVerifier.ExportRun prepareRun(Path folder, Path outputs) {
        TrialOutputs places = new TrialOutputs(outputs);
        ExportPlan.Trial moved = new ExportPlan.Trial(
                document.folder(), output -> places.moved(output).path());
        String script = script(engine, Optional.of(moved)).text();
        return () -> {
            engine.runner().run(script, folder, monitor);
            return run;
        };
    }

    private Shown script(ScriptEngine target, Optional<ExportPlan.Trial> trial) {
        run.requireValid();
        QueryRunner queries = queries(QueryRunner.Sampling.EXPORT);
        return DiagnosticException.placing(
                refusal -> refusal.severity().isError() ? refusal.withHint(otherTarget(target)) : refusal, () -> {
                    ScriptNameClashes.refuse(run.job(), target);
                    ScriptPlanner.Planned planned = new ScriptPlanner(document, queries, target, run).plan();
                    ScriptNameClashes.refuseOutputsAmongInputs(planned.export().job());
                    String text = target.printer().print(planned.export(), trial);
                    return new Shown(trial.isEmpty() ? withoutSecrets(text) : text, planned.warnings());
                });
    }

    private String otherTarget(ScriptEngine refusing) {
        if (refusing.equals(ScriptEngine.DUCKDB)) {
            return BUNDLE_HINT;
        }
        try {
            script(ScriptEngine.DUCKDB, Optional.empty());
            return "Export it with --to duckdb or --to bundle.";
        } catch (DiagnosticException alsoRefused) {
            return BUNDLE_HINT;
        }
    }

    static void refuseRemoteFiles(QueryRunner queries) {
        queries.guardContacts(place -> {
            if (StoredPaths.isRemote(place)) {
                throw Diagnostic.invalid("A script cannot read from " + place + ".")
                        .withHint(BUNDLE_HINT)
                        .error();
            }
        });
    }

    /** What is planned from the data, such as a pivot's columns, can have come from a secret. */
    static String withoutSecrets(String script) {
        if (Secrets.occurIn(script)) {
            throw Diagnostic.invalid("The script would hold the value of a secret parameter.")
                    .error();
        }
        return script;
    }
}
