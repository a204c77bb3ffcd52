package dev.pintail.formula.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaText;
import dev.pintail.formula.value.Attempt;
import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.formula.value.Operand;
import dev.pintail.formula.value.Scalar;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tests of what kind a value is. */
final class InformationFunctions {
    static final List<FormulaFunction> ALL = List.of(
            FormulaFunction.of(
                    "ISBLANK(value)",
                    "TRUE for a cell that is empty.",
                    "ISBLANK(0)",
                    "FALSE",
                    call -> test(call, Scalar::isBlank)),
            FormulaFunction.of(
                    "ISNUMBER(value)",
                    "TRUE for a number or a date.",
                    "ISNUMBER(SEARCH(\"ad\",\"Radio\"))",
                    "TRUE",
                    call -> test(call, scalar -> {
                        warnOfTextColumn(call, scalar);
                        return isOf(scalar, Scalar.Kind.NUMBER, Scalar.Kind.DATE);
                    })),
            FormulaFunction.of(
                    "ISTEXT(value)", "TRUE for text.", "ISTEXT(\"7\")", "TRUE", InformationFunctions::isText),
            FormulaFunction.of(
                    "ISNONTEXT(value)",
                    "TRUE for anything but text.",
                    "ISNONTEXT(7)",
                    "TRUE",
                    call -> Exprs.not(isText(call))),
            FormulaFunction.of(
                    "ISLOGICAL(value)",
                    "TRUE for TRUE and for FALSE.",
                    "ISLOGICAL(1>2)",
                    "TRUE",
                    call -> test(call, scalar -> isOf(scalar, Scalar.Kind.BOOLEAN))),
            FormulaFunction.of(
                    "ISERROR(value)",
                    "TRUE for any error.",
                    "ISERROR(1/0)",
                    "TRUE",
                    call -> attempt(call).failed()),
            FormulaFunction.of("ISERR(value)", "TRUE for any error but #N/A.", "ISERR(NA())", "FALSE", call -> {
                Attempt<Operand> attempt = attempt(call);
                return Exprs.and(attempt.failed(), Exprs.not(attempt.failedWith(FormulaError.NOT_AVAILABLE)));
            }),
            FormulaFunction.of(
                    "ISNA(value)",
                    "TRUE for the error #N/A.",
                    "ISNA(MATCH(3,{1,2},0))",
                    "TRUE",
                    call -> attempt(call).failedWith(FormulaError.NOT_AVAILABLE)),
            FormulaFunction.of(
                    "ISEVEN(number)",
                    "TRUE if the number, without its fraction, is even.",
                    "ISEVEN(4.9)",
                    "TRUE",
                    InformationFunctions::isEven),
            FormulaFunction.of(
                    "ISODD(number)",
                    "TRUE if the number, without its fraction, is odd.",
                    "ISODD(-3)",
                    "TRUE",
                    call -> Exprs.not(isEven(call))),
            new FormulaFunction(
                    "NA()",
                    "The error #N/A, which fails the row.",
                    "IFNA(NA(),0)",
                    "0",
                    call -> call.error(FormulaError.NOT_AVAILABLE, "was reached")),
            FormulaFunction.of(
                    "N(value)",
                    "A number as it is, 1 for TRUE, and 0 for text.",
                    "N(TRUE)",
                    "1",
                    call -> call.context().map(call.value(0), scalar -> {
                        scalar.refuseTextColumn(Scalar.Kind.NUMBER);
                        return scalar.is(Scalar.Kind.TEXT)
                                ? Exprs.expr(0)
                                : Coercions.number(call.context(), scalar, true);
                    })),
            FormulaFunction.of(
                    "T(value)",
                    "Text as it is, and empty text for anything else.",
                    "T(7)",
                    "\"\"",
                    call -> call.context()
                            .map(
                                    call.value(0),
                                    scalar -> scalar.is(Scalar.Kind.TEXT) ? scalar.orElse("") : Exprs.expr(""))),
            new FormulaFunction(
                    "META(key)",
                    "A parameter or a fact about the row's source, such as \"source_path\". Excel does not have it.",
                    "ISTEXT(META(\"source_path\"))",
                    "TRUE",
                    InformationFunctions::meta));

    private InformationFunctions() {}

    private static Attempt<Operand> attempt(CallArguments call) {
        return Attempt.of(call.block(), () -> call.value(0));
    }

    /** An error passes no test. */
    private static Expr test(CallArguments call, Function<Scalar, Expr> test) {
        Attempt<Operand> attempt = attempt(call);
        return Exprs.and(Exprs.not(attempt.failed()), call.context().map(attempt.value(), test));
    }

    private static Expr isOf(Scalar scalar, Scalar.Kind... kinds) {
        return List.of(kinds).contains(scalar.kind()) ? Exprs.not(scalar.isBlank()) : Exprs.FALSE;
    }

    private static Expr isText(CallArguments call) {
        return test(call, scalar -> {
            warnOfTextColumn(call, scalar);
            return isOf(scalar, Scalar.Kind.TEXT);
        });
    }

    /** Excel would have made numbers of some cells as it opened the file. */
    private static void warnOfTextColumn(CallArguments call, Scalar scalar) {
        Field cell = scalar.cell();
        if (cell != null && cell.type().is(Type.Kind.TEXT)) {
            call.context()
                    .scope()
                    .report(Diagnostic.warning("Column " + Wording.quote(cell.name())
                                    + " holds only text, even where that looks like a number.")
                            .withHint("To find the cells that look like numbers, write ISNUMBER(VALUE("
                                    + FormulaText.column(cell.name()) + ")).")
                            .at(call.node().span()));
        }
    }

    private static Expr isEven(CallArguments call) {
        return Op.EQUAL.of(Op.REMAINDER.of(call.whole(0), 2), 0);
    }

    private static Operand meta(CallArguments call) {
        String key = call.constantText(0);
        Map<String, Expr> meta = call.context().scope().meta();
        Expr value = meta.get(key);
        if (value == null) {
            throw call.refusal(0, Wording.quote(key) + " is not known", NameSuggestions.hint(key, meta.keySet()));
        }
        return call.context().blankable(value);
    }
}
