package dev.pintail.workspace.export;

import dev.pintail.connector.jdbc.PostgresScripts;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.postgres.PostgresCatalog;
import dev.pintail.sql.postgres.PostgresExport;
import dev.pintail.sql.postgres.PostgresLimitation;
import dev.pintail.sql.postgres.PostgresSelect;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.TableOverwriteGuard;
import dev.pintail.workspace.run.TrialOutputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Exports a project as a script that runs inside its PostgreSQL database, or an output as a single SELECT. */
final class PostgresExporter extends Exporter {
    private final Database database;
    private final ScriptEngine engine = new ScriptEngine(this::print, this::tryOut, false, false);
    private final ProjectPlanner run;
    private final ScriptPlanner.Planned planned;
    private final PostgresCatalog catalog;

    /** @param allowed whether a database may be contacted, by its description */
    PostgresExporter(Workspace workspace, ProjectDocument document, Predicate<String> allowed, TaskMonitor monitor) {
        super(workspace, document, monitor);
        this.database = workspace.database;
        QueryRunner queries = queries(QueryRunner.Sampling.EXACT);
        queries.guardDatabases(link -> requireUsable(link, allowed));
        ScriptExporter.refuseRemoteFiles(queries);
        this.run = new ProjectPlanner(document, queries);
        run.requireValid();
        hinting(() -> PostgresScripts.links(run.job())).forEach(link -> requireUsable(link, allowed));
        this.catalog = hinting(() -> PostgresScripts.catalog(run.job(), monitor));
        this.planned =
                hinting(() -> new ScriptPlanner(document, queries(QueryRunner.Sampling.EXPORT), engine, run).plan());
        // A script's plan may read more than a run's.
        hinting(() -> PostgresScripts.links(planned.export().job()));
    }

    private static void requireUsable(DatabaseLink link, Predicate<String> allowed) {
        if (link.product() != DatabaseLink.Product.POSTGRESQL) {
            throw PostgresLimitation.OTHER_DATABASE
                    .diagnostic()
                    .withHint(ScriptExporter.BUNDLE_HINT)
                    .error();
        } else if (!allowed.test(link.describe())) {
            throw Diagnostic.invalid("The export would contact " + link.describe() + ".")
                    .error();
        }
    }

    private static <T> T hinting(Supplier<T> work) {
        return DiagnosticException.placing(
                found -> found.severity() == Severity.INVALID && found.hint() == null
                        ? found.withHint(ScriptExporter.BUNDLE_HINT)
                        : found,
                work);
    }

    private String print(ExportPlan plan, Optional<ExportPlan.Trial> trial) {
        TableOverwriteGuard.requireUnread(run, monitor);
        return hinting(() -> new PostgresExport(plan, trial, catalog).text());
    }

    @Override
    public Shown show() {
        return new Shown(
                ScriptExporter.withoutSecrets(engine.printer().print(planned.export(), Optional.empty())),
                planned.warnings());
    }

    @Override
    public List<Diagnostic> write(Path place) {
        return ScriptExporter.save(run, show(), place);
    }

    @Override
    public Map<String, String> selects() {
        Map<String, String> tables = new LinkedHashMap<>();
        planned.export().job().outputs().forEach(output -> tables.put(output.step(), output.shown()));
        return tables;
    }

    private Output output(String step) {
        return planned.export().job().outputs().stream()
                .filter(each -> each.step().equals(step))
                .findFirst()
                .orElseThrow(() -> Diagnostic.invalid("No step with the id " + Wording.quote(step) + " writes a table.")
                        .withHint("Choose one of " + Wording.list(selects().keySet()) + ".")
                        .error());
    }

    @Override
    public Shown showSelect(String step) {
        return new Shown(
                ScriptExporter.withoutSecrets(new PostgresSelect(planned.export(), catalog, false).text(output(step))),
                planned.warnings());
    }

    @Override
    public List<Diagnostic> writeSelect(String step, Path place) {
        return ScriptExporter.save(run, showSelect(step), place);
    }

    @Override
    ExportVerifier.ExportRun prepareRun(Path folder, Path outputs) {
        TrialOutputs places = new TrialOutputs(outputs);
        ExportPlan.Trial trial = new ExportPlan.Trial(
                document.folder(), output -> places.moved(output).path());
        String script = engine.printer().print(planned.export(), Optional.of(trial));
        return () -> {
            engine.runner().run(script, outputs, monitor);
            return run;
        };
    }

    private void tryOut(String script, Path outputs, TaskMonitor under) {
        Job job = planned.export().job();
        List<Output> moved = new TrialOutputs(outputs).moved(job).outputs();
        Map<Path, String> queries = new HashMap<>();
        IntStream.range(0, moved.size()).forEach(i -> queries.put(moved.get(i).path(), PostgresExport.trialRows(i)));
        PostgresScripts.tryOut(job, List.of(script), queries, under);
    }

    @Override
    public List<String> verifySelect(String step) {
        Job job = planned.export().job();
        Output output = output(step);
        String query = new PostgresSelect(planned.export(), catalog, true).trialRows(output);
        return verify(
                (folder, outputs) -> () -> {
                    TrialOutputs places = new TrialOutputs(outputs);
                    places.moved(job);
                    PostgresScripts.tryOut(
                            job, List.of(), Map.of(places.moved(output).path(), query), monitor);
                    return run;
                },
                step::equals);
    }

    /** A table has no order, and a database may give the same rows in another each time. */
    @Override
    void align(Path file) throws IOException {
        Path unsorted = Files.move(file, file.resolveSibling(".unsorted"), StandardCopyOption.REPLACE_EXISTING);
        try (Session session = database.session(monitor)) {
            session.execute(PostgresExport.sortLines(unsorted, file));
        }
    }
}
