package dev.pintail.function;

import dev.pintail.function.number.Arithmetic;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import java.util.Map;

/** One call's arguments, by name. Each may be used any number of times. */
public record Arguments(String function, Block block, Map<String, Value> values) {
    public static final String SELF = "self";

    /** Whether the argument is there and is not plainly None. */
    public boolean has(String name) {
        return !value(name).equals(Value.NONE);
    }

    public Value value(String name) {
        return values.getOrDefault(name, Value.NONE);
    }

    public Expr self() {
        return text(SELF);
    }

    public Expr text(String name) {
        return typed(name, Values.scalar(value(name)), Type.TEXT);
    }

    public Expr integer(String name) {
        return typed(name, Arithmetic.number(Values.scalar(value(name))), Type.INTEGER);
    }

    /** A number or None. */
    public Expr number(String name) {
        Expr number = Arithmetic.number(Values.scalar(value(name)));
        if (number.type().is(Type.Kind.TEXT)) {
            throw Values.textAgainstNumber("given to " + function + " as");
        }
        return number.type().isNumber() ? number : typed(name, number, Type.INTEGER);
    }

    public String constantText(String name) {
        return Exprs.constant(text(name), String.class).orElseThrow(() -> varying(name));
    }

    public long constantInteger(String name, long absent) {
        return values.containsKey(name)
                ? Exprs.constant(integer(name), Long.class).orElseThrow(() -> varying(name))
                : absent;
    }

    public UntranslatableException unsupported(String name) {
        return new UntranslatableException(function + " with a " + value(name).typeName() + " as " + name);
    }

    private UntranslatableException varying(String name) {
        return new UntranslatableException(function + " with a " + name + " that is not a constant");
    }

    private Expr typed(String name, Expr expr, Type wanted) {
        if (!expr.type().equals(wanted) && !expr.type().is(Type.Kind.NONE)) {
            throw unsupported(name);
        }
        return Exprs.cast(expr, wanted);
    }
}
