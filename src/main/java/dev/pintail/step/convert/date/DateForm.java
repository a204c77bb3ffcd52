package dev.pintail.step.convert.date;

import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.expression.CellCoercion;
import java.util.List;
import java.util.Optional;

/**
 * How a column's dates are written in some of its files, as settled from its rows.
 *
 * @param dayFirst for slashed dates
 * @param basis what that rests on
 * @param spellings the commonest beside the usual ones
 * @param rest empty if all values are empty or have the usual form, so that the long way may be left out
 */
record DateForm(
        boolean dayFirst, ConventionBasis basis, boolean hasTime, List<QuickDate> spellings, Optional<Rest> rest) {
    /**
     * What the long way needs to know.
     *
     * @param shortYearsChecked whether all rows are known not to have the year first in two digits
     * @param dotsChecked whether no file is known to have the month first in dotted dates, though some values do
     */
    record Rest(DateWords words, boolean shortYearsChecked, boolean dotsChecked) {}

    /** The field's dates or times. A row that shows the form to be wrong surprises the plan; one that is no date fails. */
    Expr convert(RowBuilder row, Field field, String zone) {
        Block block = row.block();
        Expr cell = block.let(Exprs.asText(field.column()));
        Expr quick = quick(block, cell, zone);
        Expr odd = block.let("odd", isOdd(cell, quick));
        if (rest.isEmpty()) {
            row.replanIf(odd, CellCoercion.about(field, cell, "is not as plain a date as the column had."));
            return quick;
        }
        return Exprs.when(odd, block.branch(odd, () -> unusual(row, field, cell, zone, rest.get())), quick);
    }

    static Expr isOdd(Expr cell, Expr quick) {
        return Exprs.when(Exprs.isNull(quick), Exprs.not(CellCoercion.isNoValue(cell)), false);
    }

    /** None for a cell that has none of the usual spellings, nor of its own. */
    Expr quick(Block block, Expr cell, String zone) {
        Expr day = DateText.usual(block, cell);
        Expr spelt = Exprs.cases(
                spellings.stream()
                        .map(spelling -> spelling.read(block, cell, zone))
                        .toList(),
                Exprs.NONE);
        return spellings.isEmpty()
                ? day
                : block.let(
                        "time",
                        Exprs.cast(Exprs.when(Exprs.isNull(day), spelt, day), hasTime ? Type.TIMESTAMP : Type.DATE));
    }

    private Expr unusual(RowBuilder row, Field field, Expr cell, String zone, Rest known) {
        DateText text = new DateText(row.block(), cell);
        Expr day = text.day(dayFirst, known.words);
        Expr doubt = CellCoercion.about(field, cell, "puts the order of day and month in doubt.");
        if (basis != ConventionBasis.CHECKED) {
            DateOrder order = new DateOrder(day, text.day(!dayFirst, known.words));
            row.replanIf(
                    basis == ConventionBasis.NOT_NEEDED
                            ? Exprs.not(Op.SAME.of(day, order.otherWay()))
                            : order.objects(),
                    doubt);
        }
        if (!known.dotsChecked) {
            row.replanIf(new DateOrder(day, text.dottedMonthFirst()).objects(), doubt);
        }
        if (!known.shortYearsChecked) {
            row.replanIf(text.hasShortYear(), CellCoercion.about(field, cell, "may have the year first."));
        }
        row.replanIf(
                known.words.lack(text.words),
                CellCoercion.about(field, cell, "has a month or a zone that the column did not have."));
        Expr time = row.block().let("time", text.time(day, zone, known.words));
        row.block().fail(Exprs.isNull(time), CellCoercion.about(field, cell, "is not a date"));
        if (!hasTime) {
            row.replanIf(
                    Exprs.and(text.hasTime, Exprs.notNull(time)),
                    CellCoercion.about(field, cell, "has a time, and the column had none."));
        }
        return hasTime ? time : day;
    }
}
