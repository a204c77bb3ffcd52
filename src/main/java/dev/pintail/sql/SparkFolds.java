package dev.pintail.sql;

import static dev.pintail.sql.SparkCode.when;

import dev.pintail.plan.Column;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Measure;
import dev.pintail.plan.SortKey;
import dev.pintail.plan.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A measure in Spark SQL, whose aggregates take no order of their own, and in a window no filter. */
record SparkFolds(SparkCode code, Measure measure, @Nullable List<Column> window) {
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
        return switch (measure.fold()) {
            case ROW_NUMBER -> "bigint(" + fold("row_number()") + ")";
            case COUNT -> fold("count(" + taken + ")");
            case COUNT_DISTINCT ->
                window == null
                        ? "count(DISTINCT " + taken + ")"
                        : "bigint(array_size(" + fold("collect_set(" + taken + ")") + "))";
            case SUM -> fold("sum(" + addend + ")");
            case AVERAGE ->
                "try_divide(double(" + fold("sum(" + addend + ")") + "), " + fold("count(" + taken + ")") + ")";
            case MIN -> fold("min(" + taken + ")");
            case MAX -> fold("max(" + taken + ")");
            case MEDIAN ->
                measure.frame() == null
                        ? fold("median(double(" + taken + "))")
                        : fold("percentile(double(" + taken + "), 0.5D)");
            case STANDARD_DEVIATION -> fold("stddev_samp(" + taken + ")");
            case FIRST, LAST -> edge(value, measure.fold() == Measure.Fold.FIRST);
            case LIST -> code.let(inOrder(value), items -> when("array_size(" + items + ") > 0", items));
        };
    }

    private String filtered(String value) {
        return measure.filter().equals(Exprs.TRUE) ? value : when(code.exprs().bare(measure.filter()), value);
    }

    private String fold(String call) {
        boolean ordered = measure.fold() == Measure.Fold.ROW_NUMBER || measure.frame() != null;
        String order = !ordered
                ? ""
                : measure.order().isEmpty() ? " ORDER BY true" : code.exprs().orderBy(measure.order());
        return call + code.exprs().over(window, order, measure.frame());
    }

    private String edge(String value, boolean first) {
        if (measure.frame() != null) {
            return fold((first ? "first(" : "last(") + filtered(value) + ", true)");
        } else if (measure.order().stream().anyMatch(SortKey::descending)) {
            return "try_element_at(" + inOrder(value) + ", " + (first ? 1 : -1) + ")";
        }
        String keys = measure.order().stream()
                .map(key -> code.exprs().print(key.column()))
                .map(key -> key + " IS NULL, " + key + ", ")
                .collect(Collectors.joining("", "struct(", "0)"));
        return "(" + fold((first ? "min_by" : "max_by") + "(named_struct('v', " + value + "), " + filtered(keys) + ")")
                + ").v";
    }

    /** Each value is wrapped, since Spark would leave None out of a list. */
    private String inOrder(String value) {
        List<SortKey> order = measure.order();
        String members = IntStream.range(0, order.size())
                .mapToObj(
                        i -> "'k" + i + "', " + code.exprs().print(order.get(i).column()) + ", ")
                .collect(Collectors.joining("", "named_struct(", "'v', " + value + ")"));
        String comparison = code.function((a, b) -> IntStream.range(0, order.size())
                .mapToObj(i -> "WHEN NOT %1$s <=> %2$s THEN if(%2$s IS NULL OR %1$s %3$s %2$s, -1, 1) "
                        .formatted(a + ".k" + i, b + ".k" + i, order.get(i).descending() ? ">" : "<"))
                .collect(Collectors.joining("", "CASE WHEN false THEN 0 ", "ELSE 0 END")));
        return code.each(
                "array_sort(" + fold("collect_list(" + filtered(members) + ")") + ", " + comparison + ")",
                item -> item + ".v");
    }
}
