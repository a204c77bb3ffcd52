package dev.pintail.sql;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.SortKey;
import dev.pintail.plan.Type;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints expressions for DuckDB. Whatever it prints may stand as an operand without further brackets. */
final class ExprPrinter {
    private static final Pattern OPERAND = Pattern.compile("\\$(?:(\\d)|\\*([^)\\]]+))");
    /** Where a bare number would be read as 32 bits, and so decide the type of the result. */
    private static final Set<Op> TYPED_BY_OPERANDS = EnumSet.of(
            Op.ADD,
            Op.SUBTRACT,
            Op.MULTIPLY,
            Op.NEGATE,
            Op.ABS,
            Op.QUOTIENT,
            Op.REMAINDER,
            Op.COALESCE,
            Op.NULL_IF,
            Op.LEAST,
            Op.GREATEST);

    private final Names names;

    ExprPrinter(Names names) {
        this.names = names;
    }

    String print(Expr expr) {
        if (expr instanceof Column column) {
            return names.of(column);
        } else if (expr instanceof Expr.Literal literal) {
            return literal(literal);
        } else if (expr instanceof Expr.Cast cast) {
            return "try_cast(" + bare(cast.value()) + " AS " + DuckDbOps.type(cast.type()) + ")";
        } else if (expr instanceof Expr.Lambda lambda) {
            return "lambda " + list(lambda.parameters()) + ": " + print(lambda.body());
        } else if (expr instanceof Expr.Case choice) {
            StringBuilder sql = new StringBuilder("CASE");
            for (Expr.When when : choice.whens()) {
                sql.append(" WHEN ")
                        .append(bare(when.condition()))
                        .append(" THEN ")
                        .append(bare(when.value()));
            }
            return sql + (Exprs.isNone(choice.otherwise()) ? "" : " ELSE " + bare(choice.otherwise())) + " END";
        }
        return call((Expr.Call) expr);
    }

    /** Prints for a place that needs no outer brackets. */
    String bare(Expr expr) {
        String sql = print(expr);
        boolean bracketed = expr instanceof Expr.Call call
                && DuckDbOps.template(call.op(), call.type()).startsWith("(");
        return bracketed ? sql.substring(1, sql.length() - 1) : sql;
    }

    String list(List<? extends Expr> exprs) {
        return exprs.stream().map(this::bare).collect(Collectors.joining(", "));
    }

    /** The ORDER BY clause with a space before it, or nothing. */
    String orderBy(List<SortKey> keys) {
        return orderBy(keys, "");
    }

    String orderBy(List<SortKey> keys, String qualifier) {
        return keys.isEmpty()
                ? ""
                : keys.stream()
                        .map(key -> qualifier + print(key.column()) + (key.descending() ? " DESC" : "") + " NULLS LAST")
                        .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    /** @param window the keys of its window, or null for a measure of a group */
    String measure(Measure measure, @Nullable List<Column> window) {
        Measure.Frame frame = measure.frame();
        boolean numbering = measure.fold() == Measure.Fold.ROW_NUMBER;
        boolean windowOrdered = numbering || frame != null;
        String arguments = measure.arguments().isEmpty() && !numbering ? "*" : list(measure.arguments());
        String sql = frame != null && (measure.fold() == Measure.Fold.FIRST || measure.fold() == Measure.Fold.LAST)
                ? (measure.fold() == Measure.Fold.FIRST ? "first" : "last") + "_value(" + arguments + " IGNORE NULLS)"
                : DuckDbOps.fold(measure.fold()) + arguments + (windowOrdered ? "" : orderBy(measure.order())) + ")";
        if (!measure.filter().equals(Exprs.TRUE)) {
            sql += " FILTER (WHERE " + bare(measure.filter()) + ")";
        }
        if (window != null) {
            String partition = window.isEmpty() ? "" : "PARTITION BY " + list(window);
            String rows = frame == null ? "" : " ROWS BETWEEN " + bound(frame.from()) + " AND " + bound(frame.to());
            sql += " OVER (" + (partition + (windowOrdered ? orderBy(measure.order()) : "") + rows).strip() + ")";
        }
        boolean wholeSum = measure.fold() == Measure.Fold.SUM
                && measure.arguments().get(0).type().is(Type.Kind.INTEGER);
        return wholeSum ? "(" + sql + ")::" + DuckDbOps.type(measure.column().type()) : sql;
    }

    private static String bound(long offset) {
        return offset == 0
                ? "CURRENT ROW"
                : offset == Long.MIN_VALUE
                        ? "UNBOUNDED PRECEDING"
                        : offset < 0 ? -offset + " PRECEDING" : offset + " FOLLOWING";
    }

    private String call(Expr.Call call) {
        List<String> operands = call.children().stream()
                .map(operand -> TYPED_BY_OPERANDS.contains(call.op())
                        ? print(operand)
                        : Exprs.constant(operand, Long.class)
                                .filter(n -> n != Long.MIN_VALUE)
                                .map(String::valueOf)
                                .orElseGet(() -> print(operand)))
                .toList();
        return OPERAND.matcher(DuckDbOps.template(call.op(), call.type()))
                .replaceAll(place -> Matcher.quoteReplacement(
                        place.group(1) != null
                                ? operands.get(Integer.parseInt(place.group(1)) - 1)
                                : String.join(place.group(2), operands)));
    }

    private static String literal(Expr.Literal literal) {
        Object value = literal.value();
        String cast = "::" + DuckDbOps.type(literal.type());
        if (value == null) {
            return "NULL" + cast;
        }
        return switch (literal.type().kind()) {
            case TEXT -> Quoting.text(value.toString());
            case BOOLEAN -> value.toString();
            case INTEGER -> ((Long) value < 0 ? "(" + value + ")" : value) + cast;
            case DECIMAL -> Quoting.text(((BigDecimal) value).toPlainString()) + cast;
            case TIMESTAMP -> Quoting.text(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value)) + cast;
            default -> Quoting.text(value.toString()) + cast;
        };
    }
}
