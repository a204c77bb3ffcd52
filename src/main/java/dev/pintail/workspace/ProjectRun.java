package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.step.io.table.FileStamps;
import dev.pintail.workspace.history.RunRecorder;
import dev.pintail.workspace.incremental.Delivery;
import dev.pintail.workspace.incremental.IncrementalRun;
import dev.pintail.workspace.run.OverwriteGuard;
import dev.pintail.workspace.run.RestartException;
import dev.pintail.workspace.run.Run;
import dev.pintail.workspace.run.RunHook;
import dev.pintail.workspace.run.RunProgress;
import dev.pintail.workspace.run.RunReport;
import dev.pintail.workspace.run.TableOverwriteGuard;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A run from its first plan to its record in the history. It plans again whenever a plan proves not to hold. */
final class ProjectRun {
    /** Above this, the designer counts each step's rows only if a sum is pinned, since counting slows a run. */
    private static final long MOST_BYTES_COUNTED = 100L << 20;

    private final Workspace workspace;
    private final Run.Mode mode;
    private final LruCache known;
    private final TaskMonitor monitor;
    private final Optional<String> designerPin;
    private boolean measured;

    /** @param designerPin see {@link RunRecorder} */
    ProjectRun(Workspace workspace, Run.Mode mode, LruCache known, TaskMonitor monitor, Optional<String> designerPin) {
        this.workspace = workspace;
        this.mode = mode;
        this.known = known;
        this.monitor = monitor;
        this.designerPin = designerPin;
        this.measured = mode.measured();
    }

    RunReport run(ProjectDocument document) {
        monitor.report("Planning", -1);
        if (mode.trial().isPresent()) {
            return execute(document, Workspace.planned(sampling -> attempt(document, sampling)), List.of());
        }
        RunRecorder recorder = new RunRecorder(document, designerPin);
        try {
            if (IncrementalRun.isNeeded(document.project())) {
                return runIncrementally(document, recorder);
            }
            Workspace.Attempt first = Workspace.planned(sampling -> attempt(document, sampling));
            if (designerPin.filter(String::isEmpty).isPresent()
                    && first.planner().scans().stream()
                                    .mapToLong(scan -> scan.source().bytes())
                                    .sum()
                            > MOST_BYTES_COUNTED) {
                measured = false;
                first = Workspace.planned(sampling -> attempt(document, sampling));
            }
            requireValid(first);
            RunReport report = execute(document, first, List.of(recorder));
            return with(report, recorder.succeeded(report));
        } catch (DiagnosticException e) {
            recorder.failed(e);
            throw e;
        }
    }

    /** It plans from all rows, since the files' keys are worked out before the run. */
    private RunReport runIncrementally(ProjectDocument whole, RunRecorder recorder) {
        try (IncrementalRun incremental =
                IncrementalRun.open(whole, workspace.queries(known, monitor, QueryRunner.Sampling.EXACT))) {
            Optional<ProjectDocument> remaining = incremental.remaining();
            if (remaining.isEmpty()) {
                recorder.foundNothingNew();
                return new RunReport(List.of(), List.copyOf(incremental.finish()), List.of(), List.of());
            }
            Workspace.Attempt attempt;
            do {
                attempt = attempt(remaining.get(), QueryRunner.Sampling.EXACT);
                requireValid(attempt);
            } while (!incremental.accepts(attempt.planner()));
            Workspace.Attempt planned = attempt;
            RunReport executed = DiagnosticException.placing(
                    incremental::namingFiles, () -> execute(remaining.get(), planned, List.of(recorder, incremental)));
            RunReport report = with(executed, incremental.finish());
            return with(report, recorder.succeeded(report));
        }
    }

    private static RunReport with(RunReport report, List<Diagnostic> more) {
        return new RunReport(
                report.written(),
                Stream.concat(report.diagnostics().stream(), more.stream()).toList(),
                report.read(),
                report.steps());
    }

    private Workspace.Attempt attempt(ProjectDocument document, QueryRunner.Sampling sampling) {
        Workspace.Attempt attempt = Workspace.attempt(document, workspace.queries(known, monitor, sampling), measured);
        RunProgress.of(attempt.queries()).planned(attempt.planner().all());
        return attempt;
    }

    private void requireValid(Workspace.Attempt attempt) {
        if (!attempt.planner().errors().isEmpty()) {
            FileStamps.of(attempt.queries()).requireUnchanged();
            attempt.planner().requireValid();
        }
        List<Diagnostic> problems = Delivery.problems(attempt.planner());
        if (!problems.isEmpty()) {
            throw new DiagnosticException(problems);
        }
        TableOverwriteGuard.requireUnread(attempt.planner(), monitor);
        mode.report()
                .ifPresent(report ->
                        OverwriteGuard.requireUnused(attempt.planner(), report, "Give --report another file."));
    }

    private RunReport execute(ProjectDocument document, Workspace.Attempt first, List<RunHook> hooks) {
        try {
            return executeUntilPlanHolds(document, first, hooks);
        } catch (DiagnosticException e) {
            // A file that has changed during the run may be the real cause.
            FileStamps.of(first.queries()).requireUnchanged();
            throw e;
        }
    }

    private RunReport executeUntilPlanHolds(ProjectDocument document, Workspace.Attempt first, List<RunHook> hooks) {
        Workspace.Attempt attempt = first;
        while (true) {
            attempt.planner().requireValid();
            Run run = new Run(
                    attempt.planner(),
                    attempt.queries(),
                    workspace.database,
                    attempt.profiler(),
                    mode.trial(),
                    hooks,
                    monitor);
            try {
                return run.execute(workspace.filesDirectly(monitor));
            } catch (RestartException e) {
                if (!attempt.queries().guessed()) {
                    throw run.firstFailure();
                }
            } catch (DiagnosticException e) {
                if (!run.restsOnGuess()) {
                    throw e;
                }
            }
            FileStamps.of(attempt.queries()).requireUnchanged();
            monitor.report("Planning from all rows", -1);
            attempt = attempt(document, QueryRunner.Sampling.EXACT);
        }
    }
}
