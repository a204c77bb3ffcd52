package dev.pintail.function;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import java.util.List;

/** Python's built-in functions on numbers and collections. */
final class CoreFunctions {
    private static final int MOST_PLACES = 30;

    static final List<Builtin> ALL = List.of(
            new Builtin(
                    "len(object, /)", "The number of characters or items.", "len('größe')", "5", CoreFunctions::length),
            new Builtin(
                    "abs(x, /)",
                    "The number without its sign.",
                    "abs(-2.5)",
                    "2.5",
                    call -> Value.of(Arithmetic.checked(call.block(), Op.ABS, call.number("x")))),
            new Builtin(
                    "round(number, ndigits=None)",
                    "The nearest number with so many decimals; a half goes to the even one.",
                    "round(2.5)",
                    "2",
                    CoreFunctions::round),
            new Builtin(
                    "min(*values)", "The smallest of the values.", "min(3, 1, 2)", "1", call -> extreme(call, false)),
            new Builtin("max(*values)", "The largest of the values.", "max(3, 1, 2)", "3", call -> extreme(call, true)),
            new Builtin(
                    "dict.get(key, default=None, /)",
                    "The value for the key, or the default.",
                    "{'a': 1}.get('b', 0)",
                    "0",
                    call -> Subscripts.lookUp(
                            call.block(),
                            (Value.Entries) call.value(Arguments.SELF),
                            call.value("key"),
                            () -> call.value("default"))));

    private CoreFunctions() {}

    private static Value length(Arguments call) {
        Value object = call.value("object");
        if (object instanceof Value.Items items && !items.typeName().equals("set")) {
            return Value.of(items.items().size());
        }
        return Value.of(Op.LENGTH.of(object.typeName().equals("list") ? Values.scalar(object) : call.text("object")));
    }

    private static Value round(Arguments call) {
        Expr number = call.number("number");
        boolean whole = number.type().is(Type.Kind.INTEGER);
        if (!call.has("ndigits")) {
            return Value.of(whole ? number : Conversions.whole(call.block(), Op.ROUND_EVEN.of(number)));
        }
        long places = call.constantInteger("ndigits", 0);
        if (places < 0 || places > MOST_PLACES) {
            throw new Unsupported("round to " + places + " places");
        }
        // Through text, because scaling by a power of ten rounds twice: 2.675 would go up.
        return Value.of(whole ? number : Exprs.cast(Op.PRINTF.of("%." + places + "f", number), Type.FLOAT));
    }

    private static Value extreme(Arguments call, boolean largest) {
        Block block = call.block();
        List<Value> values = ((Value.Items) call.value("values")).items();
        if (values.size() == 1 && values.get(0) instanceof Value.Items items) {
            values = items.items();
        }
        if (values.size() < 2) {
            throw new Unsupported(call.function() + " of one argument");
        }
        Value best = values.get(0);
        for (Value next : values.subList(1, values.size())) {
            Value held = best;
            Expr better = block.let(Comparisons.compare(block, largest ? ">" : "<", next, held));
            best = Values.choose(
                    block,
                    Exprs.isNull(better),
                    () -> Value.NONE,
                    () -> Values.choose(block, Exprs.isTrue(better), () -> next, () -> held));
        }
        return best;
    }
}
