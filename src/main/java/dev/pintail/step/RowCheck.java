package dev.pintail.step;

import dev.pintail.diagnostic.Severity;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Table;

/**
 * The rows that a step has singled out, and what became of them.
 *
 * @param table the rows at the check, whose relation is the check itself
 * @param fate what happened to them, in words that follow "3 rows"
 * @param severity of the report, if there are any
 * @param followsErrors whether the step's errors option decides their fate
 */
public record RowCheck(Table table, String fate, Severity severity, boolean followsErrors) {
    public Rel.Check check() {
        return (Rel.Check) table.rel();
    }
}
