package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Probe;
import java.util.List;

/** A message that needs all of a step's rows. It is computed after a run, and in the designer. */
public interface DeferredMessage {
    List<Diagnostic> about(Probe allRows);

    /** The same where the sources are in memory, so that a further pass costs little. */
    default List<Diagnostic> aboutLoaded(Probe allRows) {
        return about(allRows);
    }
}
