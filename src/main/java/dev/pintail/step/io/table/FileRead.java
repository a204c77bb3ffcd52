package dev.pintail.step.io.table;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Probe;
import dev.pintail.plan.SourceFile;
import dev.pintail.step.DeferredMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A file that a step reads, and its receipt.
 *
 * @param guessed whether the plan rests on the file's start only
 * @param check the receipt of the whole file; empty if the rest is not like the start, so that the plan is wrong
 */
public record FileRead(SourceFile file, boolean guessed, Supplier<Optional<Receipt>> check) {
    private static final int MOST_REPORTED = 10;

    /** The files of one step, which it reports on after a run. */
    public record All(List<FileRead> files) implements DeferredMessage {
        @Override
        public List<Diagnostic> about(Probe allRows) {
            List<Receipt> receipts =
                    files.stream().flatMap(read -> read.check.get().stream()).toList();
            List<Diagnostic> notes = new ArrayList<>();
            receipts.stream().limit(MOST_REPORTED).forEach(receipt -> notes.add(Diagnostic.note(receipt.sentence())));
            if (receipts.size() > MOST_REPORTED) {
                notes.add(Diagnostic.note("Read " + Wording.count(receipts.size() - MOST_REPORTED, "more file") + "."));
            }
            // The warnings for a file that was read whole while planning have been reported already.
            files.stream()
                    .filter(FileRead::guessed)
                    .flatMap(read -> read.check.get().stream())
                    .forEach(receipt -> notes.addAll(receipt.warnings()));
            return notes;
        }
    }
}
