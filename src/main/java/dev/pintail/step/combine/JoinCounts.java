package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.DeferredMessage;
import java.util.List;

/** Tells how the rows of a join's sides matched. */
record JoinCounts(JoinKeys keys, boolean multiple, boolean always, boolean loose) implements DeferredMessage {
    static final int MEGABYTES = 50;

    @Override
    public List<Diagnostic> about(Probe allRows) {
        return always || Rels.bytes(keys.left().rel()) + Rels.bytes(keys.right().rel()) <= (long) MEGABYTES << 20
                ? List.of(note(KeyCounts.of(keys.left(), keys.right(), keys.pairs(), allRows)))
                : List.of(Diagnostic.note("Matches were not counted, since that takes a further pass.")
                        .withHint("Set 'count_matches' to have them counted."));
    }

    @Override
    public List<Diagnostic> aboutLoaded(Probe allRows) {
        KeyCounts counts = KeyCounts.of(keys.left(), keys.right(), keys.pairs(), allRows);
        boolean hasText =
                keys.pairs().stream().anyMatch(pair -> pair.left().type().is(Type.Kind.TEXT));
        long near = loose || !hasText || counts.leftUnmatched() == 0 ? 0 : nearMatches(allRows);
        if (near == 0) {
            return List.of(note(counts));
        }
        Diagnostic advice = Diagnostic.warning(Wording.count(near, "left row") + (near == 1 ? " fails" : " fail")
                        + " to match only through case, accents or spacing.")
                .inOption(Join.MATCH.name())
                .withFix(new Fix("Ignore case, accents and spacing", Join.MATCH.name(), "loose"));
        return List.of(note(counts), advice);
    }

    private long nearMatches(Probe allRows) {
        JoinKeys near = keys.with(keys.unmatched(), keys.right()).loose();
        return KeyCounts.of(near.left(), near.right(), near.pairs(), allRows).leftMatched();
    }

    private Diagnostic note(KeyCounts counts) {
        String several = counts.several() == 0
                ? "none multiplied"
                : Wording.count(counts.several(), "left row")
                        + (multiple
                                ? " multiplied into " + Wording.number(counts.multiplied())
                                : " with several matches, none multiplied");
        return Diagnostic.note(Wording.count(counts.leftMatched(), "left row") + " matched; "
                + Wording.number(counts.leftUnmatched()) + " unmatched on the left, "
                + Wording.number(counts.rightUnmatched())
                + " unmatched on the right; " + several + ".");
    }
}
