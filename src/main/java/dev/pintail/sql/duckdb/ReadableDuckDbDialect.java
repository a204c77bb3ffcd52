package dev.pintail.sql.duckdb;

import dev.pintail.diagnostic.Resources;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.Macros;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.ScriptLayout;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** DuckDB's SQL for people: routines are macros, and every character can be seen. */
class ReadableDuckDbDialect extends DuckDbDialect {

    /** Those of DuckDB 1.5 and 2.0. */
    static final Set<String> KEYWORDS =
            Set.of(Resources.text(ReadableDuckDbDialect.class, "keywords.txt").split("\\s+"));

    private static final Set<Op> TESTS =
            EnumSet.of(Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.AT_MOST, Op.IS_NULL, Op.IS_NOT_NULL, Op.NOT);

    final Macros macros;

    /** @param creating the words that start a macro's definition */
    ReadableDuckDbDialect(String creating) {
        this.macros = new Macros(
                this,
                (name, parameters, result) -> parameters.stream()
                        .map(parameter -> identifier(parameter.hint()))
                        .collect(Collectors.joining(", ", creating + " " + name + "(", ") AS")));
    }

    /** The finished SQL, as people would write it. */
    static String laidOut(String sql) {
        return ScriptLayout.of(sql, KEYWORDS);
    }

    /** Without the brackets that no reader needs. */
    @Override
    String operand(Expr.Call call, Expr operand, ExprPrinter exprs) {
        boolean isTest = operand instanceof Expr.Call inner && (TESTS.contains(inner.op()) || inner.op() == call.op());
        boolean connects = call.op() == Op.AND || call.op() == Op.OR;
        return (connects && isTest) || call.op() == Op.COALESCE || call.op() == Op.LIST
                ? exprs.bare(operand)
                : exprs.print(operand);
    }

    @Override
    public String literal(Expr.Literal literal) {
        return literal.type().is(Type.Kind.TEXT) && literal.value() instanceof String text
                ? Quoting.visibleText(text)
                : super.literal(literal);
    }

    @Override
    public String call(Expr.Call call, ExprPrinter exprs) {
        List<Expr> operands = new ArrayList<>(call.children());
        if (call.op() == Op.NOT && operands.get(0) instanceof Expr.Call test && test.op() == Op.EQUAL) {
            return exprs.print(Op.NOT_EQUAL.over(test.children()));
        } else if (call.op() == Op.NOT && operands.get(0) instanceof Expr.Call test && test.op() == Op.IS_NULL) {
            return exprs.print(Op.IS_NOT_NULL.over(test.children()));
        }
        if (call.op().name().startsWith("REGEX_")) {
            Exprs.constant(operands.get(1), String.class)
                    .ifPresent(pattern -> operands.set(1, Exprs.expr(Quoting.visiblePattern(pattern))));
        }
        boolean typedByItems = call.op() == Op.LIST
                && !operands.isEmpty()
                && call.type().item().is(Type.Kind.INTEGER)
                && operands.stream()
                        .allMatch(
                                item -> !item.columns().isEmpty() && item.type().is(Type.Kind.INTEGER));
        return typedByItems
                ? "[" + exprs.list(operands) + "]"
                : super.call(new Expr.Call(call.op(), operands, call.type()), exprs);
    }

    @Override
    public String routine(Expr.Use use, ExprPrinter exprs) {
        return macros.call(use, exprs);
    }

    /** DuckDB takes no measure within try or a lambda, nor within a macro that has one. */
    @Override
    public boolean takesMeasures(String code) {
        return !code.contains("try(")
                && !code.contains("lambda ")
                && macros.calledIn(code).allMatch(this::takesMeasures);
    }
}
