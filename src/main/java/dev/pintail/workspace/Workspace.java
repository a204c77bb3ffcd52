package dev.pintail.workspace;

import dev.pintail.connector.remote.RemoteReads;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.SourceCache;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.optimize.ScanPlanner;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.QueryRunner.Sampling;
import dev.pintail.workspace.export.ExportTarget;
import dev.pintail.workspace.export.Exporter;
import dev.pintail.workspace.incremental.Delivery;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.run.Run;
import dev.pintail.workspace.run.RunReport;
import dev.pintail.workspace.run.StepProfiler;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks, runs, exports and previews projects on one engine. Its methods block, and recurse as deep as a pipeline is
 * long: call them on a thread from {@link #threads}. They throw {@link DiagnosticException} for what a user must mend,
 * and {@link CancellationException} once their monitor is cancelled.
 */
public final class Workspace implements AutoCloseable {
    private static final int ANSWERS_KEPT = 500;
    private static final int RUN_ANSWERS_KEPT = 50_000;
    private static final int RESULTS_KEPT = 4;
    private static final Set<String> CODE_STEPS = Set.of("transform", "convertfields");

    public final Database database = new Database();
    public final SourceCache sources = new SourceCache(database);
    public final LruCache answers = new LruCache(ANSWERS_KEPT, answer -> {});
    /** The tables that hold results through which someone is scrolling. */
    public final LruCache results = new LruCache(RESULTS_KEPT, table -> {
        try (Session session = database.session(new TaskMonitor())) {
            session.execute(DuckDbSql.drop(table.toString()));
        }
    });

    private @Nullable RemoteReads previewed;

    /** What previews know of remote files. It is kept apart from the answers, so that none of it is evicted. */
    public synchronized RemoteReads remoteReads() {
        if (previewed == null) {
            previewed = new RemoteReads(database::temporaryFile, true);
        }
        return previewed;
    }

    public synchronized void forgetRemoteReads() {
        previewed = null;
    }

    public static ThreadFactory threads(String name) {
        return WorkerThreads.named(name);
    }

    /** All that is wrong or doubtful in a project, as far as its first rows tell. It contacts nothing. */
    public List<Diagnostic> check(ProjectDocument document, TaskMonitor monitor) {
        return check(document, false, monitor);
    }

    /** @param connect whether databases and the network may be contacted; if not, a step that needs them gets a warning */
    public List<Diagnostic> check(ProjectDocument document, boolean connect, TaskMonitor monitor) {
        Attempt attempt = planned(sampling -> {
            QueryRunner queries = queries(answers, monitor, sampling);
            if (!connect) {
                queries.guardContacts(place -> {
                    throw Diagnostic.warning(
                                    "It was not checked, nor were the steps that take its rows, since that would contact "
                                            + place + ".")
                            .withHint("Add --connect to allow it.")
                            .error();
                });
            }
            return attempt(document, queries, false);
        });
        return Stream.concat(attempt.planner.diagnostics().stream(), Delivery.problems(attempt.planner).stream())
                .toList();
    }

    public RunReport run(ProjectDocument document, TaskMonitor monitor) {
        return run(document, Optional.empty(), false, monitor);
    }

    /**
     * @param trial a folder that takes all outputs, so that no file and no database of the project changes
     * @param measured whether each step's rows and time are reported, which costs some speed
     */
    public RunReport run(ProjectDocument document, Optional<Path> trial, boolean measured, TaskMonitor monitor) {
        return run(document, new Run.Mode(trial, measured), runCache(), monitor);
    }

    /** What a preview has learnt of a database may be out of date, and a run has an id of its own. */
    public static LruCache runCache() {
        return new LruCache(RUN_ANSWERS_KEPT, answer -> {});
    }

    public RunReport run(ProjectDocument document, Run.Mode mode, LruCache known, TaskMonitor monitor) {
        return new ProjectRun(this, mode, known, monitor, Optional.empty()).run(document);
    }

    /** A run from the designer, which starts the project's history and adds each step's rows and pinned sum to it. */
    public RunReport runRecorded(ProjectDocument document, Optional<String> pinned, TaskMonitor monitor) {
        return new ProjectRun(
                        this, new Run.Mode(Optional.empty(), true), runCache(), monitor, Optional.of(pinned.orElse("")))
                .run(document);
    }

    public Exporter exporter(ProjectDocument document, ExportTarget target, TaskMonitor monitor) {
        return target.exporter(this, document, monitor);
    }

    /** A preview that takes no longer than a large file's first rows do, and so may be partial. */
    public Preview previewSample(ProjectDocument document, TaskMonitor monitor) {
        return new Preview(this, document, monitor, false);
    }

    /** Starts Python in the background if the project has a step of Python code, whose next edit may need the interpreter. */
    public void warmUpFor(ProjectDocument document) {
        if (document.project().steps().stream()
                .anyMatch(step -> CODE_STEPS.contains(step.type())
                        && "python".equals(step.options().getOrDefault("language", "python")))) {
            database.codeRuns().interpreters().warmUpPython();
        }
    }

    /** A preview of all the rows, which waits for the sources to load. */
    public Preview previewAll(ProjectDocument document, TaskMonitor monitor) {
        return new Preview(this, document, monitor, true);
    }

    record Attempt(ProjectPlanner planner, QueryRunner queries, Optional<StepProfiler> profiler) {}

    /** Plans from the first rows, or from all rows if the first ones give errors. */
    static Attempt planned(Function<Sampling, Attempt> attempts) {
        Attempt guess = attempts.apply(Sampling.GUESS);
        return !guess.planner.errors().isEmpty() && guess.queries.guessed() ? attempts.apply(Sampling.EXACT) : guess;
    }

    static Attempt attempt(ProjectDocument document, QueryRunner queries, boolean measured) {
        Optional<StepProfiler> profiler =
                measured ? Optional.of(new StepProfiler(document.project())) : Optional.empty();
        ProjectPlanner.Ports ports = measured ? profiler.get() : ProjectPlanner.Ports.AS_THEY_ARE;
        Parameters parameters = new Parameters(document.project().parameters());
        return new Attempt(new ProjectPlanner(document, queries, parameters, ports), queries, profiler);
    }

    public QueryRunner queries(LruCache known, TaskMonitor monitor, Sampling sampling) {
        return new QueryRunner(database, known, monitor, filesDirectly(monitor), sampling) {
            @Override
            protected Function<Rel.Scan, Optional<String>> tablesFor(Query query) {
                Function<Rel.Scan, Optional<String>> inOrder = super.tablesFor(query);
                if (Rels.bytes(query.rel()) <= SMALL_BYTES) {
                    return inOrder;
                }
                Set<Rel> unordered = ScanPlanner.unorderedScans(query);
                return scan -> unordered.contains(scan) && scan.source() instanceof Source.Delimited files
                        ? Optional.of(database.csvFunctions().inAnyOrder(files.table()))
                        : inOrder.apply(scan);
            }
        };
    }

    /** A run reads its files anew, whatever a preview has loaded. */
    Function<Rel.Scan, Optional<String>> filesDirectly(TaskMonitor monitor) {
        return scan -> {
            if (scan.source() instanceof Source.Delimited files) {
                return Optional.of(database.csvFunctions().inOrder(files.table()));
            }
            return scan.source() instanceof Source.Loaded
                    ? Optional.of(sources.whole(scan, monitor))
                    : Optional.empty();
        };
    }

    @Override
    public void close() {
        database.close();
    }
}
