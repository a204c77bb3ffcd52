package dev.pintail.formula.function;

import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.ComparisonOperators;
import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.formula.value.Operand;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Finding text within text, and replacing or splitting there. */
final class SearchFunctions {
    private static final String AROUND = "(text, *delimiter, [instance], [ignore_case], [match_end], [if_not_found])";

    static final List<FormulaFunction> ALL = List.of(
            FormulaFunction.of(
                    "FIND(wanted, text, [start])",
                    "The place where a text first stands in another. Case matters.",
                    "FIND(\"_\",\"Brand_DE\")",
                    "6",
                    call -> find(call, (text, wanted) -> Op.POSITION.of(text, wanted))),
            FormulaFunction.of(
                    "SEARCH(wanted, text, [start])",
                    "Like FIND, but in any case, and with the wildcards * and ?.",
                    "SEARCH(\"d?\",\"Brand_DE\")",
                    "5",
                    call -> find(call, (text, wanted) -> Wildcards.position(call.context(), text, wanted))),
            FormulaFunction.of(
                    "SUBSTITUTE(text, old, new, [instance])",
                    "With new text in place of the old, everywhere or only the nth time.",
                    "SUBSTITUTE(\"a-b-c\",\"-\",\" \",2)",
                    "\"a-b c\"",
                    SearchFunctions::substitute),
            new FormulaFunction(
                    "TEXTBEFORE" + AROUND,
                    "The text before a delimiter. A negative instance counts from the end.",
                    "TEXTBEFORE(\"jo@example.com\",\"@\")",
                    "\"jo\"",
                    call -> beside(call, true)),
            new FormulaFunction(
                    "TEXTAFTER" + AROUND,
                    "The text after a delimiter. A negative instance counts from the end.",
                    "TEXTAFTER(\"a/b/c\",\"/\",-1)",
                    "\"c\"",
                    call -> beside(call, false)),
            FormulaFunction.of(
                    "TEXTSPLIT(text, *delimiter, [*row_delimiter], [skip_empty])",
                    "The parts between the delimiters, as a list for INDEX, COUNTA or TEXTJOIN.",
                    "INDEX(TEXTSPLIT(\"a/b/c\",\"/\"),2)",
                    "\"b\"",
                    SearchFunctions::split));

    private SearchFunctions() {}

    private static Expr find(CallArguments call, BinaryOperator<Expr> position) {
        Expr wanted = call.text(0);
        Expr text = call.text(1);
        Expr start = call.atLeast(2, 1, 1);
        boolean fromStart = start.equals(Exprs.expr(1));
        Expr place = call.let(position.apply(fromStart ? text : call.let(Op.SLICE.of(text, start, -1)), wanted));
        Expr beyond = fromStart ? Exprs.FALSE : Op.LESS.of(Op.ADD.of(Op.LENGTH.of(text), 1), start);
        call.fail(Exprs.or(Op.EQUAL.of(place, 0), beyond), FormulaError.VALUE, "did not find the text");
        return fromStart ? place : Op.ADD.of(place, Op.SUBTRACT.of(start, 1));
    }

    /** Where a text that is not empty stands for the nth time, or 0. A negative n counts from the end. */
    private static Expr nthPlace(CallArguments call, Expr text, Expr wanted, Expr n) {
        if (n.equals(Exprs.expr(1))) {
            return call.let(Op.POSITION.of(text, wanted));
        }
        Expr parts = call.let(Op.SPLIT.of(text, wanted));
        Expr count = call.let(Op.LENGTH.of(parts));
        Expr index = call.let(Exprs.when(Op.LESS.of(n, 0), Op.ADD.of(count, n), n));
        Expr between =
                Op.LENGTH.of(Op.LIST_JOIN.of(Op.SLICE.of(parts, 1, Op.LEAST.of(Op.GREATEST.of(index, 0), count)), ""));
        Expr place = Op.ADD.of(Op.ADD.of(between, 1), Op.MULTIPLY.of(Op.SUBTRACT.of(index, 1), Op.LENGTH.of(wanted)));
        return call.let(Exprs.when(Exprs.and(Op.LESS.of(0, index), Op.LESS.of(index, count)), place, 0));
    }

    private static Expr isEmpty(Expr text) {
        return Exprs.constant(text, String.class)
                .map(known -> Exprs.expr(known.isEmpty()))
                .orElseGet(() -> Op.EQUAL.of(text, ""));
    }

    private static Expr before(Expr text, Expr place) {
        return Op.SLICE.of(text, 1, Op.SUBTRACT.of(place, 1));
    }

    private static Expr after(Expr text, Expr place, Expr found) {
        return Op.SLICE.of(text, Op.ADD.of(place, Op.LENGTH.of(found)), -1);
    }

