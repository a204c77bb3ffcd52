package dev.pintail.step.option;

import dev.pintail.plan.expr.Expr;
import java.util.Optional;

/** A way for a row to match: by the value of a cell, or by a condition. Exactly one is present. */
public record RowMatch(Optional<Expr> value, Optional<SourceCode> where) {
    public static final String WHERE = "where";
}
