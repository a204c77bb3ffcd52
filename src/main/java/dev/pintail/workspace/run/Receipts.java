package dev.pintail.workspace.run;

import dev.pintail.diagnostic.Receipt;
import dev.pintail.step.io.table.FileRead;
import dev.pintail.workspace.StepPlan;
import java.util.List;
import java.util.stream.Stream;

/** Finds the receipts of the files that a step reads. */
public final class Receipts {
    private Receipts() {}

    static List<FileRead> reads(StepPlan plan) {
        return plan.lowered().stream()
                .flatMap(lowered -> lowered.deferredMessages().stream())
                .flatMap(message -> message instanceof FileRead.All all ? all.files().stream() : Stream.empty())
                .toList();
    }

    /** The step's receipts. If it was planned from a large file's start, only those that the rest has confirmed. */
    public static List<Receipt> of(StepPlan plan) {
        return reads(plan).stream().flatMap(read -> read.check().get().stream()).toList();
    }
}
