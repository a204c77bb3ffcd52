package dev.pintail.step.convert;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Probe;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;

/** A cell read with one order of day and month and with the other. Each is None where that gives no date. */
record DateOrder(Expr thisWay, Expr otherWay) {
    /** Whether the cell is a date only in the other order. */
    Expr objects() {
        return Exprs.and(Exprs.isNull(thisWay), Exprs.notNull(otherWay));
    }

    DateOrder reversed() {
        return new DateOrder(otherWay, thisWay);
    }

    Expr isAmbiguous() {
        return Op.NOT_EQUAL.of(thisWay, otherWay);
    }

    /** A month beyond 12 is hardly a typing error, so every objection is firm. */
    Function<Probe.Facts, Votes> votes(ValueQuery query) {
        Function<Probe.Facts, Tally> support = query.tally(reversed().objects());
        Function<Probe.Facts, Tally> objections = query.tally(objects());
        Function<Probe.Facts, Tally> ambiguous = query.tally(isAmbiguous());
        return facts -> new Votes(support.apply(facts), objections.apply(facts), true, ambiguous.apply(facts));
    }

    /** The rows' votes, by the index of a group of files. */
    static IntFunction<Votes> count(
            ColumnFiles column, Table rows, Expr cell, List<List<SourceFile>> groups, BiFunction<Block, Expr, DateOrder> read) {
        ValueQuery query = ValueQuery.of(rows, cell, column.groupIndex(groups));
        Function<Probe.Facts, Votes> votes = read.apply(query.block, query.text).votes(query);
        Function<List<Integer>, Probe.Facts> answers = query.run(column.step().probe());
        return group -> votes.apply(answers.apply(List.of(group)));
    }
}
