package dev.pintail.step;

import dev.pintail.plan.Expr;
import java.util.Optional;

/** A way for a row to match: by the value of a cell, or by a condition. Exactly one is present. */
public record Match(Optional<Expr> value, Optional<Code> where) {
    public static final String WHERE = "where";
}
