package dev.pintail.step.combine;

import static dev.pintail.plan.expr.AggregateCall.Frame.UP_TO_HERE;
import static dev.pintail.step.StepCategory.COMBINE;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.AggregateCall.Frame;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Options;
import dev.pintail.step.row.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

public final class Window {
    private enum Operation {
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
            ChoiceType.of(Operation.values()),
            "The ranks go by 'by'. total is the group's sum, and share is the row's part of it.");
    private static final Option<Field> SOURCE = Option.optional(
                    "source", "Of column", OptionType.COLUMN, "For all but row_number and the ranks.")
            .onlyWith(FUNCTION, allBut(Operation.ROW_NUMBER, Operation.RANK, Operation.DENSE_RANK))
            .shownFirst();
    private static final Option<String> FIELD =
            Option.of("field", "New column", OptionType.NAME, "The name of the result.");
    private static final Option<List<Options>> BY = Option.of(
                    "by",
                    "In the order of",
                    Sort.ORDER,
                    "Without it, row order. The rows themselves stay where they are.")
            .orElse(List.of())
            .onlyWith(FUNCTION, allBut(Operation.TOTAL, Operation.SHARE))
            .shownFirst();
    private static final Option<Long> ROWS = Option.optional(
                    "rows",
                    "Rows",
                    OptionType.COUNT,
                    "How far previous and next look (1 without it), or how many rows, up to this one, a moving function takes.")
            .onlyWith(
                    FUNCTION,
                    allBut(
                            Operation.ROW_NUMBER,
                            Operation.RANK,
                            Operation.DENSE_RANK,
                            Operation.TOTAL,
                            Operation.SHARE))
            .shownFirst();

    public static final StepType TYPE = StepType.named("window", "Rank and compare rows", COMBINE, "mdi2p-podium")
            .help(
                    "Adds a value that depends on the other rows of a group: a rank, the previous or next value, a moving total or a share.")
            .caption("{function} as {field}")
            .aliases(
                    "rank",
                    "lag",
                    "lead",
                    "moving average",
                    "rolling",
                    "percent of total",
                    "row number",
                    "group total on each row")
            .rowsCanFail()
            .options(FUNCTION, SOURCE, FIELD, SumUp.KEYS, BY, ROWS, TextOrderCheck.AS_TEXT)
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
            .lower(Window::lower);

    private Window() {}

    private static String[] allBut(Operation... others) {
        return Stream.of(Operation.values())
                .filter(function -> !List.of(others).contains(function))
                .map(function -> function.name().toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
    }

    private static Table lower(LoweringContext step) {
        Operation function = step.options().get(FUNCTION, Operation.class);
        step.options().refuseUnused(step.get(FUNCTION), SOURCE, BY, ROWS);
        List<Field> ordered = new ArrayList<>(Sort.fields(step.get(BY)));
        if (function == Operation.MOVING_MIN || function == Operation.MOVING_MAX) {
            ordered.add(step.get(SOURCE));
        }
        Table sorted = TextOrderCheck.checked(step, step.input(), ordered).sortBy(Sort.keys(step.get(BY)));
        Table result = switch (function) {
            case ROW_NUMBER, RANK, DENSE_RANK -> ranked(step, sorted, function);
            case PREVIOUS, NEXT -> {
                long offset = step.find(ROWS).orElse(1L) * (function == Operation.NEXT ? 1 : -1);
                AggregateCall value = AggregateCall.of(
                        "value", AggregateFunction.FIRST, step.get(SOURCE).column());
                yield shown(
                        step,
                        sorted,
                        value.over(new Frame(offset, offset), sorted.order().keys()));
            }
            default -> summed(step, sorted, function);
        };
        return result.withOrder(step.input().order().lost());
    }

    private static Table shown(LoweringContext step, Table table, AggregateCall measure) {
        return table.window(CellCoercion.columns(step.get(SumUp.KEYS)), List.of(measure))
                .put(List.of(new Field(step.get(FIELD), measure.column())));
    }

    private static Table ranked(LoweringContext step, Table sorted, Operation function) {
        AggregateCall number = AggregateCall.rank(sorted.order());
        if (function == Operation.ROW_NUMBER) {
            return shown(step, sorted, number);
        } else if (step.get(BY).isEmpty()) {
            throw step.refuse(BY, "It is not set.", "A rank needs the columns to rank by.");
        }
        AggregateCall rank =
                AggregateCall.rankWithTies(sorted.order(), step.input().order());
        if (function == Operation.RANK) {
            return shown(step, sorted, rank);
        }
        Table ranked = sorted.window(CellCoercion.columns(step.get(SumUp.KEYS)), List.of(number, rank));
        AggregateCall dense =
                AggregateCall.of("rank", AggregateFunction.COUNT).where(Op.EQUAL.of(rank.column(), number.column()));
        return shown(step, ranked, dense.over(UP_TO_HERE, sorted.order().keys()));
    }

    private static Table summed(LoweringContext step, Table sorted, Operation function) {
        boolean moving = function != Operation.TOTAL && function != Operation.SHARE;
        if (moving && step.get(ROWS) == 0) {
            throw step.refuse(ROWS, "It must be 1 or more.", null);
        }
        Field source = step.get(SOURCE);
        SummaryFunction summary =
                moving ? SummaryFunction.valueOf(function.name().substring("MOVING_".length())) : SummaryFunction.SUM;
        SummaryFunction.Rows rows = new SummaryFunction.Rows(sorted);
        Function<Block, Expr> result = step.about(SOURCE, () -> summary.over(rows, source));
        RowBuilder row = step.row(sorted.window(
                CellCoercion.columns(step.get(SumUp.KEYS)),
                moving ? rows.within(new Frame(1 - step.get(ROWS), 0)) : rows.measures()));
        Expr value = result.apply(row.block());
        if (function == Operation.SHARE) {
            Expr total = Op.NULL_IF.of(Exprs.cast(value, Type.FLOAT), 0.0);
            value = Op.DIVIDE.of(Exprs.cast(source.column(), Type.FLOAT), total);
        }
        row.set(step.get(FIELD), value);
        return row.finish();
    }
}
