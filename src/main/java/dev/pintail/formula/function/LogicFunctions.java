package dev.pintail.formula.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.formula.FormulaNode;
import dev.pintail.formula.value.Attempt;
import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.ComparisonOperators;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.formula.value.Operand;
import dev.pintail.formula.value.Scalar;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.ArrayList;
import java.util.List;

/** Conditions, and the handling of errors. */
final class LogicFunctions {
    static final List<FormulaFunction> ALL = List.of(
            new FormulaFunction(
                    "IF(test, if_true, [if_false])",
                    "One value if the test holds, and another if it does not.",
                    "IF(7>5,\"high\",\"low\")",
                    "\"high\"",
                    call -> call.context()
                            .choose(
                                    call.truth(0),
                                    () -> result(call, 1),
                                    () -> call.size() > 2
                                            ? result(call, 2)
                                            : call.context().computed(Exprs.FALSE))),
            new FormulaFunction(
                    "IFS(test1, value1, ...)",
                    "The value after the first test that holds. End with TRUE and a value for all other rows.",
                    "IFS(7>9,\"A\",7>5,\"B\",TRUE,\"C\")",
                    "\"B\"",
                    LogicFunctions::firstThatHolds),
            new FormulaFunction(
                    "SWITCH(value, case1, result1, ..., [default])",
                    "The result after the first case that equals the value.",
                    "SWITCH(\"de\",\"DE\",\"Germany\",\"FR\",\"France\",\"other\")",
                    "\"Germany\"",
                    LogicFunctions::firstThatEquals),
            new FormulaFunction(
                    "CHOOSE(place, value, ...)",
                    "The value at that place in the list.",
                    "CHOOSE(2,\"gold\",\"silver\")",
                    "\"silver\"",
                    call -> {
                        Expr place = call.whole(0);
                        return call.first(
                                call.size() - 1,
                                i -> Op.EQUAL.of(place, i + 1),
                                i -> result(call, i + 1),
                                () -> call.error(FormulaError.VALUE, "has no value at that place"));
                    }),
            FormulaFunction.of(
                    "AND(*test, ...)",
                    "TRUE if all the tests hold.",
                    "AND(7>5,7<6)",
                    "FALSE",
                    call -> connect(call, true)),
            FormulaFunction.of(
                    "OR(*test, ...)",
                    "TRUE if any of the tests holds.",
                    "OR(\"FR\"={\"DE\",\"FR\"})",
                    "TRUE",
                    call -> connect(call, false)),
            FormulaFunction.of(
                    "XOR(*test, ...)",
                    "TRUE if an odd number of the tests hold.",
                    "XOR(7>5,7>6)",
                    "FALSE",
                    call -> call.itemsFrom(0).stream()
                            .map(item -> truth(call, item))
                            .reduce((a, b) -> Op.NOT_EQUAL.of(a, b))
                            .orElseThrow()),
            FormulaFunction.of(
                    "NOT(test)",
                    "TRUE if the test does not hold.",
                    "NOT(7>5)",
                    "FALSE",
                    call -> Exprs.not(call.truth(0))),
            new FormulaFunction(
                    "IFERROR(value, if_error)",
                    "The value, or another where it is an error.",
                    "IFERROR(1/0,0)",
                    "0",
                    call -> {
                        Attempt<Operand> attempt = Attempt.of(call.block(), () -> call.value(0));
                        return call.context().choose(attempt.failed(), () -> result(call, 1), attempt::value);
                    }),
            new FormulaFunction(
                    "IFNA(value, if_na)",
                    "The value, or another where it is #N/A.",
                    "IFNA(MATCH(3,{1,2},0),\"new\")",
                    "\"new\"",
                    call -> {
                        Attempt<Operand> attempt = Attempt.of(call.block(), () -> call.value(0));
                        Expr missing = attempt.failedWith(FormulaError.NOT_AVAILABLE);
                        Operand value = attempt.unless(missing);
                        return call.context().choose(missing, () -> result(call, 1), () -> value);
                    }),
            new FormulaFunction(
                    "LET(*name1, *value1, ..., *result)",
                    "Gives names to values, for use in the result.",
                    "LET(net,100,net*1.19)",
                    "119",
                    call -> let(call, 0)),
            FormulaFunction.of("TRUE()", "The logical value TRUE.", "TRUE()", "TRUE", call -> Exprs.TRUE),
            FormulaFunction.of("FALSE()", "The logical value FALSE.", "FALSE()", "FALSE", call -> Exprs.FALSE));

