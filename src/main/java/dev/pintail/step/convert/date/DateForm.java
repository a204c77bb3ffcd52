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
 * @param rest empty if all values are empty or have the usual form, so that the general parser may be left out
 */
record DateForm(
        boolean dayFirst, ConventionBasis basis, boolean hasTime, List<QuickDate> spellings, Optional<Rest> rest) {
    /**
     * What the general parser needs to know.
     *
     * @param shortYearsChecked whether all rows are known not to have the year first in two digits
     * @param dotsChecked whether no file is known to have the month first in dotted dates, though some values do
     */
    record Rest(DateWords words, boolean shortYearsChecked, boolean dotsChecked) {}

    /** The field's dates or times. A row that shows the form to be wrong causes a replan; one that is no date fails. */
    Expr convert(RowBuilder row, Field field, String zone) {
        Block block = row.block();
        Expr cell = block.let(Exprs.asText(field.column()));
        Expr quick = quick(block, cell, zone);
        Expr odd = block.let("odd", CellCoercion.isUnread(cell, quick));
        if (rest.isEmpty()) {
            row.replanIf(odd, CellCoercion.about(field, cell, "is not as plain a date as the column had."));
            return quick;
        }
        return Exprs.when(odd, block.branch(odd, () -> unusual(row, field, cell, zone, rest.get())), quick);
    }

    /** None for a cell that has none of the usual spellings, nor of its own. */
    Expr quick(Block block, Expr cell, String zone) {
        Expr day = DateText.usual(block, cell);
        if (spellings.isEmpty()) {
            return day;
        }
        List<Expr.When> readings = spellings.stream()
                .map(spelling -> spelling.read(block, cell, zone))
                .toList();
        Expr spelt = spellings.get(0).shortcut(cell, zone, Exprs.cases(readings, Exprs.NONE));
        Expr time = Exprs.when(Exprs.isNull(day), spelt, day);
        return block.let("time", Exprs.cast(time, hasTime ? Type.TIMESTAMP : Type.DATE));
    }

    private Expr unusual(RowBuilder row, Field field, Expr cell, String zone, Rest known) {
        DateText text = new DateText(row.block(), cell);
        Expr day = text.day(dayFirst, known.words);
        Expr reason = CellCoercion.about(field, cell, "puts the order of day and month in doubt.");
        if (basis != ConventionBasis.CHECKED) {
            DateOrder order = new DateOrder(day, text.day(!dayFirst, known.words));
            Expr differs = Exprs.not(Op.SAME.of(day, order.otherWay()));
            row.replanIf(basis == ConventionBasis.NOT_NEEDED ? differs : order.objects(), reason);
        }
        if (!known.dotsChecked) {
            row.replanIf(new DateOrder(day, text.dottedMonthFirst()).objects(), reason);
        }
        if (!known.shortYearsChecked) {
            row.replanIf(text.hasShortYear(), CellCoercion.about(field, cell, "may have the year first."));
        }
        row.replanIf(
                known.words.lack(text.words),
                CellCoercion.about(field, cell, "has a month or a zone that the column did not have."));
        Expr time = row.block().let("time", text.time(day, zone, known.words));
        row.failIf(Exprs.isNull(time), CellCoercion.about(field, cell, "is not a date"));
        if (!hasTime) {
            row.replanIf(
                    Exprs.and(text.hasTime, Exprs.notNull(time)),
                    CellCoercion.about(field, cell, "has a time, and the column had none."));
        }
        return hasTime ? time : day;
    }
}