    private static Expr substitute(CallArguments call) {
        Expr text = call.text(0);
        Expr old = call.text(1);
        Expr wanted = call.text(2);
        if (call.size() < 4) {
            return Exprs.when(isEmpty(old), text, Op.REPLACE.of(text, old, wanted));
        }
        Expr place = nthPlace(call, text, old, call.atLeast(3, 1, 1));
        return Exprs.when(
                Exprs.or(isEmpty(old), Op.EQUAL.of(place, 0)),
                text,
                Exprs.concat(before(text, place), wanted, after(text, place, old)));
    }

    private static List<Expr> delimiters(CallArguments call, int index) {
        return call.has(index)
                ? call.items(index).stream()
                        .map(item -> call.compiler().converted(item, value -> Coercions.text(call.context(), value)))
                        .toList()
                : List.of();
    }

    /** The text with the first delimiter in place of the others. */
    private static Expr withOneDelimiter(CallArguments call, Expr text, List<Expr> delimiters) {
        return call.let(delimiters.stream()
                .skip(1)
                .reduce(text, (soFar, other) -> Op.REPLACE.of(soFar, other, delimiters.get(0))));
    }

    private static Operand beside(CallArguments call, boolean before) {
        FormulaContext context = call.context();
        Expr text = call.text(0);
        List<Expr> given = call.has(1) ? delimiters(call, 1) : List.of(Exprs.expr(""));
        if (given.size() > 1
                && given.stream()
                                .map(each ->
                                        call.constant(1, each, String.class).length())
                                .distinct()
                                .count()
                        > 1) {
            throw call.refusal(
                    1, "must list texts of one length", "Use REGEXEXTRACT for delimiters of several lengths.");
        }
        Expr n = call.whole(2, 1);
        Expr ignoresCase = call.truth(3, false);
        Expr matchesEnd = call.truth(4, false);
        UnaryOperator<Expr> searched =
                each -> call.let(Exprs.when(ignoresCase, ComparisonOperators.folded(each), each));
        List<Expr> delimiters = given.stream().map(searched).toList();
        Expr delimiter = delimiters.get(0);
        Expr within = withOneDelimiter(call, searched.apply(text), delimiters);
        Expr fromEnd = call.let(Exprs.constant(n, Long.class)
                .map(known -> Exprs.expr(known < 0))
                .orElseGet(() -> Op.LESS.of(n, 0)));
        if (call.has(2)) {
            Expr impossible = Exprs.and(Op.NOT_EQUAL.of(text, ""), Op.LESS.of(Op.LENGTH.of(text), Op.ABS.of(n)));
            call.fail(
                    Exprs.or(Op.EQUAL.of(n, 0), impossible),
                    FormulaError.VALUE,
                    "got an instance that the text cannot have");
        }
        Expr place = nthPlace(call, within, delimiter, n);
        Expr found = call.let(Exprs.and(Exprs.not(isEmpty(delimiter)), Op.LESS.of(0, place)));
        // An empty delimiter stands at the near end, and with match_end the far end counts as one more.
        Expr atFarEnd = Exprs.and(matchesEnd, Op.EQUAL.of(Op.ABS.of(n), Op.LENGTH.of(Op.SPLIT.of(within, delimiter))));
        Expr atEnd = Exprs.when(isEmpty(delimiter), fromEnd, Exprs.not(fromEnd));
        Expr edge = Exprs.when(before ? atEnd : Exprs.not(atEnd), text, "");
        return context.choose(
                Exprs.or(found, isEmpty(delimiter), atFarEnd),
                () -> context.computed(
                        Exprs.when(found, before ? before(text, place) : after(text, place, delimiter), edge)),
                () -> call.has(5)
                        ? call.value(5)
                        : call.error(FormulaError.NOT_AVAILABLE, "did not find the delimiter"));
    }

    private static Expr split(CallArguments call) {
        if (call.has(1) == call.has(2)) {
            throw call.refusal(1, "or row_delimiter must be given, but not both", null);
        }
        List<Expr> delimiters = delimiters(call, call.has(1) ? 1 : 2);
        call.fail(
                Exprs.or(delimiters.stream().map(SearchFunctions::isEmpty).toList()),
                FormulaError.VALUE,
                "got an empty delimiter");
        Expr parts = call.let(Op.SPLIT.of(withOneDelimiter(call, call.text(0), delimiters), delimiters.get(0)));
        return Exprs.when(
                call.truth(3, false),
                Op.LIST_FILTER.of(parts, Exprs.lambda(parts, part -> Op.NOT_EQUAL.of(part, ""))),
                parts);
    }
}