    private LogicFunctions() {}

    /** An argument that is left empty gives 0. */
    private static Operand result(CallArguments call, int index) {
        return call.has(index) ? call.value(index) : call.context().computed(Exprs.expr(0));
    }

    private static Operand firstThatHolds(CallArguments call) {
        if (call.size() % 2 == 1) {
            throw Diagnostic.invalid("The last test of IFS has no value after it.")
                    .withHint("For all other rows, end with TRUE and a value.")
                    .at(call.argument(call.size() - 1).span())
                    .error();
        }
        return call.first(
                call.size() / 2,
                i -> call.truth(2 * i),
                i -> result(call, 2 * i + 1),
                () -> call.error(FormulaError.NOT_AVAILABLE, "has no test that holds"));
    }

    private static Operand firstThatEquals(CallArguments call) {
        Operand value = call.value(0);
        return call.first(
                (call.size() - 1) / 2,
                i -> call.compiler()
                        .converted(
                                call.argument(2 * i + 1),
                                other -> ComparisonOperators.of(call.context(), "=", value, other)),
                i -> result(call, 2 * i + 2),
                () -> call.size() % 2 == 0
                        ? result(call, call.size() - 1)
                        : call.error(FormulaError.NOT_AVAILABLE, "has no case for the value"));
    }

    private static Expr truth(CallArguments call, FormulaNode item) {
        return call.compiler().converted(item, value -> Coercions.truth(call.context(), value));
    }

    /** Blank cells do not count. Nor does a test on a blank date, if the other tests decide. */
    private static Expr connect(CallArguments call, boolean all) {
        List<Expr> decisive = new ArrayList<>();
        List<Expr> blanks = new ArrayList<>();
        List<Expr> undecided = new ArrayList<>();
        for (FormulaNode item : call.itemsFrom(0)) {
            Attempt<Expr> attempt = Attempt.of(
                    call.block(),
                    () -> call.compiler().converted(item, value -> {
                        Expr blank = item instanceof FormulaNode.Omitted
                                ? Exprs.FALSE
                                : call.context().map(value, Scalar::isBlank);
                        blanks.add(blank);
                        Expr truth = Coercions.truth(call.context(), value);
                        return all ? Exprs.and(Exprs.not(blank), Exprs.not(truth)) : truth;
                    }));
            Expr open = attempt.hasNoValue();
            undecided.add(open);
            decisive.add(Exprs.and(Exprs.not(open), attempt.unlessNoValue(open)));
        }
        Expr decided = call.let(Exprs.or(decisive));
        call.context().leaveBlank(Exprs.and(Exprs.or(undecided), Exprs.not(decided)));
        call.fail(Exprs.and(blanks), FormulaError.VALUE, "has only blank cells");
        return all ? Exprs.not(decided) : decided;
    }

    private static Operand let(CallArguments call, int index) {
        if (index == call.size() - 1) {
            return call.value(index);
        } else if (index + 2 >= call.size() || !(call.argument(index) instanceof FormulaNode.Name name)) {
            throw Diagnostic.invalid("LET takes pairs of a name and a value, and then the result.")
                    .at(call.argument(index).span())
                    .error();
        } else {
            return call.compiler().withVariable(name.name(), call.argument(index + 1), () -> let(call, index + 2));
        }
    }
}
