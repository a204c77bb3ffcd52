package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.plan.Probe;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Json;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.convert.ConventionEvidence;
import dev.pintail.step.convert.ValueCount;
import dev.pintail.step.convert.ValueQuery;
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
    Function<Probe.Facts, ConventionEvidence> votes(ValueQuery query) {
        Function<Probe.Facts, ValueCount> support = query.valueCount(reversed().objects());
        Function<Probe.Facts, ValueCount> objections = query.valueCount(objects());
        Function<Probe.Facts, ValueCount> ambiguous = query.valueCount(isAmbiguous());
        return facts ->
                new ConventionEvidence(support.apply(facts), objections.apply(facts), true, ambiguous.apply(facts));
    }

    /** The rows' votes, by the index of a group of files. */
    static IntFunction<ConventionEvidence> count(
            ColumnFiles column,
            Table rows,
            Expr cell,
            List<List<SourceFile>> groups,
            BiFunction<Block, Expr, DateOrder> read) {
        ValueQuery query = ValueQuery.of(rows, cell, column.groupIndex(groups));
        Function<Probe.Facts, ConventionEvidence> votes =
                read.apply(query.block, query.text).votes(query);
        Function<List<Integer>, Probe.Facts> answers = query.run(column.step().probe());
        return group -> votes.apply(answers.apply(List.of(group)));
    }

    /**
     * Stops at a file whose dates clearly have day and month the other way round than they are read.
     *
     * @param read gives both readings of a cell
     * @param expected completes "..., but "
     * @param fitting the formats that fit, given such a date
     */
    static void checkEachFile(
            ColumnFiles column,
            BiFunction<Block, Expr, DateOrder> read,
            String expected,
            Function<String, List<String>> fitting) {
        List<List<SourceFile>> files =
                column.perRow() ? column.files().stream().map(List::of).toList() : List.of(column.files());
        IntFunction<ConventionEvidence> votes = count(column, column.table(), column.text(), files, read);
        for (int i = 0; i < files.size(); i++) {
            if (votes.apply(i).clearlyObject()) {
                String value = votes.apply(i).objections().value();
                Diagnostic found = Diagnostic.failed(column.holds() + column.located(value, files.get(i))
                                + ", which is a date only with day and month swapped, but " + expected + ".")
                        .inOption(ConvertDates.FORMAT.name());
                String advice = "'format' to " + Json.oneLine(fitting.apply(value)) + ".";
                throw (files.size() == 1
                                ? found.withHint("Set " + advice)
                                        .withFix(new Fix(
                                                "Swap day and month", ConvertDates.FORMAT.name(), fitting.apply(value)))
                                : found.withHint("Read such files in a step of their own, and for them set " + advice))
                        .error();
            }
        }
    }
}
