package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Probe;
import java.util.List;

/** What a step has to say of all its rows together. It is asked after a run, and in the designer. */
public interface Remark {
    /** @param loaded whether the sources are in memory, so that a further pass costs little */
List<Diagnostic> about(Probe allRows, boolean loaded);
}
