package dev.pintail.function;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Type;
import java.util.Map;

/** One call's arguments, by name. Each may be used any number of times. */
public record Arguments(String function, Block block, Map<String, Value> values) {
    static final String SELF = "self";

    /** Whether the argument is there and is not plainly None. */
    boolean has(String name) {
        return !value(name).equals(Value.NONE);
    }

    Value value(String name) {
        return values.getOrDefault(name, Value.NONE);
    }

    Expr self() {
        return text(SELF);
    }

    Expr text(String name) {
        return typed(name, Values.scalar(value(name)), Type.TEXT);
    }

    Expr integer(String name) {
        return typed(name, Arithmetic.number(Values.scalar(value(name))), Type.INTEGER);
    }

    /** A number or None. */
    Expr number(String name) {
        Expr number = Arithmetic.number(Values.scalar(value(name)));
        if (number.type().is(Type.Kind.TEXT)) {
            throw Values.textAgainstNumber("given to " + function + " as");
        }
        return number.type().isNumber() ? number : typed(name, number, Type.INTEGER);
    }

    String constantText(String name) {
        return Exprs.constant(text(name), String.class).orElseThrow(() -> varying(name));
    }

    long constantInteger(String name, long absent) {
        return values.containsKey(name)
                ? Exprs.constant(integer(name), Long.class).orElseThrow(() -> varying(name))
                : absent;
    }

    Unsupported unsupported(String name) {
        return new Unsupported(function + " with a " + value(name).typeName() + " as " + name);
    }

    private Unsupported varying(String name) {
        return new Unsupported(function + " with a " + name + " that is not a constant");
    }

    private Expr typed(String name, Expr expr, Type wanted) {
        if (!expr.type().equals(wanted) && !expr.type().is(Type.Kind.NONE)) {
            throw unsupported(name);
        }
        return Exprs.cast(expr, wanted);
    }
}
