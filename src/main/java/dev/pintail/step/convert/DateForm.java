package dev.pintail.step.convert;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Probe;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.SortKey;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Cells;
import dev.pintail.step.Lowering;
import dev.pintail.step.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * How a column's dates are written, as settled from its rows.
 *
 * @param dayFirst for slashed dates; empty if none needs it
 * @param given whether the user has said so, so that a date of the other order fails its row
 * @param usual whether all values are empty or have the usual form, so that the long way may be left out
 * @param spellings the commonest beside the usual ones
 */
record DateForm(Optional<Boolean> dayFirst, boolean given, boolean hasTime, boolean usual, List<QuickDate> spellings) {
    private static final int MOST_SHAPES = 24;
    private static final int MOST_SPELLINGS = 4;

    /** @param advice what settles the order of day and month */
    static DateForm settle(
            Lowering step, Table table, Field field, Optional<Boolean> given, UnaryOperator<Diagnostic> advice) {
        Table rows = step.probe().sample(table);
        return Probe.start(rows)
                .flatMap(start -> {
                    try {
                        return Optional.of(of(step, start, field, given, advice));
                    } catch (DiagnosticException unsettled) {
                        return Optional.empty();
                    }
                })
                .filter(form -> isEmpty(step, form.odd(rows, field)))
                .orElseGet(() -> of(step, rows, field, given, advice));
    }

    /** The different values that this form cannot read quickly. */
    private Table odd(Table rows, Field field) {
        Block block = new Block();
        Column cell = block.define("text", Exprs.asText(field.column()));
        Column quick = block.define("day", quick(block, cell, "UTC"));
        return rows.compute(block)
                .filter(Exprs.isNull(quick))
                .aggregate(List.of(new Field("text", cell)), List.of(), true)
                .filter(Exprs.not(NumberText.isNoValue(cell)));
    }

    private static boolean isEmpty(Lowering step, Table values) {
        return step.probe()
                .rows(values.withOrder(new RowOrder(List.of(), true)).head(1).query())
                .isEmpty();
    }

    private static DateForm of(
            Lowering step, Table rows, Field field, Optional<Boolean> given, UnaryOperator<Diagnostic> advice) {
        DateForm usual =
                new DateForm(given, given.isPresent(), false, !step.probe().isForExport(), List.of());
        Table odd = usual.odd(rows, field);
        // Nearly always there is none, and the next query takes long to plan.
        if (isEmpty(step, odd)) {
            return usual;
        }
        Column cell = odd.schema().columns().get(0);
        Block block = new Block();
        DateText text = new DateText(block, cell);
        Expr dayFirst = text.day(true);
        Expr monthFirst = text.day(false);
        List<Measure> examples = Stream.of(
                        Exprs.TRUE,
                        Exprs.and(text.hasTime, Exprs.notNull(text.time(Exprs.coalesce(dayFirst, monthFirst), "UTC"))),
                        text.proves(dayFirst, monthFirst),
                        text.proves(monthFirst, dayFirst),
                        Op.NOT_EQUAL.of(dayFirst, monthFirst))
                .map(kind -> Measure.of("example", Measure.Fold.MIN, block.define("example", Exprs.when(kind, cell))))
                .toList();
        List<Column> columns = examples.stream().map(Measure::column).toList();
        Probe.Facts facts = step.probe()
                .facts(odd.compute(block).aggregate(List.of(), examples, true), columns)
                .get(0);
        List<Optional<String>> found = columns.stream().map(facts::text).toList();
        Optional<Boolean> order = given.or(() ->
                DiagnosticException.placing(advice, () -> order(field, found.get(2), found.get(3), found.get(4))));
        boolean hasTime = found.get(1).isPresent();
        return new DateForm(
                order, given.isPresent(), hasTime, false, spellings(step.probe(), odd, cell, order, hasTime));
    }

