package dev.pintail.step.value;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Comparisons;
import dev.pintail.function.Value;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import java.math.BigDecimal;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Refuses a column that a step cannot compute with, and names the conversion that it needs. */
public final class TypedColumns {
    private TypedColumns() {}

    public static Expr number(LoweringContext step, Option<?> option, Field field) {
        return checked(step, option, field, Type::isNumber, Type.INTEGER, "numbers");
    }

    /** A date or a timestamp, as a named value. Text is taken if it is as 2026-03-31, and any other text stops the run. */
    public static Expr day(LoweringContext step, Option<?> option, Field field, RowBuilder row) {
        if (!field.type().is(Type.Kind.TEXT)) {
            return checked(step, option, field, CellCoercion::isDay, Type.DATE, "dates");
        }
        Column text = field.column();
        Expr iso = Op.REGEX_FULL_MATCH.of(text, "[0-9]{4}-[0-9]{2}-[0-9]{2}");
        Expr day = row.block().let("day", Exprs.when(iso, Exprs.cast(text, Type.DATE)));
        row.block()
                .raise(
                        Block.Concern.STOP,
                        Exprs.and(Exprs.isNull(day), Exprs.not(Exprs.isEmpty(text))),
                        CellCoercion.about(field, text, "is text. Convert the column with a convertdates step first"));
        return day;
    }

    private static Expr checked(
            LoweringContext step, Option<?> option, Field field, Predicate<Type> fits, Type ifEmpty, String kind) {
        if (field.type().is(Type.Kind.NONE)) {
            return Exprs.none(ifEmpty);
        } else if (!fits.test(field.type())) {
            throw step.refuse(
                    option,
                    "The " + field.type().label() + " column " + Wording.quote(field.name()) + " does not hold " + kind
                            + ".",
                    "Convert it with a convert" + kind + " step first.");
        }
        return field.column();
    }

    /** A constant as a column of this type would hold it: beside numbers '30' is 30, and beside dates '2026-03-31' is one. */
    static Expr beside(Type column, Expr constant) {
        return Exprs.constant(constant, String.class)
                .filter(text -> column.isNumber() && text.matches("-?[0-9]+(\\.[0-9]+)?"))
                .map(text -> text.matches("-?[0-9]{1,18}")
                        ? Exprs.expr(Long.valueOf(text))
                        : Exprs.expr(new BigDecimal(text)))
                .orElseGet(() -> CellCoercion.beside(column, constant));
    }

    /** Whether two numbers, or two days, are equal or in order. It is exact whatever their types are. */
    static Expr compare(Block block, Expr left, String operator, Expr right) {
        Type type = left.type().common(right.type()).orElseThrow();
        UnaryOperator<Expr> alike = value -> type.isNumber() ? value : Exprs.cast(value, type);
        return Comparisons.compare(block, operator, Value.of(alike.apply(left)), Value.of(alike.apply(right)));
    }
}
