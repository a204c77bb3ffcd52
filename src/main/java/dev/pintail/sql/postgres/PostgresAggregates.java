package dev.pintail.sql.postgres;

import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A measure in PostgreSQL, which has no first or last of a group, and cannot skip None in a window.
 *
 * @param standsAlone whether it is for a single SELECT, which can define no aggregate
 */
record PostgresAggregates(
        ExprPrinter exprs, AggregateCall measure, @Nullable List<Column> window, boolean standsAlone) {
    String sql() {
        String value =
                measure.arguments().isEmpty() ? "*" : typed(measure.arguments().get(0));
        Type type = measure.arguments().isEmpty()
                ? Type.NONE
                : measure.arguments().get(0).type();
        boolean truth = type.is(Type.Kind.BOOLEAN);
        return switch (measure.function()) {
            case ROW_NUMBER -> "row_number()" + exprs.over(window, order(), null);
            case RANK -> "rank()" + exprs.over(window, order(), null);
            case COUNT -> aggregate("count(" + value + ")");
            case COUNT_DISTINCT ->
                window == null ? aggregate("count(DISTINCT " + value + ")") : ofArray("pg_temp.count_distinct", value);
            case SUM -> aggregate("sum(" + value + (truth ? "::integer::numeric)" : ")"));
            // With more places than a float has, so that the mean is rounded only once.
            case AVERAGE ->
                "(" + aggregate("avg(" + value + (type.is(Type.Kind.FLOAT) ? ")" : "::numeric(100, 60))"))
                        + ")::float8";
            case MIN -> aggregate((truth ? "bool_and(" : "min(") + PostgresText.ordered(value, type) + ")");
            case MAX -> aggregate((truth ? "bool_or(" : "max(") + PostgresText.ordered(value, type) + ")");
            case MEDIAN ->
                window == null
                        ? aggregate("percentile_cont(0.5) WITHIN GROUP (ORDER BY " + value + ")")
                        : ofArray("pg_temp.median", value + "::float8");
            case STANDARD_DEVIATION -> aggregate("stddev_samp(" + value + "::float8)");
            case FIRST, LAST -> edge(value, type, measure.function() == AggregateCall.AggregateFunction.FIRST);
            case LIST ->
                "(" + inOrder(value) + ")::"
                        + PostgresText.type(measure.column().type());
        };
    }

    /** A text in quotes has no type by which an aggregate could be chosen. */
    private String typed(Expr argument) {
        String value = exprs.print(argument);
        return value.endsWith("'") ? value + "::text" : value;
    }

    private String order() {
        return exprs.orderBy(measure.order());
    }

    private String filter() {
        return measure.filter().equals(Exprs.TRUE) ? "" : " FILTER (WHERE " + exprs.bare(measure.filter()) + ")";
    }

    private String aggregate(String call) {
        return call + filter() + exprs.over(window, measure.frame() == null ? "" : order(), measure.frame());
    }

    /** A function's body could not stand in its place, since a subquery cannot see the window. */
    private String ofArray(String function, String value) {
        if (standsAlone) {
            throw PostgresLimitation.WINDOW_IN_SELECT.refusal();
        }
        return function + "(" + aggregate("array_agg(" + value + ")") + ")";
    }

    private String inOrder(String value) {
        if (window == null) {
            return aggregate("array_agg(" + value + order() + ")");
        }
        return "array_agg(" + value + ")" + filter()
                + (measure.frame() == null ? wholeWindow() : exprs.over(window, order(), measure.frame()));
    }

    private String wholeWindow() {
        return exprs.over(window, order(), null)
                .replaceFirst("\\)$", " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)");
    }

    private String edge(String value, Type type, boolean first) {
        AggregateCall.Frame frame = measure.frame();
        String builtIn = (first ? "first" : "last") + "_value(" + value + ")";
        if (window != null && filter().isEmpty() && (frame == null || frame.from() == frame.to())) {
            return builtIn + (frame == null ? wholeWindow() : exprs.over(window, order(), frame));
        } else if (frame != null && !standsAlone) {
            return aggregate("pg_temp." + (first ? "first" : "last") + "_present(" + value + ")");
        }
        // An array cannot hold arrays of different lengths, but it can hold their texts.
        boolean list = type.is(Type.Kind.LIST);
        String all = inOrder(list ? value + "::text" : value);
        String items = frame == null ? all : "array_remove(" + all + ", NULL)";
        String last = aggregate(frame == null ? "count(*)" : "count(" + value + ")");
        return "(" + items + ")[" + (first ? "1" : last) + "]" + (list ? "::" + PostgresText.type(type) : "");
    }
}
