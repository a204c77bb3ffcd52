package dev.pintail.formula.function;

import dev.pintail.formula.FormulaNode;
import dev.pintail.formula.value.ComparisonOperators;
import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.NumberParsing;
import dev.pintail.formula.value.Operand;
import dev.pintail.formula.value.Scalar;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The criteria of COUNTIF and its like, such as ">5" or "*brand*". */
final class Criteria {
    private static final Pattern CRITERION = Pattern.compile("(?s)(<=|>=|<>|[<>=])?(.*)");

    private Criteria() {}

    /** Whether each of the items meets the criterion, which is the call's second argument. */
    static List<Expr> met(CallArguments call, List<FormulaNode> items) {
        FormulaContext context = call.context();

        Operand given = call.value(1);
        String operator = "=";
        Operand wanted = given;
        if (given.only()
                .filter(each -> each.cell() == null && each.is(Scalar.Kind.TEXT))
                .isPresent()) {
            // As in ">"&[Limit], the operator may stand before a text that differs from row to row.
            Expr text = given.only().orElseThrow().expr();
            FormulaNode start = call.argument(1);
            while (!(text instanceof Expr.Literal)
                    && start instanceof FormulaNode.Binary joined
                    && joined.operator().equals("&")) {
                start = joined.left();
            }
            String known = Exprs.constant(text, String.class)
                    .orElse(
                            start instanceof FormulaNode.Constant first
                                    ? first.value().toString()
                                    : "");
            Matcher parts = CRITERION.matcher(known);
            operator = parts.matches() && parts.group(1) != null ? parts.group(1) : "=";
            int length = parts.group(1) == null ? 0 : operator.length();
            wanted = criterionValue(
                    context,
                    text instanceof Expr.Literal
                            ? Exprs.expr(known.substring(length))
                            : call.let(Op.SLICE.of(text, length + 1, -1)));
        }
        String test = operator.equals("<>") ? "=" : operator;
        boolean negated = operator.equals("<>");
        Operand criterion = wanted;
        return items.stream()
                .map(item -> {
                    Expr meets = call.compiler()
                            .converted(
                                    item,
                                    value -> context.map(
                                            value, a -> context.map(criterion, b -> meets(context, test, a, b))));
                    return negated ? Exprs.not(meets) : meets;
                })
                .toList();
    }

    /** A number if the text spells one. */
    private static Operand criterionValue(FormulaContext context, Expr text) {
        if (Exprs.constant(text, String.class)
                .filter(known -> !known.matches(".*[0-9].*"))
                .isPresent()) {
            return context.computed(text);
        }
        Expr number = context.let(NumberParsing.real(context, text));
        return context.choose(Exprs.notNull(number), () -> context.computed(number), () -> context.computed(text));
    }

    private static Expr meets(FormulaContext context, String operator, Scalar value, Scalar wanted) {
        boolean wantsText = wanted.is(Scalar.Kind.TEXT);
        if (wantsText && operator.equals("=")) {
            Expr pattern = context.let(wanted.orElse(""));
            Expr text = value.is(Scalar.Kind.TEXT)
                    ? Wildcards.matchesWhole(context, context.let(value.orElse("")), pattern)
                    : Exprs.FALSE;
            return Exprs.when(value.isBlank(), Op.EQUAL.of(pattern, ""), text);
        } else if (value.is(Scalar.Kind.TEXT) && wanted.is(Scalar.Kind.NUMBER)) {
            Scalar number = new Scalar(context.let(NumberParsing.real(context, value.expr())), true, null);
            return meets(context, operator, number, wanted);
        }
        boolean sameKind = value.is(Scalar.Kind.TEXT) == wantsText
                && value.is(Scalar.Kind.BOOLEAN) == wanted.is(Scalar.Kind.BOOLEAN);
        return sameKind
                ? Exprs.and(
                        Exprs.not(value.isBlank()),
                        ComparisonOperators.ofAnyKinds(context, operator, Operand.of(value), Operand.of(wanted)))
                : Exprs.FALSE;
    }
}
