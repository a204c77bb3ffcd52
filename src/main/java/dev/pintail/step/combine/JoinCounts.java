package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rels;
import dev.pintail.step.DeferredMessage;
import java.util.List;

/** Tells how the rows of a join's sides matched. */
record JoinCounts(JoinKeys keys, boolean multiple, boolean always) implements DeferredMessage {
    static final int MEGABYTES = 50;

    @Override
    public List<Diagnostic> about(Probe allRows) {
        return always || Rels.bytes(keys.left().rel()) + Rels.bytes(keys.right().rel()) <= (long) MEGABYTES << 20
                ? aboutLoaded(allRows)
                : List.of(Diagnostic.note("Matches were not counted, since that takes a further pass.")
                        .withHint("Set 'count_matches' to have them counted."));
    }

    @Override
    public List<Diagnostic> aboutLoaded(Probe allRows) {
        KeyCounts counts = KeyCounts.of(keys.left(), keys.right(), keys.pairs(), allRows);
        String several = counts.several() == 0
                ? "none multiplied"
                : Wording.count(counts.several(), "left row")
                        + (multiple
                                ? " multiplied into " + Wording.number(counts.multiplied())
                                : " with several matches, none multiplied");
        return List.of(Diagnostic.note(Wording.count(counts.leftMatched(), "left row") + " matched; "
                + Wording.number(counts.leftUnmatched()) + " unmatched on the left, "
                + Wording.number(counts.rightUnmatched())
                + " unmatched on the right; " + several + "."));
    }
}
