package dev.pintail.function.number;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.text.Unicode;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Integers to and from text in the bases 2, 8 and 16. */
public final class NumberBases {
    private static final Map<Long, String> PREFIXES = Map.of(2L, "0b", 8L, "0o", 16L, "0x");
    private static final String DIGITS = "0123456789abcdef";

    public static final List<Builtin> ALL =
            List.of(new Builtin("hex(x, /)", "The whole number in base 16.", "hex(255)", "'0xff'", NumberBases::hex));

    private NumberBases() {}

    private static Value hex(Arguments call) {
        Expr number = call.integer("x");
        Expr size = call.block().let(Op.ABS.of(number));
        call.block().assumeNot(Exprs.and(Exprs.isNull(size), Exprs.notNull(number)), "hex of so large an integer");
        return Value.of(Exprs.concat(Exprs.when(Op.LESS.of(number, 0), "-0x", "0x"), Op.PRINTF.of("%x", size)));
    }

    /** @param text a named value */
    public static Expr parse(Block block, Expr text, long base) {
        String prefix = PREFIXES.get(base);
        if (prefix == null) {
            throw new UntranslatableException("int with the base " + base);
        }
        Expr cleaned = block.let(Op.LOWER.of(Exprs.when(
                Op.REGEX_FULL_MATCH.of(text, "[0-9a-fA-FxX]*"),
                text,
                Unicode.asciiDigits(Op.TRIM.of(text, Unicode.NUMBER_PADDING)))));
        String run = "[" + DIGITS.substring(0, (int) base) + "]+";
        Expr valid = block.let(
                "valid", Op.REGEX_FULL_MATCH.of(cleaned, "[+-]?(?:" + prefix + "_?)?" + run + "(?:_" + run + ")*"));
        block.fail(
                Exprs.not(valid),
                Exprs.concat("ValueError: invalid literal for int() with base " + base + ": ", Exprs.shown(text)));
        Expr digits = Op.REPLACE.of(Op.REGEX_REPLACE_FIRST.of(cleaned, "^[+-]?(?:" + prefix + ")?", ""), "_", "");
        Expr size = block.let(Exprs.when(valid, value(block, block.let("digits", Exprs.when(valid, digits)), base)));
        // Not a failure: Python may go on to a small remainder, as of a whole hash.
        block.assumeNot(Exprs.and(valid, Exprs.isNull(size)), "an integer of so many digits");
        return Exprs.when(Op.STARTS_WITH.of(cleaned, "-"), Op.NEGATE.of(size), size);
    }

    /** None if so many digits may need more than 63 bits. */
    private static Expr value(Block block, Expr digits, long base) {
        int bits = Long.numberOfTrailingZeros(base);
        int most = (Long.SIZE - 1) / bits;
        Expr weights = Op.LIST.over(IntStream.range(0, most)
                .mapToObj(place -> Exprs.expr(1L << (bits * place)))
                .toList());
        Expr count = block.let(Op.LENGTH.of(digits));
        Expr places = Op.RANGE.of(0, Op.LEAST.of(count, most));
        Expr terms = Op.LIST_MAP.of(places, Exprs.lambda(places, place -> {
            Expr at = Op.SUBTRACT.of(count, place);
            return Op.MULTIPLY.of(
                    Op.POSITION.of(DIGITS.substring(1), Op.SLICE.of(digits, at, at)),
                    Op.ITEM.of(weights, Op.ADD.of(place, 1)));
        }));
        return Exprs.when(Op.AT_MOST.of(count, most), Exprs.cast(Op.LIST_WIDE_SUM.of(terms), Type.INTEGER));
    }
}
