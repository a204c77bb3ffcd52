package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks the rows whether any is of the rare kind for which some SQL is not exact. */
final class Assumptions {
    private static final Pattern PLACED = Pattern.compile("(?s)(?:(\\d+):(\\d+)\\|)+(.*)");

    record Assumption(int start, int end, String what) {}

    private Assumptions() {}

    /** Adds the span to the assumptions that have been made since the count was {@code from}. The innermost mark counts. */
    static void place(Block block, int from, Span span) {
        block.reword(Block.Concern.INEXACT, from, what -> Exprs.concat(span.start() + ":" + span.end() + "|", what));
    }

    /** The assumptions that some row violates. If there are none, a later violation has the run planned again. */
    static List<Assumption> settle(Scope scope, Block block) {
        Expr inexact = block.take(Block.Concern.INEXACT);
        if (Exprs.isNone(inexact)) {
            return List.of();
        }
        List<Assumption> found = scope.observe(inexact).stream()
                .map(PLACED::matcher)
                .filter(Matcher::matches)
                .map(placed -> new Assumption(
                        Integer.parseInt(placed.group(1)), Integer.parseInt(placed.group(2)), placed.group(3)))
                .toList();
        Expr named = block.let("doubt", inexact);
        block.raise(
                Block.Concern.VIOLATION,
                Exprs.notNull(named),
                Exprs.concat("SQL has no exact form of ", Op.REGEX_REPLACE_FIRST.of(named, "^([0-9:]+\\|)+", ""), "."));
        return found;
    }
}
