package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.when;

import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A measure in Spark SQL, whose aggregates take no order of their own, and in a window no filter. */
record SparkAggregates(
        SparkCode code, AggregateCall measure, @Nullable List<Column> window) {
    String sql() {
        String value = measure.arguments().isEmpty()
                ? "1"
                : code.exprs().print(measure.arguments().get(0));
        boolean real = measure.arguments().stream()
                .allMatch(argument -> argument.type().is(Type.Kind.FLOAT));
        String taken = filtered(value);
        // Wide from the start, since Spark's sum of integers is one, and its mean of decimals is rounded.
        String addend = real
                ? taken
                : "CAST(" + taken + " AS DECIMAL(38, "
                        + measure.arguments().get(0).type().scale() + "))";
        return switch (measure.function()) {
            case ROW_NUMBER -> "bigint(" + aggregate("row_number()") + ")";
            case RANK -> "bigint(" + aggregate("rank()") + ")";
            case COUNT -> aggregate("count(" + taken + ")");
            case COUNT_DISTINCT ->
                window == null
                        ? "count(DISTINCT " + taken + ")"
                        : "bigint(array_size(" + aggregate("collect_set(" + taken + ")") + "))";
            case SUM -> aggregate("sum(" + addend + ")");
            case AVERAGE ->
                "try_divide(double(" + aggregate("sum(" + addend + ")") + "), " + aggregate("count(" + taken + ")")
                        + ")";
            case MIN -> aggregate("min(" + taken + ")");
            case MAX -> aggregate("max(" + taken + ")");
            case MEDIAN ->
                measure.frame() == null
                        ? aggregate("median(double(" + taken + "))")
                        : aggregate("percentile(double(" + taken + "), 0.5D)");
            case STANDARD_DEVIATION -> aggregate("stddev_samp(" + taken + ")");
            case FIRST, LAST -> edge(value, measure.function() == AggregateCall.AggregateFunction.FIRST);
            case LIST -> "nullif(" + inOrder(value) + ", array())";
        };
    }

    private String filtered(String value) {
        return measure.filter().equals(Exprs.TRUE) ? value : when(code.exprs().bare(measure.filter()), value);
    }

    private String aggregate(String call) {
        boolean ordered = measure.function().numbersRows() || measure.frame() != null;
        String order = "";
        if (ordered) {
            order = measure.order().isEmpty() ? " ORDER BY true" : code.exprs().orderBy(measure.order());
        }
        return call + code.exprs().over(window, order, measure.frame());
    }

    private String edge(String value, boolean first) {
        if (measure.frame() != null) {
            return aggregate((first ? "first(" : "last(") + filtered(value) + ", true)");
        } else if (measure.order().stream().anyMatch(SortKey::descending)) {
            return "try_element_at(" + inOrder(value) + ", " + (first ? 1 : -1) + ")";
        }
        String keys = measure.order().stream()
                .map(key -> code.exprs().print(key.column()))
                .map(key -> key + " IS NULL, " + key + ", ")
                .collect(Collectors.joining("", "struct(", "0)"));
        String call = (first ? "min_by" : "max_by") + "(named_struct('v', " + value + "), " + filtered(keys) + ")";
        return "(" + aggregate(call) + ").v";
    }

    /** Each value is wrapped, since Spark would leave None out of a list. */
    private String inOrder(String value) {
        List<SortKey> order = measure.order();
        if (order.isEmpty()) {
            return code.each(
                    aggregate("collect_list(" + filtered("struct(" + value + " AS v)") + ")"), item -> item + ".v");
        }
        String members = IntStream.range(0, order.size())
                .mapToObj(
                        i -> "'k" + i + "', " + code.exprs().print(order.get(i).column()) + ", ")
                .collect(Collectors.joining("", "named_struct(", "'v', " + value + ")"));
        String comparison = code.function((a, b) -> IntStream.range(0, order.size())
                .mapToObj(i -> "WHEN NOT %1$s <=> %2$s THEN if(%2$s IS NULL OR %1$s %3$s %2$s, -1, 1) "
                        .formatted(a + ".k" + i, b + ".k" + i, order.get(i).descending() ? ">" : "<"))
                .collect(Collectors.joining("", "CASE WHEN false THEN 0 ", "ELSE 0 END")));
        return code.each(
                "array_sort(" + aggregate("collect_list(" + filtered(members) + ")") + ", " + comparison + ")",
                item -> item + ".v");
    }
}
