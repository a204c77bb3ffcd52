package dev.pintail.workspace;

import dev.pintail.diagnostic.Receipt;
import dev.pintail.step.io.FileRead;
import java.util.List;
import java.util.stream.Stream;

/** Finds the receipts of the files that a step reads. */
final class Receipts {
    private Receipts() {}

    static List<FileRead> reads(StepPlan plan) {
        return plan.lowered().stream()
                .flatMap(lowered -> lowered.remarks().stream())
                .flatMap(remark -> remark instanceof FileRead.All all ? all.files().stream() : Stream.empty())
                .toList();
    }

    /** Of a plan that was made from a large file's start, only those that the rest has confirmed. */
    static List<Receipt> of(StepPlan plan) {
        return reads(plan).stream().flatMap(read -> read.check().get().stream()).toList();
    }
}
