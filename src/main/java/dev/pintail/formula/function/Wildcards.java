package dev.pintail.formula.function;

import dev.pintail.formula.value.ComparisonOperators;
import dev.pintail.formula.value.FormulaContext;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.function.BinaryOperator;

/** Excel's wildcards: * stands for any characters and ? for one, unless a ~ stands before them. Case does not matter. */
final class Wildcards {
    private Wildcards() {}

    private static Expr occurIn(Expr pattern) {
        return Exprs.constant(pattern, String.class)
                .map(known -> Exprs.expr(known.matches("(?s).*[*?~].*")))
                .orElseGet(() -> Op.REGEX_SEARCH.of(pattern, "[*?~]"));
    }

    /** Where the pattern first matches in a named text, or 0. */
    static Expr position(FormulaContext context, Expr text, Expr pattern) {
        return either(context, text, pattern, (within, wanted) -> Op.POSITION.of(within, wanted), (within, regex) -> {
            Expr before = Op.ITEM.of(Op.REGEX_ALL.of(within, Exprs.concat("(?s)^(.*?)", regex), 1), 1);
            return Exprs.coalesce(Op.ADD.of(Op.LENGTH.of(before), 1), 0);
        });
    }

    static Expr matchesWhole(FormulaContext context, Expr text, Expr pattern) {
        return either(
                context,
                text,
                pattern,
                (whole, wanted) -> Op.EQUAL.of(whole, wanted),
                (whole, regex) -> Op.REGEX_FULL_MATCH.of(whole, Exprs.concat("(?s)", regex)));
    }

    private static Expr either(
            FormulaContext context, Expr text, Expr pattern, BinaryOperator<Expr> plain, BinaryOperator<Expr> byRegex) {
        Expr within = ComparisonOperators.hasNoCase(pattern) ? text : context.let(ComparisonOperators.folded(text));
        Expr wanted = context.let(ComparisonOperators.folded(pattern));
        return Exprs.when(occurIn(wanted), byRegex.apply(within, regex(wanted)), plain.apply(within, wanted));
    }

    private static Expr regex(Expr pattern) {
        Expr regex = pattern;
        for (String sign : "\\.+^$|(){}[]".split("", -1)) {
            regex = sign.isEmpty() ? regex : replace(regex, sign, "\\" + sign);
        }
        regex = replace(replace(replace(regex, "~~", "\\x7e"), "~*", "\\x2a"), "~?", "\\x3f");
        return replace(replace(regex, "?", "."), "*", ".*?");
    }

    private static Expr replace(Expr text, String old, String wanted) {
        return Exprs.constant(text, String.class)
                .map(known -> Exprs.expr(known.replace(old, wanted)))
                .orElseGet(() -> Op.REPLACE.of(text, old, wanted));
    }
}
