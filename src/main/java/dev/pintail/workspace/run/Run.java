package dev.pintail.workspace.run;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Severity;
import dev.pintail.engine.Database;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.engine.vector.CsvFunctions.RunScope;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RestartReason;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.optimize.Optimizer;
import dev.pintail.plan.optimize.ScanPlanner;
import dev.pintail.sql.RunScript;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.step.PreCommitAction;
import dev.pintail.step.RowCheck;
import dev.pintail.step.io.table.FileRead;
import dev.pintail.step.io.table.FileStamps;
import dev.pintail.workspace.CheckMessages;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.StepPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** One attempt to carry out a planned project. Its outputs appear only if all of it succeeds. */
public final class Run {
    private final ProjectPlanner planner;
    private final QueryRunner queries;
    private final Database database;
    private final Optional<StepProfiler> profiler;
    private final boolean trial;
    private final TaskMonitor monitor;
    private final List<RunHook> hooks;
    private final Job job;
    private final List<Rel.Scan> scans;

    /** Each file read, with the id of its step. */
    private final List<Map.Entry<String, FileRead>> reads;

    private boolean confirmed;

    public record Mode(Optional<Path> trial, boolean measured, Optional<Path> report) {
        public Mode(Optional<Path> trial, boolean measured) {
            this(trial, measured, Optional.empty());
        }
    }

    public Run(
            ProjectPlanner planner,
            QueryRunner queries,
            Database database,
            Optional<StepProfiler> profiler,
            Optional<Path> trialFolder,
            List<RunHook> hooks,
            TaskMonitor monitor) {
        this.hooks = hooks;
        this.database = database;
        this.profiler = profiler;
        this.trial = trialFolder.isPresent();
        this.planner = planner;
        this.queries = queries;
        this.monitor = monitor;
        this.job = trialFolder
                .map(folder -> new TrialOutputs(folder).moved(planner.job()))
                .orElseGet(() -> withLocalFiles(adjusted(planner.job(), hooks), database));
        this.scans = Rels.scans(job.roots());
        this.reads = planner.all().stream()
                .flatMap(plan -> Receipts.reads(plan).stream()
                        .map(read -> Map.entry(plan.step().id(), read)))
                .toList();
    }

    private static Job adjusted(Job job, List<RunHook> hooks) {
        Job adjusted = job;
        for (RunHook hook : hooks) {
            adjusted = hook.adjust(adjusted);
        }
        return adjusted;
    }

    /** The job with a local file for each remote output. The sheets of one workbook share theirs. */
    private static Job withLocalFiles(Job job, Database database) {
        Map<Path, Path> places = new HashMap<>();
        UnaryOperator<Output> moved = output -> output.connection().isEmpty()
                ? output
                : output.at(places.computeIfAbsent(
                        output.path(), path -> database.temporaryFile().resolve(path.getFileName())));
        return new Job(job.outputs().stream().map(moved).toList(), job.deadEnds());
    }

    /** Whether a failure may be due to a file that breaks what was assumed from its first rows. */
    public boolean restsOnGuess() {
        return !confirmed && reads.stream().anyMatch(read -> read.getValue().guessed());
    }

    private List<RunReport.Read> receipts() {
        List<RunReport.Read> receipts = reads.stream()
                .map(read -> new RunReport.Read(
                        read.getKey(), read.getValue().check().get().orElseThrow(RestartException::failedCheck)))
                .toList();
        confirmed = true;

        return receipts;
    }

    public RunReport execute(Function<Rel.Scan, Optional<String>> loaded) {
        if (planner.scans().stream().anyMatch(scan -> scan.source().isPartial())) {
            throw RestartException.failedCheck();
        }
        Optimizer optimizer = new Optimizer(queries::rows, Optimizer.RULES);
        try {
            return execute(ScanPlanner.of(optimizer.optimize(job, true).job(), true), loaded);
        } catch (RestartException e) {
            if (e.reason != RestartReason.FAILED_REWRITE) {
                throw e;
            }
            monitor.report("Starting again", -1);
            return execute(ScanPlanner.of(optimizer.optimize(job, false).job(), false), loaded);
        }
    }

    private RunReport execute(ScanPlanner scanPlan, Function<Rel.Scan, Optional<String>> loaded) {
        try (OutputCommitter committer = new OutputCommitter(OverwriteGuard.of(planner, job.outputs()), hooks);
                RunScope tableFunctions = database.csvFunctions().open()) {
            committer.openRemote(job.outputs(), monitor);
            RunScript script = script(scanPlan, loaded, tableFunctions, committer);
            RunReport rows = queries.on(scans, session -> report(script, session, tableFunctions, committer));
            List<Diagnostic> diagnostics = new ArrayList<>(rows.diagnostics());
            diagnostics.addAll(preCommitActions(committer.files()));
            for (RunHook hook : hooks) {
                hook.beforeCommit(planner, queries, rows);
                committer.files().beforeCommit(hook::committing);
            }
            boolean readsRemote = FileStamps.of(queries).hasRemote();
            committer.upload(readsRemote ? queries.remoteReads().fetched() : List.of());
            if (readsRemote) {
                queries.remoteReads().requireUnchanged(queries::progress);
            }
            requireUnchangedSources();
            monitor.stopIfCancelled();
            committer.commit();
            return new RunReport(rows.written(), List.copyOf(diagnostics), rows.read(), rows.steps());
        }
    }

