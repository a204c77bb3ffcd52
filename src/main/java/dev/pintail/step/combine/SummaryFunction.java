package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.AggregateCall.AggregateFunction;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** The functions that make one value of a group's many. All skip None. */
enum SummaryFunction {
    SUM,
    AVG,
    MEAN,
    WEIGHTED_AVG,
    MIN,
    MAX,
    MEDIAN,
    STD,
    COUNT,
    COUNT_DISTINCT,
    NUNIQUE,
    FIRST,
    LAST,
    LIST,
    JOIN;

    static final OptionType<String> TYPE = ChoiceType.of(values());

    /** The rows to sum up, and the list that collects the aggregate calls over them. */
    record Rows(List<SortKey> order, Expr filter, List<AggregateCall> measures) {
        Rows(Table all) {
            this(all.order().keys(), Exprs.TRUE, new ArrayList<>());
        }

        Column add(String hint, AggregateFunction function, Expr... arguments) {
            return add(AggregateCall.of(hint, function, arguments));
        }

        Column add(AggregateCall measure) {
            measures.add(measure.where(filter));
            return measure.column();
        }

        /** The measures, as those of each row's frame. */
        List<AggregateCall> within(AggregateCall.Frame frame) {
            return measures.stream().map(measure -> measure.over(frame, order)).toList();
        }

        Column addInOrder(Field field, AggregateFunction function, Expr value) {
            return add(AggregateCall.of(field.name(), function, value)
                    .inOrder(order)
                    .where(Exprs.notNull(value)));
        }
    }

    boolean ordersValues() {
        return this == MIN || this == MAX;
    }

    /** Adds the measures that it needs, and returns what makes its value from them in the group's row. */
    Function<Block, Expr> over(Rows rows, Field field) {
        return over(rows, field, Optional.empty(), ", ");
    }

    Function<Block, Expr> over(Rows rows, Field field, Optional<Field> weight, String separator) {
        String hint = field.name();
        Column cell = field.column();
        if (this == SUM) {
            return sum(rows, field);
        } else if (this == WEIGHTED_AVG) {
            if (weight.isEmpty()) {
                throw Diagnostic.invalid("weighted_avg needs a 'weight'.").error();
            }
            return weighted(rows, field, weight.get());
        }
        Expr value = switch (this) {
            case AVG, MEAN -> rows.add(hint, AggregateFunction.AVERAGE, number(field));
            case MIN -> rows.add(hint, AggregateFunction.MIN, ordered(field));
            case MAX -> rows.add(hint, AggregateFunction.MAX, ordered(field));
            case MEDIAN -> rows.add(hint, AggregateFunction.MEDIAN, Exprs.cast(number(field), Type.FLOAT));
            case STD -> deviation(rows, field);
            case COUNT -> rows.add(hint, AggregateFunction.COUNT, cell);
            case COUNT_DISTINCT, NUNIQUE ->
                rows.add(
                        hint,
                        AggregateFunction.COUNT_DISTINCT,
                        cell.type().is(Type.Kind.JSON) ? MixedKeys.text(cell) : cell);
            case FIRST -> rows.addInOrder(field, AggregateFunction.FIRST, cell);
            case LAST -> rows.addInOrder(field, AggregateFunction.LAST, cell);
            case LIST ->
                Exprs.coalesce(
                        rows.addInOrder(field, AggregateFunction.LIST, cell),
                        new Expr.Call(Op.LIST, List.of(), Type.listOf(cell.type())));
            default -> Op.LIST_JOIN.of(rows.addInOrder(field, AggregateFunction.LIST, Exprs.asText(cell)), separator);
        };
        return block -> value;
    }

    /** The direct cast of a 128-bit decimal divides, which is slow. */
    private static Expr whole(Column total) {
        Expr narrow = new Expr.Cast(total, Type.decimal(Type.INTEGER_DIGITS, 0));
        return Op.SHORTCUT.of(new Expr.Cast(narrow, Type.INTEGER), Exprs.cast(total, Type.INTEGER));
    }

    private Function<Block, Expr> sum(Rows rows, Field field) {
        Expr number = number(field);
        Column total = rows.add(field.name(), AggregateFunction.SUM, number);
        return block -> {
            Expr sum = number.type().is(Type.Kind.INTEGER) ? block.let(whole(total)) : total;
            if (number.type().is(Type.Kind.INTEGER)) {
                block.fail(
                        Exprs.and(Exprs.isNull(sum), Exprs.notNull(total)),
                        "The sum of " + Wording.quote(field.name()) + " is too large for a 64-bit integer");
            }
            return sum;
        };
    }

    /** The engine stops at an infinite value, whose deviation is nan. */
    private Expr deviation(Rows rows, Field field) {
        Expr value = Exprs.cast(number(field), Type.FLOAT);
        Expr finite = Op.IS_FINITE.of(value);
        Column allFinite = rows.add(field.name(), AggregateFunction.MIN, finite);
        return Exprs.when(
                Exprs.not(allFinite),
                Double.NaN,
                rows.add(field.name(), AggregateFunction.STANDARD_DEVIATION, Exprs.when(finite, value)));
    }

    private Function<Block, Expr> weighted(Rows rows, Field field, Field weight) {
        Expr value = Exprs.cast(number(field), Type.FLOAT);
        Expr factor = Exprs.cast(number(weight), Type.FLOAT);
        Column products = rows.add(field.name(), AggregateFunction.SUM, Op.MULTIPLY.of(value, factor));
        Column weights = rows.add(weight.name(), AggregateFunction.SUM, Exprs.when(Exprs.notNull(value), factor));
        return block -> Op.DIVIDE.of(products, Op.NULL_IF.of(weights, 0.0));
    }

    private Expr number(Field field) {
        if (field.type().is(Type.Kind.BOOLEAN) || field.type().is(Type.Kind.NONE)) {
            return Exprs.cast(field.column(), Type.INTEGER);
        } else if (!field.type().isNumber()) {
            throw refusal(field, "Convert it with a convertnumbers step first.");
        }
        return field.column();
    }

    private Expr ordered(Field field) {
        if (field.type().is(Type.Kind.JSON)) {
            throw refusal(field, "Its values are of several types; convert them to one first.");
        }
        return field.column();
    }

    private DiagnosticException refusal(Field field, String hint) {
        return Diagnostic.invalid("The " + field.type().label() + " column " + Wording.quote(field.name()) + " has no "
                        + name().toLowerCase(Locale.ROOT) + ".")
                .withHint(hint)
                .error();
    }
}
