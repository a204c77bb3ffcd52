package dev.pintail.formula.value;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.math.BigDecimal;

/** A formula's operators, on values of any kind. */
public final class Operators {
    private static final Expr HUNDREDTH = Exprs.expr(new BigDecimal("0.01"));

    private Operators() {}

    public static Operand unary(FormulaContext context, String operator, Operand operand) {
        return switch (operator) {
            case "-" ->
                context.computed(NumberOperators.subtract(context, Exprs.expr(0), Coercions.number(context, operand)));
            case "%" ->
                context.computed(NumberOperators.multiply(context, Coercions.number(context, operand), HUNDREDTH));
            default -> operand;
        };
    }

    public static Operand binary(FormulaContext context, String operator, Operand left, Operand right) {
        return switch (operator) {
            case "+", "-" ->
                context.each(
                        left,
                        a -> context.each(right, b -> context.computed(sum(context, operator.equals("+"), a, b))));
            case "*" ->
                context.computed(NumberOperators.multiply(
                        context, Coercions.number(context, left), Coercions.number(context, right)));
            case "/" ->
                context.computed(
                        NumberOperators.divide(context, Coercions.real(context, left), Coercions.real(context, right)));
            case "^" ->
                context.computed(NumberOperators.power(
                        context, Coercions.number(context, left), Coercions.number(context, right)));
            case "&" -> context.computed(Exprs.concat(Coercions.text(context, left), Coercions.text(context, right)));
            default -> context.computed(ComparisonOperators.of(context, operator, left, right));
        };
    }

    /** A date plus or minus a number is a date, and the difference of two dates is a number of days. */
    private static Expr sum(FormulaContext context, boolean adds, Scalar a, Scalar b) {
        if (a.is(Scalar.Kind.DATE) && !adds && (b.is(Scalar.Kind.DATE) || isDateText(b))) {
            return Serials.between(Coercions.time(context, b), Coercions.time(context, a));
        } else if (b.is(Scalar.Kind.DATE) && !adds && a.is(Scalar.Kind.TEXT)) {
            return Serials.between(Coercions.time(context, b), Coercions.time(context, a));
        } else if (b.is(Scalar.Kind.DATE) && adds && !a.is(Scalar.Kind.DATE)) {
            return sum(context, true, b, a);
        }
        boolean shiftsDate = a.is(Scalar.Kind.DATE) && !b.is(Scalar.Kind.DATE);
        Expr x = context.let(shiftsDate ? Coercions.time(context, a) : Coercions.number(context, a, true));
        Expr y = context.let(Coercions.number(context, b, !shiftsDate));
        if (shiftsDate) {
            return Serials.plus(context, x, adds ? y : NumberOperators.subtract(context, Exprs.expr(0), y));
        }
        return adds ? NumberOperators.add(context, x, y) : NumberOperators.subtract(context, x, y);
    }

    /** Whether text that is taken from a date is most likely another date. */
    private static boolean isDateText(Scalar scalar) {
        return scalar.is(Scalar.Kind.TEXT)
                && (scalar.cell() != null
                        || Exprs.constant(scalar.expr(), String.class)
                                .filter(text -> !text.matches("[0-9.:]+"))
                                .isPresent());
    }
}
