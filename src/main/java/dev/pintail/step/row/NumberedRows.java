package dev.pintail.step.row;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import java.util.List;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.step.LoweringContext;

/** A table with each row's place in it, from 1, as a hidden column. */
public record NumberedRows(Table table, Column number) {
    public static NumberedRows of(LoweringContext step, Table table) {
        // Rows that stream in order are numbered as they come, with no sort. Not every script's engine keeps that order.
        boolean streams = table.order().streaming() && !step.probe().isForExport();
        AggregateCall number = AggregateCall.rank(table.order());
        Table numbered = table.window(List.of(), List.of(streams ? number.inOrder(List.of()) : number));
        return new NumberedRows(streams ? numbered.withOrder(table.order()) : numbered, number.column());
    }
}
