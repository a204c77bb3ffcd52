package dev.pintail.formula.value;

import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.TypeInference;
import java.util.List;

/** A column's cell as a formula's value, and a formula's value as a cell. */
public final class Cells {
    private Cells() {}

    /** A column of mixed values has an alternative for each type that its rows have. */
    public static Operand read(FormulaContext context, Field field) {
        if (!field.type().is(Type.Kind.JSON)) {
            return Operand.of(new Scalar(field.column(), true, field));
        }
        Value typed = TypeInference.narrowed(context.scope(), context.block(), Value.of(field.column()));
        List<Value.Alternative> all = typed instanceof Value.Union union
                ? union.alternatives()
                : List.of(new Value.Alternative(Exprs.TRUE, typed));
        Operand mixed = context.merged(all.stream()
                .map(each -> new Operand.Alternative(
                        context.let(each.condition()),
                        new Scalar(context.let(Values.column(context.block(), each.value())), true, field)))
                .toList());
        return context.each(
                mixed, scalar -> scalar.is(Scalar.Kind.TEXT) ? dateOrText(context, scalar) : Operand.of(scalar));
    }

    /** Among mixed values, a date is stored as its ISO text. */
    private static Operand dateOrText(FormulaContext context, Scalar text) {
        Expr time = context.let(Exprs.when(
                Op.REGEX_FULL_MATCH.of(text.expr(), DateParsing.ISO), Exprs.cast(text.expr(), Type.TIMESTAMP)));
        if (context.neverHolds(Exprs.notNull(time), "A value is a date, which none was before.")) {
            return Operand.of(text);
        }
        boolean days = context.neverHolds(
                Op.NOT_EQUAL.of(time, Exprs.cast(time, Type.DATE)), "A date has a time of day, which none had before.");
        return context.choose(
                Exprs.notNull(time),
                () -> Operand.of(new Scalar(context.let(days ? Exprs.cast(time, Type.DATE) : time), true, text.cell())),
                () -> Operand.of(text));
    }

    /** Numbers beside text keep their own types, as in a sheet. Beside other values "" is a blank cell, as is 0 beside dates. */
    public static Expr write(FormulaContext context, Operand value) {
        boolean hasDates = value.mayBe(Scalar.Kind.DATE);
        Operand result = value.only().isPresent()
                ? value
                : context.each(value, scalar -> {
                    if (scalar.expr().equals(Exprs.expr(""))
                            || (hasDates && scalar.expr().equals(Exprs.expr(0)))) {
                        return Operand.BLANK;
                    }
                    return hasDates && scalar.is(Scalar.Kind.NUMBER)
                            ? context.blankable(Serials.toTime(context, scalar.expr()))
                            : Operand.of(scalar);
                });
        if (result.alternatives().size() <= 1) {
            return result.only().map(Scalar::expr).orElse(Exprs.NONE);
        }
        return context.map(result, scalar -> {
            if (hasDates) {
                return Exprs.asText(scalar.expr());
            }
            Expr cell = context.let(Exprs.emptyAsNone(scalar.expr()));
            context.block()
                    .fail(
                            Casts.loses(cell, Type.JSON),
                            FormulaError.NUMBER.because("the number has too many digits to share a column with text"));
            return Exprs.cast(cell, Type.JSON);
        });
    }
}
