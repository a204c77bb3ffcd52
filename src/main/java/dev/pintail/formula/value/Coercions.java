package dev.pintail.formula.value;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaText;
import dev.pintail.function.number.Rounding;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.Objects;
import java.util.Optional;

/** Excel's conversions of a value to the kind that an operator or a function needs. Each result is named. */
public final class Coercions {
    /** Stands for any larger count, as in MID([Name],2,1E+99). */
    private static final double LARGEST_COUNT = 1e15;

    private Coercions() {}

    public static Expr number(FormulaContext context, Operand value) {
        return context.map(value, scalar -> number(context, scalar, true));
    }

    public static Expr real(FormulaContext context, Operand value) {
        return context.map(value, scalar -> Exprs.cast(number(context, scalar, false), Type.FLOAT));
    }

    /** Without its fraction. */
    public static Expr whole(FormulaContext context, Operand value) {
        return context.map(value, scalar -> {
            Expr number = context.let(number(context, scalar, false));
            Optional<Number> known = Exprs.constant(number, Number.class);
            if (known.isPresent()) {
                return Exprs.expr((long) Math.max(
                        -LARGEST_COUNT, Math.min(LARGEST_COUNT, known.get().doubleValue())));
            } else if (number.type().is(Type.Kind.INTEGER)) {
                return number;
            }
            Expr bounded = Op.GREATEST.of(Op.LEAST.of(Exprs.cast(number, Type.FLOAT), LARGEST_COUNT), -LARGEST_COUNT);
            return Exprs.cast(Rounding.TOWARD_ZERO.toPlaces(context.block(), context.let(bounded), 0), Type.INTEGER);
        });
    }

    /**
     * Refuses a text column where numbers or dates are needed. One of times such as 14:30 gives fractions of a day, since no
     * column type holds those. Any other value stays as it is.
     */
    public static Scalar calculable(FormulaContext context, Scalar scalar, Scalar.Kind needed) {
        if (!scalar.isOfTextColumn()) {
            return scalar;
        }
        String name = Wording.quote(Objects.requireNonNull(scalar.cell()).name());
        Expr other = Exprs.and(
                Exprs.not(scalar.isBlank()),
                Op.NOT_EQUAL.of(scalar.expr(), ""),
                Exprs.not(Op.REGEX_FULL_MATCH.of(scalar.expr(), DateParsing.TIME)));
        // Rows of any branch count, so that the refusal does not depend on which rows take this one.
        if (context.block()
                .at(
                        Exprs.TRUE,
                        () -> context.neverHolds(other, "Column " + name + " has text that is no time of day."))) {
            return new Scalar(context.let(DateParsing.timeOfDay(scalar.expr())), true, null);
        }
        String what = needed == Scalar.Kind.DATE ? "dates" : "numbers";
        throw Diagnostic.invalid("Column " + name + " is still text, and " + what + " are needed here.")
                .withHint("Add a convert" + what + " step first.")
                .error();
    }

    /** @param mayBeShown whether the type matters, since the number may reach a cell */
    public static Expr number(FormulaContext context, Scalar given, boolean mayBeShown) {
        Scalar scalar = calculable(context, given, Scalar.Kind.NUMBER);
        return switch (scalar.kind()) {
            case BLANK -> Exprs.expr(0);
            case NUMBER -> scalar.orElse(0);
            case BOOLEAN -> Exprs.when(scalar.expr(), 1, 0);
            case DATE -> Serials.of(context, time(context, scalar));
            case TEXT -> NumberParsing.required(context, scalar, mayBeShown);
            case LIST -> throw nested();
        };
    }

    /** A date or a timestamp. */
    public static Expr time(FormulaContext context, Operand value) {
        return context.map(value, scalar -> time(context, scalar));
    }

    public static Expr time(FormulaContext context, Scalar given) {
        Scalar scalar = calculable(context, given, Scalar.Kind.DATE);
        context.leaveBlank(scalar.isBlank());
        return switch (scalar.kind()) {
            case BLANK -> Exprs.none(Type.DATE);
            case DATE -> scalar.expr();
            case NUMBER, BOOLEAN -> Serials.toTime(context, context.let(number(context, scalar, false)));
            case TEXT -> DateParsing.required(context, scalar.expr());
            case LIST -> throw nested();
        };
    }

    public static Expr text(FormulaContext context, Operand value) {
        return context.map(value, scalar -> text(context, scalar));
    }

    public static Expr text(FormulaContext context, Scalar scalar) {
        Expr text = switch (scalar.kind()) {
            case BLANK, TEXT -> scalar.expr();
            case NUMBER -> GeneralFormat.of(context, scalar.expr());
            case BOOLEAN -> Op.UPPER.of(Exprs.cast(scalar.expr(), Type.TEXT));
            case DATE -> {
                context.scope()
                        .report(Diagnostic.warning(
                                        "As in Excel, a date that is used as text becomes its serial number, such as 46023.")
                                .withHint("Write TEXT("
                                        + (scalar.cell() == null
                                                ? "..."
                                                : FormulaText.column(
                                                        scalar.cell().name()))
                                        + ",\"yyyy-mm-dd\") to spell the date."));
                yield GeneralFormat.of(context, context.let(Serials.of(context, scalar.expr())));
            }
            case LIST -> throw nested();
        };
        return scalar.mayBeBlank() ? Exprs.coalesce(text, "") : text;
    }

    public static Expr truth(FormulaContext context, Operand value) {
        return context.map(value, scalar -> switch (scalar.kind()) {
            case BLANK -> Exprs.FALSE;
            case BOOLEAN -> scalar.orElse(false);
            case NUMBER ->
                Exprs.constant(scalar.expr(), Number.class)
                        .map(known -> Exprs.expr(known.doubleValue() != 0))
                        .orElseGet(() -> Op.NOT_EQUAL.of(scalar.orElse(0), 0));
            case DATE -> Exprs.notNull(scalar.expr());
            case TEXT -> {
                Expr word = context.let(ComparisonOperators.folded(context.let(scalar.orElse(""))));
                context.fail(
                        Exprs.and(
                                Exprs.not(scalar.isBlank()),
                                Op.NOT_EQUAL.of(word, "true"),
                                Op.NOT_EQUAL.of(word, "false")),
                        FormulaError.VALUE,
                        "a text is neither TRUE nor FALSE");
                yield Op.EQUAL.of(word, "true");
            }
            case LIST -> throw nested();
        });
    }

    static DiagnosticException nested() {
        return Diagnostic.invalid("This is a list or a nested value, and one value is needed here.")
                .withHint("Take an item of a list with INDEX(list, 1), or join the items with TEXTJOIN.")
                .error();
    }
}
