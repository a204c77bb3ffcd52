package dev.pintail.plan.expr;

import dev.pintail.plan.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One value from many rows: of a group, or of a row's window.
 *
 * @param order the order in which the rows are taken, for the functions to which it matters
 * @param frame in a window, the rows around each row that are taken; null for all
 * @param filter only the rows for which this is true are taken
 */
public record AggregateCall(
        Column column,
        AggregateFunction function,
        List<Expr> arguments,
        List<SortKey> order,
        Expr filter,
        @Nullable Frame frame) {
    /** From one row to another, counted from the current one. In a frame, {@code FIRST} and {@code LAST} skip None too. */
    public record Frame(long from, long to) {
        public static final Frame UP_TO_HERE = new Frame(Long.MIN_VALUE, 0);
    }

    public AggregateCall(
            Column column, AggregateFunction function, List<Expr> arguments, List<SortKey> order, Expr filter) {
        this(column, function, arguments, order, filter, null);
    }

    /** All skip None, except for {@code FIRST}, {@code LAST} and {@code LIST}. */
    public enum AggregateFunction {
        /** Without an argument, of rows. */
        COUNT,
        COUNT_DISTINCT,
        SUM,
        AVERAGE,
        MIN,
        MAX,
        MEDIAN,
        STANDARD_DEVIATION,
        FIRST,
        LAST,
        LIST,
        /** In a window only; counts from 1. */
        ROW_NUMBER,
        /** The same, where rows that are equal in the order share the least of their numbers. */
        RANK;

        public boolean numbersRows() {
            return this == ROW_NUMBER || this == RANK;
        }
    }

    public static AggregateCall of(String hint, AggregateFunction function, Expr... arguments) {
        Type type = switch (function) {
            case COUNT, COUNT_DISTINCT, ROW_NUMBER, RANK -> Type.INTEGER;
            case AVERAGE, MEDIAN, STANDARD_DEVIATION -> Type.FLOAT;
            case SUM ->
                arguments[0].type().is(Type.Kind.FLOAT)
                        ? Type.FLOAT
                        : Type.decimal(Type.MOST_DIGITS, arguments[0].type().scale());
            case LIST -> Type.listOf(arguments[0].type());
            case MIN, MAX, FIRST, LAST -> arguments[0].type();
        };
        List<Column> parents = Arrays.stream(arguments)
                .flatMap(argument -> argument.columns().stream())
                .toList();
        return new AggregateCall(new Column(hint, type, parents), function, List.of(arguments), List.of(), Exprs.TRUE);
    }

    /** Each row's place among those that share its keys. */
    public static AggregateCall rank(RowOrder order) {
        return of("place", AggregateFunction.ROW_NUMBER).inOrder(order.keys());
    }

    /** The same, where rows share a place if only their order before the sort tells them apart. */
    public static AggregateCall rankWithTies(RowOrder sorted, RowOrder before) {
        return of("rank", AggregateFunction.RANK)
                .inOrder(sorted.keys()
                        .subList(0, sorted.keys().size() - before.keys().size()));
    }

    public AggregateCall inOrder(List<SortKey> keys) {
        return new AggregateCall(column, function, arguments, keys, filter, frame);
    }

    public AggregateCall over(Frame rows, List<SortKey> keys) {
        return new AggregateCall(column, function, arguments, keys, filter, rows);
    }

    public AggregateCall where(Expr condition) {
        return new AggregateCall(column, function, arguments, order, Exprs.and(filter, condition), frame);
    }

    public void forEachColumn(Consumer<Column> action) {
        arguments.forEach(argument -> argument.forEachColumn(action));
        order.forEach(key -> action.accept(key.column()));
        filter.forEachColumn(action);
    }
}
