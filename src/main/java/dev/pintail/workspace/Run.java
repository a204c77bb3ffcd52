package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Severity;
import dev.pintail.engine.AtomicFiles;
import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.Feeds;
import dev.pintail.engine.Session;
import dev.pintail.plan.Column;
import dev.pintail.plan.Feeding;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.Job;
import dev.pintail.plan.OrderedLookups;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.sql.DuckDbSql;
import dev.pintail.sql.Script;
import dev.pintail.step.Epilogue;
import dev.pintail.step.RowCheck;
import dev.pintail.step.io.FileRead;
import dev.pintail.step.io.FileStamps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One attempt to carry out a planned project. Its outputs appear only if all of it succeeds. */
final class Run {
    private final Planner planner;
    private final Queries queries;
    private final Database database;
    private final Optional<StepMeter> meter;
    private final boolean trial;
    private final Control control;
    private final Job job;
    private final List<Rel.Scan> scans;

    /** With the id of the step that reads it. */
    private final List<Map.Entry<String, FileRead>> reads;

    /** What the run takes not to happen, which is quicker. Each is the reason of a check that fails if it does. */
    private final Set<String> hopes = new HashSet<>(Set.of(OrderedLookups.REPEATED_KEY, FormulaGuard.FOUND));

    private boolean confirmed;

    /** A check has failed on the way. Which one, and why, is found afterwards. */
    static final class CheckFailed extends RuntimeException {
        CheckFailed() {
            super(null, null, false, false);
        }
    }

    record Manner(Optional<Path> trial, boolean measured) {}

    Run(
            Planner planner,
            Queries queries,
            Database database,
            Optional<StepMeter> meter,
            Optional<Path> trialFolder,
            Control control) {
        this.database = database;
        this.meter = meter;
        this.trial = trialFolder.isPresent();
        this.planner = planner;
        this.queries = queries;
        this.control = control;
        this.job = trialFolder
                .map(folder -> new TrialOutputs(folder).moved(planner.job()))
                .orElseGet(planner::job);
        this.scans = Rels.scans(job.roots());
        this.reads = planner.all().stream()
                .flatMap(plan -> Receipts.reads(plan).stream()
                        .map(read -> Map.entry(plan.step().id(), read)))
                .toList();
    }

    /** Whether a failure may come of a file that is not as its start is. */
    boolean restsOnGuess() {
        return !confirmed && reads.stream().anyMatch(read -> read.getValue().guessed());
    }

    private List<RunReport.Read> receipts() {
        List<RunReport.Read> receipts = reads.stream()
                .map(read -> new RunReport.Read(
                        read.getKey(), read.getValue().check().get().orElseThrow(CheckFailed::new)))
                .toList();
        confirmed = true;

        return receipts;
    }

    RunReport execute(Function<Rel.Scan, Optional<String>> loaded) {
        if (planner.scans().stream().anyMatch(scan -> scan.source().isPartial())) {
            throw new CheckFailed();
        }
        Job grouped = job.grouped(queries);
        while (true) {
            try {
                Job hopeful = hopes.contains(FormulaGuard.FOUND) ? grouped.hopingForNoFormula() : grouped;
                return execute(
                        hopeful.indexed(hopes.contains(OrderedLookups.REPEATED_KEY), queries::rows)
                                .sortedFirst(),
                        loaded);
            } catch (HopeFails e) {
                control.report("Starting again", -1);
            }
        }
    }

    private static final class HopeFails extends RuntimeException {}

    private RunReport execute(Job quicker, Function<Rel.Scan, Optional<String>> loaded) {
        Targets targets = new Targets(planner.scans(), planner.projects().get(0));
        planner.files().forEach(targets::note);
        job.outputs().forEach(targets::claim);
        try (Delivery delivery = new Delivery(targets);
                Feeds.OfRun feeds = database.feeds().open()) {
            Script script = script(quicker, loaded, feeds, delivery);
            RunReport rows = queries.on(scans, session -> report(script, session, feeds, delivery));
            RunReport report = new RunReport(
                    rows.written(),
                    Stream.concat(rows.diagnostics().stream(), epilogues(delivery.files()).stream())
                            .toList(),
                    rows.read(),
                    rows.steps());
            requireUnchangedSources();
            control.stopIfCancelled();
            delivery.commit();
            return report;
        }
    }

