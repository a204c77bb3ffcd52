package dev.pintail.sql.duckdb;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.SqlTemplates;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DuckDB's SQL, in forms that are valid on 1.5 and 2.0. */
public class DuckDbDialect implements SqlDialect {
    public static final SqlDialect PLAIN = new DuckDbDialect();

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

    @Override
    public String identifier(String name) {
        return Quoting.identifier(name);
    }

    @Override
    public String literal(Expr.Literal literal) {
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

    @Override
    public String call(Expr.Call call, ExprPrinter exprs) {
        if (call.op() == Op.SLICE && call.type().is(Type.Kind.TEXT)) {
            long from = Exprs.constant(call.children().get(1), Long.class).orElse(0L);
            long to = Exprs.constant(call.children().get(2), Long.class).orElse(-2L);
            if (from > 0 && to >= -1) {
                // Twice as fast as the general form.
                return "substr(" + exprs.bare(call.children().get(0)) + ", " + from
                        + (to < 0 ? "" : ", " + Math.max(0, to - from + 1)) + ")";
            }
        }
        List<String> operands = new ArrayList<>();
        for (Expr operand : call.children()) {
            long number = Exprs.constant(operand, Long.class).orElse(Long.MIN_VALUE);
            boolean bare = number != Long.MIN_VALUE && !TYPED_BY_OPERANDS.contains(call.op());
            operands.add(bare ? String.valueOf(number) : operand(call, operand, exprs));
        }
        return SqlTemplates.fill(DuckDbOps.template(call), operands);
    }

    String operand(Expr.Call call, Expr operand, ExprPrinter exprs) {
        return exprs.print(operand);
    }

    @Override
    public boolean isBracketed(Expr.Call call) {
        return DuckDbOps.template(call).startsWith("(");
    }

    @Override
    public String cast(Expr.Cast cast, ExprPrinter exprs) {
        return "try_cast(" + exprs.bare(cast.value()) + " AS " + DuckDbOps.type(cast.type()) + ")";
    }

    @Override
    public String lambda(List<String> parameters, String body) {
        return "lambda " + String.join(", ", parameters) + ": " + body;
    }

    @Override
    public String measure(AggregateCall measure, @Nullable List<Column> window, ExprPrinter exprs) {
        AggregateCall.Frame frame = measure.frame();
        boolean numbering = measure.function().numbersRows();
        boolean windowOrdered = numbering || frame != null;
        String order = exprs.orderBy(measure.order());
        String arguments = measure.arguments().isEmpty() && !numbering ? "*" : exprs.list(measure.arguments());
        if (frame != null
                && measure.arguments().isEmpty()
                && !numbering
                && !measure.filter().equals(Exprs.TRUE)) {
            // With FILTER, DuckDB would count each row's frame anew.
            return "count(" + exprs.bare(Exprs.when(measure.filter(), true)) + ")" + exprs.over(window, order, frame);
        }
        boolean first = measure.function() == AggregateCall.AggregateFunction.FIRST;
        String sql = frame != null && (first || measure.function() == AggregateCall.AggregateFunction.LAST)
                ? (first ? "first" : "last") + "_value(" + arguments + " IGNORE NULLS)"
                : DuckDbOps.aggregate(measure.function()) + arguments + (windowOrdered ? "" : order) + ")";
        if (!measure.filter().equals(Exprs.TRUE)) {
            sql += " FILTER (WHERE " + exprs.bare(measure.filter()) + ")";
        }
        sql += exprs.over(window, windowOrdered ? order : "", frame);
        boolean wholeSum = measure.function() == AggregateCall.AggregateFunction.SUM
                && measure.arguments().get(0).type().is(Type.Kind.INTEGER);
        return wholeSum ? "(" + sql + ")::" + DuckDbOps.type(measure.column().type()) : sql;
    }

    @Override
    public String except() {
        return "EXCLUDE";
    }

    @Override
    public String passed() {
        return "true";
    }

    @Override
    public String failure(String message) {
        return "error(" + message + ")";
    }

    @Override
    public Unnesting unnest(List<Expr> values, ExprPrinter exprs, String alias) {
        List<String> lists = values.stream().map(exprs::bare).toList();
        return new Unnesting(
                lists.stream().map(list -> "unnest(" + list + ")").toList(),
                "generate_subscripts(" + lists.get(0) + ", 1)",
                "");
    }

    @Override
    public boolean hasAsOfJoin() {
        return true;
    }

    @Override
    public String singleRow() {
        return "range(1)";
    }

    @Override
    public Optional<String> rowIndex() {
        return Optional.of(DuckDbSql.ROW_INDEX);
    }

    @Override
    public PrintedRelation userSql(Rel.Sql sql, List<PrintedRelation> inputs, NameAllocator relations) {
        return UserSql.relation(sql, inputs, relations);
    }
}