    private RunScript script(
            ScanPlanner scanPlan,
            Function<Rel.Scan, Optional<String>> loaded,
            RunScope tableFunctions,
            OutputCommitter committer) {

        ToLongFunction<Rel.Scan> register = scan -> tableFunctions.add(
                ((Source.Delimited) scan.source()).table(),
                Objects.requireNonNull(scanPlan.scans().get(scan)));
        return DuckDbSql.run(scanPlan, loaded, register, database.counters()::open, committer::target);
    }

    private RunReport report(RunScript script, Session session, RunScope tableFunctions, OutputCommitter committer) {
        double shares = (double)
                script.statements().stream().filter(RunScript.Statement::heavy).count();
        int done = 0;
        Optional<Path> profile = profiler.map(unused -> Path.of(database.temporaryFile() + ".json"));
        profile.ifPresent(session::profileTo);
        for (RunScript.Statement statement : script.statements()) {
            int before = done;
            Output output = statement.output();
            String activity = output == null ? "Running " + statement.step() : "Writing " + output.shown();
            monitor.report(activity, before / Math.max(1, shares));
            try {
                long rows = tableFunctions.execute(
                        session, statement, fraction -> monitor.report(activity, (before + fraction) / shares));
                if (statement.heavy() && profile.isPresent()) {
                    profiler.orElseThrow().add(profile.get(), statement.step(), script);
                }
                if (output != null) {
                    committer.take(output, rows, session);
                    RunProgress.of(queries).prepared(output, rows);
                }
            } catch (EngineException e) {
                Optional<RestartReason> reason = e.restartReason();
                if (reason.isPresent() || restsOnGuess()) {
                    throw new RestartException(reason.orElse(RestartReason.FAILED_CHECK));
                }
                throw e.explain(scans).inStep(statement.step()).error();
            }
            done += statement.heavy() ? 1 : 0;
        }
        List<RunReport.Read> receipts = receipts();
        Map<Column, Long> counts = new HashMap<>();
        script.counters()
                .forEach((column, counter) ->
                        counts.put(column, database.counters().close(counter)));
        requireReceived(counts);
        List<Diagnostic> diagnostics = new ArrayList<>(planner.diagnostics());
        List<RunReport.Written> written = committer.finish(monitor);
        diagnostics.addAll(committer.warnings());
        for (RowCheck check : checks()) {
            long count = counts.getOrDefault(check.check().failure(), 0L);
            CheckMessages.of(check, count, queries).ifPresent(diagnostics::add);
        }
        if (job.outputs().isEmpty()) {
            diagnostics.add(Diagnostic.warning("Nothing was written.").withHint("Add a write step."));
        }
        List<RunReport.StepFigures> figures =
                profiler.isPresent() ? profiler.get().figures(planner, counts::get, written) : List.of();
        return new RunReport(written, diagnostics, receipts, figures);
    }

    private List<Diagnostic> preCommitActions(AtomicFiles files) {
        List<Diagnostic> reported = new ArrayList<>();
        for (StepPlan plan : planner.all()) {
            PreCommitAction.Context context = new PreCommitAction.Context() {
                @Override
                public Probe probe() {
                    return queries;
                }

                @Override
                public Path stage(Path target) {
                    return files.stage(target);
                }

                @Override
                public void report(Diagnostic diagnostic) {
                    reported.add(diagnostic.inStep(plan.step().id()));
                }
            };
            if (!trial) {
                plan.lowered().ifPresent(lowered -> lowered.preCommitActions().forEach(action -> action.run(context)));
            }
            reported.addAll(plan.deferredMessages(queries));
        }
        return reported;
    }

    /** Finds the earliest step's first failing row. The engine stopped at whichever one a thread met first. */
    public DiagnosticException firstFailure() {
        monitor.report("Finding the row that failed", -1);
        requireUnchangedSources();
        return checks().stream()
                .filter(check -> check.severity() == Severity.FAILED)
                .map(check -> CheckMessages.of(check, queries))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("a plan made from all rows did not hold for them"))
                .error();
    }

    /** The checks in plan order, inputs first, whatever the steps' order in the project file. */
    private List<RowCheck> checks() {
        IdentityHashMap<Rel, RowCheck> byNode = new IdentityHashMap<>();
        planner.all().forEach(plan -> plan.checks().forEach(check -> byNode.put(check.check(), check)));
        return Rels.inputsFirst(job.roots()).stream()
                .map(byNode::get)
                .filter(Objects::nonNull)
                .toList();
    }

    private void requireUnchangedSources() {
        FileStamps.of(queries).requireUnchanged();
    }

    /**
     * Fails unless the engine has got the rows that the receipts state. A table function checks its own. JSON is counted as it is
     * read, a workbook in the table that it was loaded into, and Parquet by its row groups.
     */
    private void requireReceived(Map<Column, Long> counts) {
        Map<String, FileRead> byKey = new HashMap<>();
        reads.forEach(read -> byKey.put(read.getValue().file().key(), read.getValue()));
        for (Rel.Scan scan : scans) {
            Source source = scan.source();
            FileRead read = byKey.get(source.key());
            Long received = read != null && (source instanceof Source.Supplied || source instanceof Source.Parquet)
                    ? Long.valueOf(queries.count(Table.single(scan.step()).withRel(scan)))
                    : counts.get(scan.position());
            if (read != null && received != null) {
                Receipt receipt = read.check().get().orElseThrow(RestartException::failedCheck);
                Receipt.requireReceived(receipt.file(), receipt.rows(), received);
            }
        }
    }
}
