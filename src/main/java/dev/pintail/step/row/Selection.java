package dev.pintail.step.row;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Table;
import dev.pintail.step.Failures;
import dev.pintail.step.Family;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;

/** What all the select steps share: a condition, its complement, and a port for the rows that are left out. */
final class Selection {
    static final String REST = "rest";
    static final Option<Boolean> COMPLEMENT =
            Option.flag("complement", "Keep the others", "Keeps the rows that do not meet the condition.");

    private Selection() {}

    static StepType.Builder named(String name, String title) {
        return StepType.named(name, title, Family.ROWS, "mdi2f-filter-outline").port(REST);
    }

    /** @param condition never None; a row that fails goes to the rest, with or without the complement */
    static Table lower(Lowering step, Row row, Expr condition) {
        Column kept = row.cell("kept", step.get(COMPLEMENT) ? Exprs.not(condition) : condition);
        Table table = row.finish(Failures.Otherwise.GOES_TO_REST);
        step.port(REST, table.filter(Exprs.not(Exprs.isTrue(kept))));
        return table.filter(kept);
    }
}
