package dev.pintail.function;

import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.function.number.NumberBases;
import dev.pintail.function.text.Unicode;
import dev.pintail.function.time.TimeFormats;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainNumber;
import dev.pintail.plan.expr.Type;
import java.util.List;

/** Python's conversions between text, numbers and truth. */
public final class Conversions {
    private static final String DIGITS = "[0-9]+(_[0-9]+)*";
    private static final String FLOAT = "(?i)[+-]?((" + DIGITS + "(\\.(" + DIGITS + ")?)?|\\." + DIGITS + ")(e[+-]?"
            + DIGITS + ")?|inf|infinity|nan)";

    static final List<Builtin> ALL = List.of(
            new Builtin(
                    "str(object, /)",
                    "The value as text. None becomes 'None'.",
                    "str(2.50)",
                    "'2.5'",
                    call -> Value.of(text(call.block(), call.value("object")))),
            new Builtin(
                    "bool(object, /)",
                    "False for None, '', 0 and an empty list; else True.",
                    "bool('')",
                    "False",
                    call -> Value.of(Values.truth(call.block(), call.value("object")))),
            new Builtin(
                    "int(x, /, base=10)",
                    "The whole number that text spells, or a number without its fraction.",
                    "int(' 42 ')",
                    "42",
                    Conversions::integer),
            new Builtin(
                    "float(x, /)",
                    "The number that text spells, or a number as a float.",
                    "float('1.5')",
                    "1.5",
                    Conversions::floating));

    private Conversions() {}

    /** Python's {@code str} of the value. */
    public static Expr text(Block block, Value value) {
        return Values.across(
                block,
                value,
                one -> Exprs.coalesce(Exprs.cast(textOrNone(block.let(Values.scalar(one))), Type.TEXT), "None"));
    }

    public static Expr textOrNone(Expr value) {
        return switch (value.type().kind()) {
            case NONE, TEXT, INTEGER, DATE -> Exprs.cast(value, Type.TEXT);
            case DECIMAL -> DecimalArithmetic.text(value);
            case TIMESTAMP -> TimeFormats.isoText(value, " ");
            case FLOAT -> Op.REPLACE.of(Exprs.cast(value, Type.TEXT), "-nan", "nan");
            case BOOLEAN -> Exprs.when(value, "True", Exprs.when(Exprs.not(value), "False"));
            default -> throw new UntranslatableException("a " + Value.of(value).typeName() + " as text");
        };
    }

    private static Value integer(Arguments call) {
        Block block = call.block();
        long base = call.constantInteger("base", 10);
        if (base != 10) {
            return Value.of(NumberBases.parse(block, call.text("x"), base));
        } else if (!call.value("x").typeName().equals("str") && !call.has("base")) {
            return Value.of(whole(block, call.number("x"), Op.TRUNCATE));
        }
        Expr text = call.text("x");
        Expr result = block.let(parsed(
                block, text, Type.INTEGER, "[+-]?" + DIGITS, "ValueError: invalid literal for int() with base 10: "));
        block.fail(Exprs.and(Exprs.isNull(result), Exprs.notNull(text)), Arithmetic.TOO_LARGE);
        return Value.of(result);
    }

    /** A named number as an integer, by one of the operations that round. */
    public static Expr whole(Block block, Expr given, Op rounding) {
        if (given.type().is(Type.Kind.DECIMAL)) {
            return DecimalArithmetic.whole(block, given, rounding);
        } else if (!given.type().is(Type.Kind.FLOAT)) {
            return given;
        }
        Expr number = block.let(rounding.of(given));
        Expr result = block.let(Exprs.cast(number, Type.INTEGER));
        block.fail(Op.IS_NAN.of(number), "ValueError: cannot convert float NaN to integer");
        block.fail(Exprs.and(Exprs.isNull(result), Exprs.notNull(number)), Arithmetic.TOO_LARGE);
        return result;
    }

    private static Value floating(Arguments call) {
        if (!call.value("x").typeName().equals("str")) {
            return Value.of(Exprs.cast(call.number("x"), Type.FLOAT));
        }
        String complaint = "ValueError: could not convert string to float: ";
        return Value.of(parsed(call.block(), call.text("x"), Type.FLOAT, FLOAT, complaint));
    }

    /** The number that the text spells. Only text that is not of the usual form is cleaned first. */
    private static Expr parsed(Block block, Expr text, Type type, String valid, String complaint) {
        boolean whole = type.is(Type.Kind.INTEGER);
        Expr spelt = Exprs.when(Op.REGEX_FULL_MATCH.of(text, whole ? "-?[0-9]+" : "-?[0-9]+(\\.[0-9]+)?"), text);
        Expr usual = block.let(new PlainNumber('.', Type.INTEGER_DIGITS, whole ? 0 : Type.INTEGER_DIGITS, false)
                .shortcut(text, Exprs.cast(spelt, type)));
        Expr unusual = block.let("unusual", Exprs.and(Exprs.isNull(usual), Exprs.notNull(text)));
        Expr cleaned = block.branch(unusual, () -> {
            Expr ascii = block.let(Unicode.asciiDigits(Op.TRIM.of(text, Unicode.NUMBER_PADDING)));
            block.fail(Exprs.not(Op.REGEX_FULL_MATCH.of(ascii, valid)), Exprs.concat(complaint, Exprs.shown(text)));
            return Op.REPLACE.of(ascii, "_", "");
        });
        return Exprs.when(unusual, Exprs.cast(cleaned, type), usual);
    }
}
