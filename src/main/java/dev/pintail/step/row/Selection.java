package dev.pintail.step.row;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What all the select steps share: a condition, its complement, and a port for the rows that are left out. */
final class Selection {
    static final String REST = "rest";
    static final Option<Boolean> COMPLEMENT = Option.flag(
                    "complement", "Keep the others", "Keeps the rows that do not meet the condition.")
            .shownFirst();

    private Selection() {}

    static StepType.Builder named(String name, String title) {
        return StepType.named(name, title, StepCategory.ROWS, "mdi2f-filter-outline")
                .port(REST);
    }

    /** A caption for a step that keeps the rows which meet a condition, or with the complement removes them. */
    static String caption(Map<String, @Nullable Object> stored, String condition) {
        return (Boolean.TRUE.equals(stored.get(COMPLEMENT.name())) ? "Remove" : "Keep") + " rows where " + condition;
    }

    /** @param condition never None; a row that fails goes to the rest, with or without the complement */
    static Table lower(LoweringContext step, RowBuilder row, Expr condition) {
        Column kept = row.cell("kept", step.get(COMPLEMENT) ? Exprs.not(condition) : condition);
        Table table = row.finish(FailureHandling.Otherwise.GOES_TO_REST);
        step.port(REST, table.filter(Exprs.not(Exprs.isTrue(kept))));
        return table.filter(kept);
    }
}
