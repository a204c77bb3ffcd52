package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Query;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.convert.ColumnFiles;
import dev.pintail.step.expression.CellCoercion;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Converts a column by the formats that an option gives. */
final class FormattedDates {
    private final ColumnFiles column;
    private final List<TimeFormat> formats;
    private final List<TimeFormat> swapped;
    private final Table sample;
    private final DateWords known;

    FormattedDates(ColumnFiles column, List<TimeFormat> formats) {
        this.column = column;
        this.formats = formats;
        this.swapped =
                formats.stream().flatMap(format -> format.swapped().stream()).toList();
        this.sample = column.step().probe().sample(column.table());
        this.known = formats.stream().anyMatch(TimeFormat::hasWords)
                ? DateWords.of(column, sample, column.text(), block -> words(block, block.let(column.text())))
                : DateWords.usual(column.step());
    }

    private DateWords.InCell words(Block block, Expr text) {
        List<DateWords.InCell> each =
                formats.stream().map(format -> format.words(text)).toList();
        Expr month = Exprs.coalesce(each.stream().map(DateWords.InCell::month).toArray());
        Expr zone = Exprs.coalesce(each.stream().map(DateWords.InCell::zone).toArray());
        return new DateWords.InCell(block.let("month_name", month), block.let("zone_name", zone));
    }

    private Expr parse(Block block, List<TimeFormat> tried, Expr text, String zone) {
        Stream<Expr> readings = tried.stream().map(format -> format.parse(block, text, zone, known));
        return block.let("time", Exprs.coalesce(readings.toArray()));
    }

    private DateOrder bothOrders(Block block, Expr text) {
        return new DateOrder(parse(block, formats, text, "UTC"), parse(block, swapped, text, "UTC"));
    }

    Expr convert(RowBuilder row, String zone) {
        Field field = column.field();
        Block block = row.block();
        Expr text = block.let(column.text());
        Expr time = parse(block, formats, text, zone);
        Expr odd = block.let("odd", CellCoercion.isUnread(text, time));
        String given = Wording.list(column.step().get(ConvertDates.FORMAT));
        block.fail(odd, CellCoercion.about(field, text, "is not a date in the format " + given));
        if (formats.stream().anyMatch(TimeFormat::hasWords)) {
            row.replanIf(
                    Exprs.when(odd, block.branch(odd, () -> known.lack(words(block, text)))),
                    CellCoercion.about(field, text, "has a month or a zone that the column did not have."));
        }
        if (!swapped.isEmpty()
                && any(trial -> bothOrders(trial, trial.let(column.text())).objects())) {
            List<String> fitting = formats.stream()
                    .map(format -> format.swapped().orElse(format).codes())
                    .toList();
            DateOrder.checkEachFile(column, this::bothOrders, "'format' is " + given, unused -> fitting);
        } else if (!swapped.isEmpty()) {
            row.replanIf(
                    Exprs.when(odd, block.branch(odd, () -> Exprs.notNull(parse(block, swapped, text, "UTC")))),
                    CellCoercion.about(field, text, "puts the order of day and month in doubt."));
        }
        List<Expr> timed = formats.stream().map(format -> format.hasTime(text)).toList();
        if (timed.stream().allMatch(Exprs.TRUE::equals)) {
            return time;
        } else if (!timed.stream().allMatch(Exprs.FALSE::equals)) {
            if (any(this::hasTime)) {
                return time;
            }
            row.replanIf(hasTime(block), CellCoercion.about(field, text, "has a time, and the column had none."));
        }
        return Exprs.cast(time, Type.DATE);
    }

    private boolean any(Function<Block, Expr> condition) {
        Block block = new Block();
        Column met = block.define("met", condition.apply(block));
        Query first = sample.compute(block).filter(met).query(List.of(met)).first(1);
        return !column.step().probe().rows(first).isEmpty();
    }

    private Expr hasTime(Block block) {
        Expr text = block.let(column.text());
        return Exprs.cases(
                formats.stream()
                        .map(format -> new Expr.When(
                                Exprs.notNull(format.parse(block, text, "UTC", known)), format.hasTime(text)))
                        .toList(),
                Exprs.FALSE);
    }
}
