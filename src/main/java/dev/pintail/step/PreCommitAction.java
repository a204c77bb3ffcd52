package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Probe;
import java.nio.file.Path;

/** What a step does once a run's rows have all passed, and before its outputs are put in place. Never in a preview. */
public interface PreCommitAction {
    void run(Context context);

    interface Context {
        /** Answers from all rows, with a further pass over them. */
        Probe probe();

        /** A file to write in place of the target. It is put there with the run's outputs, or not at all. */
        Path stage(Path target);

        void report(Diagnostic diagnostic);
    }
}
