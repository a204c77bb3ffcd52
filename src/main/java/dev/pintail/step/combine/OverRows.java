package dev.pintail.step.combine;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Options;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import dev.pintail.step.TextOrder;
import dev.pintail.step.row.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

public final class OverRows {
    private enum Function {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PREVIOUS,
        NEXT,
        MOVING_SUM,
        MOVING_AVG,
        MOVING_MIN,
        MOVING_MAX,
        TOTAL,
        SHARE
    }

    private static final Option<String> FUNCTION = Option.of(
            "function",
            "Function",
            Kind.Choice.of(Function.values()),
            "The ranks go by 'by'. total is the group's sum, and share is the row's part of it.");
    private static final Option<Field> SOURCE = Option.of(
                    "source", "Of column", Kind.COLUMN, "For all but row_number and the ranks.")
            .optional()
            .onlyWith(FUNCTION, allBut(Function.ROW_NUMBER, Function.RANK, Function.DENSE_RANK));
    private static final Option<String> FIELD = Option.of("field", "New column", Kind.NAME, "The name of the result.");
    private static final Option<List<Options>> BY = Option.of(
                    "by",
                    "In the order of",
                    Sort.ORDER,
                    "Without it, row order. The rows themselves stay where they are.")
            .orElse(List.of())
            .onlyWith(FUNCTION, allBut(Function.TOTAL, Function.SHARE));
    private static final Option<Long> ROWS = Option.of(
                    "rows",
                    "Rows",
                    Kind.COUNT,
                    "How far previous and next look (1 without it), or how many rows, up to this one, a moving function takes.")
            .optional()
            .onlyWith(
                    FUNCTION,
                    allBut(Function.ROW_NUMBER, Function.RANK, Function.DENSE_RANK, Function.TOTAL, Function.SHARE));

    public static final StepType TYPE = StepType.named(
                    "window", "Rank and compare rows", Family.COMBINE, "mdi2p-podium")
            .help(
                    "Adds a value that depends on the other rows of a group: a rank, the previous or next value, a moving total or a share.")
            .aliases("rank", "lag", "lead", "moving average", "rolling", "percent of total", "row number")
            .rowsCanFail()
            .options(FUNCTION, SOURCE, FIELD, SumUp.KEYS, BY, ROWS, TextOrder.AS_TEXT)
            .example("""
                    {"function": "rank", "field": "Rank", "by": [{"field": "Clicks", "descending": true}]}""", """
                    Clicks
                    3
                    9
                    9
                    """, """
                    Clicks, Rank
                    3, 3
                    9, 1
                    9, 1
                    """)
            .example("""
                    {"function": "moving_avg", "source": "Cost", "field": "Trend", "rows": 2}""", """
                    Cost
                    2
                    4
                    9
                    """, """
                    Cost, Trend
                    2, 2.0
                    4, 3.0
                    9, 6.5
                    """)
            .lower(OverRows::lower);

    private OverRows() {}

    private static String[] allBut(Function... others) {
        return Stream.of(Function.values())
                .filter(function -> !List.of(others).contains(function))
                .map(function -> function.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
    }

    private static Table lower(Lowering step) {
        Function function = step.options().get(FUNCTION, Function.class);
        step.options().refuseUnused(step.get(FUNCTION), SOURCE, BY, ROWS);
        List<Field> ordered = new ArrayList<>(Sort.fields(step.get(BY)));
        if (function == Function.MOVING_MIN || function == Function.MOVING_MAX) {
            ordered.add(step.get(SOURCE));
        }
        Table sorted = TextOrder.checked(step, step.input(), ordered).sortBy(Sort.keys(step.get(BY)));
        Table result = switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK -> ranked(step, sorted, function);
            case PREVIOUS, NEXT -> {
                long offset = step.find(ROWS).orElse(1L) * (function == Function.NEXT ? 1 : -1);
                yield shown(
                        step,
                        sorted,
                        Measure.of("value", Measure.Fold.FIRST, step.get(SOURCE).column())
                                .over(
                                        new Measure.Frame(offset, offset),
                                        sorted.order().keys()));
            }
            default -> summed(step, sorted, function);
        };
        return result.withOrder(step.input().order().lost());
    }

    private static Table shown(Lowering step, Table table, Measure measure) {
        return table.window(Cells.columns(step.get(SumUp.KEYS)), List.of(measure))
                .put(List.of(new Field(step.get(FIELD), measure.column())));
    }

    private static Table ranked(Lowering step, Table sorted, Function function) {
        Measure number = Measure.rank(sorted.order());
        Table numbered = shown(step, sorted, number);
        if (function == Function.ROW_NUMBER) {
            return numbered;
        } else if (step.get(BY).isEmpty()) {
            throw step.options().refuse(BY, "It is not set.", "A rank needs the columns to rank by.");
        }
        List<Column> peers = new ArrayList<>(Cells.columns(step.get(SumUp.KEYS)));
        Sort.keys(step.get(BY)).forEach(key -> peers.add(key.column()));
        Measure rank = Measure.of("rank", Measure.Fold.MIN, number.column());
        Table ranked = numbered.window(peers, List.of(rank));
        return function == Function.RANK
                ? ranked.put(List.of(new Field(step.get(FIELD), rank.column())))
                : shown(
                        step,
                        ranked,
                        Measure.of("rank", Measure.Fold.COUNT)
                                .where(Op.EQUAL.of(rank.column(), number.column()))
                                .over(Measure.Frame.UP_TO_HERE, sorted.order().keys()));
    }

    private static Table summed(Lowering step, Table sorted, Function function) {
        boolean moving = function != Function.TOTAL && function != Function.SHARE;
        if (moving && step.get(ROWS) == 0) {
            throw step.options().refuse(ROWS, "It must be 1 or more.", null);
        }
        Field source = step.get(SOURCE);
        Summary summary = moving ? Summary.valueOf(function.name().substring("MOVING_".length())) : Summary.SUM;
        Summary.Rows rows = new Summary.Rows(sorted.order().keys(), Exprs.TRUE, new ArrayList<>());
        var result = step.options().about(SOURCE, () -> summary.over(rows, source, Optional.empty(), ""));
        Row row = step.row(sorted.window(
                Cells.columns(step.get(SumUp.KEYS)),
                moving ? rows.within(new Measure.Frame(1 - step.get(ROWS), 0)) : rows.measures()));
        Expr value = result.apply(row.block());
        row.set(
                step.get(FIELD),
                function == Function.SHARE
                        ? Op.DIVIDE.of(
                                Exprs.cast(source.column(), Type.FLOAT),
                                Op.NULL_IF.of(Exprs.cast(value, Type.FLOAT), 0.0))
                        : value);
        return row.finish();
    }
}
