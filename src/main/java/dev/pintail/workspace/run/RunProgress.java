package dev.pintail.workspace.run;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.step.io.table.FileRead;
import dev.pintail.workspace.StepPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** How far a run has come, which is all that can be reported of one that fails. */
public final class RunProgress {
    private final List<RunReport.Written> prepared = new ArrayList<>();
    private List<StepPlan> plans = List.of();

    public static RunProgress of(Probe probe) {
        return probe.remember(RunProgress.class, RunProgress.class, RunProgress::new);
    }

    /** A new attempt starts with these steps. */
    public void planned(List<StepPlan> steps) {
        plans = steps;
        prepared.clear();
    }

    /** All rows of an output have been worked out, and wait for the commit. */
    public void prepared(Output output, long rows) {
        prepared.removeIf(earlier ->
                earlier.step().equals(output.step()) && earlier.path().equals(output.shown()));
        prepared.add(new RunReport.Written(output.step(), output.shown(), rows, Optional.empty()));
    }

    List<RunReport.Written> prepared() {
        return List.copyOf(prepared);
    }

    /** The ids of the steps that could be planned. */
    List<String> planned() {
        return plans.stream()
                .filter(plan -> plan.lowered().isPresent())
                .map(plan -> plan.step().id())
                .toList();
    }

    /** A large file has no count here, since that would mean reading it again. */
    List<RunReport.Read> read() {
        return plans.stream()
                .flatMap(plan -> Receipts.reads(plan).stream()
                        .map(read -> new RunReport.Read(plan.step().id(), receipt(read))))
                .toList();
    }

    private static Receipt receipt(FileRead read) {
        Receipt uncounted = Receipt.ofRecords(read.file().shown(), "", -1);
        try {
            return read.guessed() || read.file().size() > Probe.SMALL_BYTES
                    ? uncounted
                    : read.check().get().orElse(uncounted);
        } catch (DiagnosticException | CancellationException unreadable) {
            return uncounted;
        }
    }
}
