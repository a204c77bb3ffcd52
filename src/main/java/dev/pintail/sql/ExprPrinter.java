package dev.pintail.sql;

import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints expressions over one relation's columns. Whatever it prints may stand as an operand without further brackets. */
public final class ExprPrinter {
    private static final int LONGEST_CASE_LINE = 100;

    private final SqlDialect dialect;
    private final Map<Column, String> columns;
    private final Map<Column, String> parameters = new HashMap<>();

    public ExprPrinter(SqlDialect dialect, Map<Column, String> columns) {
        this.dialect = dialect;
        this.columns = columns;
    }

    public String print(Expr expr) {
        if (expr instanceof Column column) {
            return dialect.identifier(Objects.requireNonNull(
                    columns.getOrDefault(column, parameters.get(column)), () -> "no column " + column.hint()));
        } else if (expr instanceof Expr.Literal literal) {
            return dialect.literal(literal);
        } else if (expr instanceof Expr.Variable variable) {
            return dialect.variable(variable, this);
        } else if (expr instanceof Expr.Use routine) {
            return dialect.routine(routine, this);
        } else if (expr instanceof Expr.Cast cast) {
            return dialect.cast(cast, this);
        } else if (expr instanceof Expr.Lambda lambda) {
            return lambda(lambda.parameters(), () -> print(lambda.body()));
        } else if (expr instanceof Expr.Case choice) {
            return choice(choice);
        } else if (expr instanceof Expr.Call call && call.op() == Op.SHORTCUT && !dialect.hasShortcuts()) {
            return print(call.children().get(1));
        }
        return dialect.call((Expr.Call) expr, this);
    }

    /** A function whose parameters hide no column, and none of an enclosing function. */
    public String lambda(List<Column> own, Supplier<String> body) {
        NameAllocator free = new NameAllocator(columns.values());
        parameters.values().forEach(free::take);
        Map<Column, String> outer = new HashMap<>(parameters);
        own.forEach(parameter -> parameters.put(parameter, free.fresh(parameter.hint())));
        String sql = dialect.lambda(own.stream().map(this::print).toList(), body.get());
        parameters.clear();
        parameters.putAll(outer);
        return sql;
    }

    public boolean isInLambda() {
        return !parameters.isEmpty();
    }

    private String choice(Expr.Case choice) {
        List<String> arms = new ArrayList<>();
        for (Expr.When when : choice.whens()) {
            String condition = bare(asCondition(when.condition()));
            String value = bare(when.value());
            arms.add("WHEN " + condition + (condition.length() + value.length() > LONGEST_CASE_LINE ? "\n  " : " ")
                    + "THEN " + Quoting.indented(value));
        }
        if (!Exprs.isNone(choice.otherwise())) {
            arms.add("ELSE " + bare(choice.otherwise()));
        }
        return arms.stream().mapToInt(String::length).sum() > LONGEST_CASE_LINE
                ? Quoting.indented("CASE\n" + String.join("\n", arms)) + "\nEND"
                : "CASE " + String.join(" ", arms) + " END";
    }

    /** Where None counts as false anyway, a plain equality is shorter, and several times as quick. */
    private static Expr asCondition(Expr test) {
        if (test instanceof Expr.Call call && call.children().size() == 2) {
            Expr second = call.children().get(1);
            if (call.op() == Op.COALESCE && second.equals(Exprs.FALSE)) {
                return asCondition(call.children().get(0));
            } else if (call.op() == Op.SAME
                    && Exprs.constant(second, String.class).isPresent()) {
                return Op.EQUAL.over(call.children());
            }
        }
        return test;
    }

    /** Prints for a place that needs no outer brackets. */
    public String bare(Expr expr) {
        String sql = print(expr);
        return expr instanceof Expr.Call call && call.op() != Op.SHORTCUT && dialect.isBracketed(call)
                ? sql.substring(1, sql.length() - 1)
                : sql;
    }

    public String list(List<? extends Expr> exprs) {
        return exprs.stream().map(this::bare).collect(Collectors.joining(", "));
    }

    /** The ORDER BY clause with a space before it, or nothing. */
    public String orderBy(List<SortKey> keys) {
        return orderBy(keys, "");
    }

    public String orderBy(List<SortKey> keys, String qualifier) {
        return keys.isEmpty()
                ? ""
                : keys.stream()
                        .map(key -> dialect.sortKey(
                                        qualifier + print(key.column()),
                                        key.column().type()) + (key.descending() ? " DESC" : "") + " NULLS LAST")
                        .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    /** The OVER clause with a space before it, or for null nothing. */
    public String over(@Nullable List<Column> window, String order, AggregateCall.@Nullable Frame frame) {
        if (window == null) {
            return "";
        }
        String partition = window.isEmpty() ? "" : "PARTITION BY " + list(window);
        String rows = frame == null ? "" : " ROWS BETWEEN " + bound(frame.from()) + " AND " + bound(frame.to());
        return " OVER (" + (partition + order + rows).strip() + ")";
    }

    private static String bound(long offset) {
        if (offset == 0) {
            return "CURRENT ROW";
        } else if (offset == Long.MIN_VALUE) {
            return "UNBOUNDED PRECEDING";
        }
        return offset < 0 ? -offset + " PRECEDING" : offset + " FOLLOWING";
    }
}