    private static List<QuickDate> spellings(
            Probe probe, Table values, Column cell, Optional<Boolean> dayFirst, boolean hasTime) {
        Block block = new Block();
        Column shape = block.define(
                "shape",
                Op.REGEX_REPLACE_ALL.of(Op.TRANSLATE.of(cell, "023456789", "111111111"), "[A-Z][a-z]{2}", "Abc"));
        Measure example = Measure.of("example", Measure.Fold.MIN, cell);
        Measure count = Measure.of("values", Measure.Fold.COUNT);
        Table shapes = values.head(Probe.SAMPLE_ROWS)
                .compute(block)
                .aggregate(List.of(new Field("shape", shape)), List.of(example, count), true)
                .sortBy(List.of(new SortKey(count.column(), true)))
                .head(MOST_SHAPES);
        return probe.rows(shapes.query(List.of(example.column()))).stream()
                .flatMap(row -> QuickDate.of(String.valueOf(row.get(0)), dayFirst, hasTime).stream())
                .distinct()
                .limit(MOST_SPELLINGS)
                .toList();
    }

    private static Optional<Boolean> order(
            Field field, Optional<String> dayFirst, Optional<String> monthFirst, Optional<String> ambiguous) {
        String holds = "Column " + Words.quote(field.name()) + " holds ";
        if (dayFirst.isPresent() && monthFirst.isPresent()) {
            throw Diagnostic.failed(holds + "both " + Words.quote(dayFirst.get()) + ", with the day first, and "
                            + Words.quote(monthFirst.get()) + ", with the month first.")
                    .error();
        } else if (dayFirst.isPresent() || monthFirst.isPresent()) {
            return Optional.of(dayFirst.isPresent());
        } else if (ambiguous.isPresent()) {
            throw Diagnostic.failed(
                            holds + Words.quote(ambiguous.get()) + ", which may have the day or the month first.")
                    .error();
        }
        return Optional.empty();
    }

    /** The field's dates or times. A row that shows the form to be wrong surprises the plan; one that is no date fails. */
    Expr convert(Row row, Field field, String zone) {
        Block block = row.block();
        Expr cell = block.let(Exprs.asText(field.column()));
        Expr quick = quick(block, cell, zone);
        Expr odd = block.let("odd", Exprs.when(Exprs.isNull(quick), Exprs.not(NumberText.isNoValue(cell)), false));
        if (usual) {
            row.surprisedIf(odd, Cells.about(field, cell, "is not as plain a date as the column had."));
            return quick;
        }
        return Exprs.when(odd, block.branch(odd, () -> unusual(row, field, cell, zone)), quick);
    }

    /** None for a cell that has none of the usual spellings, nor of its own. */
    private Expr quick(Block block, Expr cell, String zone) {
        Expr day = DateText.usual(block, cell);
        Expr spelt = Exprs.cases(
                spellings.stream().map(spelling -> spelling.read(cell, zone)).toList(), Exprs.NONE);
        return spellings.isEmpty()
                ? day
                : block.let(
                        "time",
                        Exprs.cast(Exprs.when(Exprs.isNull(day), spelt, day), hasTime ? Type.TIMESTAMP : Type.DATE));
    }

    private Expr unusual(Row row, Field field, Expr cell, String zone) {
        DateText text = new DateText(row.block(), cell);
        Expr day = text.day(dayFirst.orElse(true));
        if (!given) {
            Expr other = text.day(!dayFirst.orElse(true));
            row.surprisedIf(
                    dayFirst.isPresent() ? text.proves(other, day) : Exprs.not(Op.SAME.of(day, other)),
                    Cells.about(field, cell, "puts the order of day and month in doubt."));
        }
        Expr time = row.block().let("time", text.time(day, zone));
        row.block().fail(Exprs.isNull(time), Cells.about(field, cell, "is not a date"));
        if (!hasTime) {
            row.surprisedIf(
                    Exprs.and(text.hasTime, Exprs.notNull(time)),
                    Cells.about(field, cell, "has a time, and the column had none."));
        }
        return hasTime ? time : day;
    }
}