    private Script script(
            Job quicker, Function<Rel.Scan, Optional<String>> loaded, Feeds.OfRun feeds, Delivery delivery) {

        Feeding feeding = Feeding.of(
                quicker, scan -> scan.source() instanceof Source.Delimited, hopes.contains(FormulaGuard.FOUND));
        return DuckDbSql.run(
                feeding,
                loaded,
                scan -> feeds.add(
                        ((Source.Delimited) scan.source()).table(),
                        Objects.requireNonNull(feeding.scans().get(scan))),
                database.counters()::open,
                delivery::target);
    }

    private RunReport report(Script script, Session session, Feeds.OfRun feeds, Delivery delivery) {
        double shares = (double)
                script.statements().stream().filter(Script.Statement::heavy).count();
        int done = 0;
        Optional<Path> profile = meter.map(unused -> Path.of(database.temporaryFile() + ".json"));
        profile.ifPresent(session::profileTo);
        for (Script.Statement statement : script.statements()) {
            int before = done;
            Output output = statement.output();
            String activity = output == null ? "Running " + statement.step() : "Writing " + output.shown();
            control.report(activity, before / Math.max(1, shares));
            try {
                long rows = feeds.execute(
                        session, statement, fraction -> control.report(activity, (before + fraction) / shares));
                if (statement.heavy() && profile.isPresent()) {
                    meter.orElseThrow().add(profile.get(), statement.step(), script);
                }
                if (output != null) {
                    delivery.take(output, rows, session);
                }
            } catch (EngineException e) {
                if (hopes.removeIf(e::isFailedCheck)) {
                    throw new HopeFails();
                }
                throw e.isFailedCheck() || restsOnGuess()
                        ? new CheckFailed()
                        : e.explain(scans).inStep(statement.step()).error();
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
        List<RunReport.Written> written = delivery.finish(control);
        diagnostics.addAll(delivery.warnings());
        for (RowCheck check : checks()) {
            Optional.ofNullable(counts.get(check.check().failure()))
                    .flatMap(count -> Findings.of(check, count, queries))
                    .ifPresent(diagnostics::add);
        }
        if (job.outputs().isEmpty()) {
            diagnostics.add(Diagnostic.warning("Nothing was written.").withHint("Add a write step."));
        }
        return new RunReport(
                written,
                diagnostics,
                receipts,
                meter.map(each -> each.figures(planner, counts::get, written)).orElse(List.of()));
    }

    private List<Diagnostic> epilogues(AtomicFiles files) {
        List<Diagnostic> reported = new ArrayList<>();
        for (StepPlan plan : planner.all()) {
            Epilogue.Context context = new Epilogue.Context() {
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
            plan.lowered()
                    .filter(unused -> !trial)
                    .ifPresent(lowered -> lowered.epilogues().forEach(epilogue -> epilogue.run(context)));
            reported.addAll(plan.remarks(queries));
        }
        return reported;
    }

    /** The first step's first failing row. The engine stopped at whichever one a thread met first. */
    DiagnosticException firstFailure() {
        control.report("Finding the row that failed", -1);
        requireUnchangedSources();
        return checks().stream()
                .filter(check -> check.severity() == Severity.FAILED)
                .map(check -> Findings.of(check, queries))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("a plan made from all rows did not hold for them"))
                .error();
    }

    /** Earlier steps' first, whatever their order in the file. */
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
     * Fails unless the engine has got the rows that the receipts state. A feed compares its own. JSON is counted as it is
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
                Receipt receipt = read.check().get().orElseThrow(CheckFailed::new);
                Receipt.requireReceived(receipt.file(), receipt.rows(), received);
            }
        }
    }
}
