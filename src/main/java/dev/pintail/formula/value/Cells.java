package dev.pintail.formula.value;

import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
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
        return context.merged(all.stream()
                .map(each -> new Operand.Alternative(
                        context.let(each.condition()),
                        new Scalar(context.let(Values.column(context.block(), each.value())), true, field)))
                .toList());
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
