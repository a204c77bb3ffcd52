package dev.pintail.step.row;

import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import java.util.List;
import java.util.Optional;

/** A table with each row's place in it, from 1, as a hidden column. */
public record NumberedRows(Table table, Column number) {
    public static NumberedRows of(LoweringContext step, Table table) {
        return of(step.probe(), table);
    }

    public static NumberedRows of(Probe probe, Table table) {
        // Not every script's engine keeps the order of rows that stream.
        boolean streams = table.order().streaming() && !probe.isForExport();
        Optional<Column> index = streams ? indexInFiles(table) : Optional.empty();
        if (index.isPresent()) {
            Block block = new Block();
            Column place = block.define("place", Op.ADD.of(index.get(), 1));
            return new NumberedRows(table.compute(block), place);
        }
        // Numbering rows as they come takes one thread, but no sort.
        AggregateCall number = AggregateCall.rank(table.order());
        Table numbered = table.window(List.of(), List.of(streams ? number.inOrder(List.of()) : number));
        return new NumberedRows(streams ? numbered.withOrder(table.order()) : numbered, number.column());
    }

    /** The rows of delimited files come with their index, which counts them until a step adds or drops one. */
    private static Optional<Column> indexInFiles(Table table) {
        return Rels.scans(List.of(table.rel())).stream()
                .filter(scan -> scan.source() instanceof Source.Delimited && Rels.sameRows(table.rel(), scan))
                .map(Rel.Scan::position)
                .filter(position -> table.order().isBy(position))
                .findFirst();
    }
}
