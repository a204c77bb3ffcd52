package dev.pintail.function.text;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The methods of Python's {@code str} that change case by word, pad, and cut at the last separator. */
public final class TextLayoutMethods {
    /** Unlike a format's {@code ^}, it puts a spare character on the left if the width is odd. */
    private static final char CENTER = 'c';

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "str.title()",
                    "With each word's first letter in upper case and the rest in lower.",
                    "\"o'neil SALE\".title()",
                    "\"O'Neil Sale\"",
                    call -> Value.of(Unicode.title(call.block(), call.self()))),
            new Builtin(
                    "str.capitalize()",
                    "With the first character in upper case and the rest in lower.",
                    "'big SALE'.capitalize()",
                    "'Big sale'",
                    call -> Value.of(Unicode.capitalize(call.block(), call.self()))),
            new Builtin(
                    "str.casefold()",
                    "In a form in which case makes no difference.",
                    "'Größe'.casefold()",
                    "'grösse'",
                    call -> Value.of(Unicode.casefold(call.block(), call.self()))),
            new Builtin(
                    "str.swapcase()",
                    "With upper and lower case exchanged.",
                    "'Größe'.swapcase()",
                    "'gRÖSSE'",
                    call -> Value.of(Unicode.swapCase(call.block(), call.self()))),
            new Builtin(
                    "str.istitle()",
                    "Whether it has words, and only the first letter of each is in upper case.",
                    "'Big Sale'.istitle()",
                    "True",
                    call -> Value.of(Unicode.isTitle(call.block(), call.self()))),
            new Builtin(
                    "str.isupper()",
                    "Whether it has letters with case, and all are upper.",
                    "'DE-1'.isupper()",
                    "True",
                    call -> Value.of(Unicode.hasOnlyCase(call.block(), call.self(), true))),
            new Builtin(
                    "str.islower()",
                    "Whether it has letters with case, and all are lower.",
                    "'De'.islower()",
                    "False",
                    call -> Value.of(Unicode.hasOnlyCase(call.block(), call.self(), false))),
            new Builtin(
                    "str.isnumeric()",
                    "Whether it has numerals only, and at least one.",
                    "'½'.isnumeric()",
                    "True",
                    call -> {
                        call.block()
                                .assumeNot(
                                        Op.REGEX_FULL_MATCH.of(call.self(), "\\pN*\\p{Han}[\\pN\\p{Han}]*"),
                                        "isnumeric on Chinese characters");
                        return Value.of(Op.REGEX_FULL_MATCH.of(call.self(), "\\pN+"));
                    }),
            new Builtin(
                    "str.isascii()",
                    "Whether all of its characters are ASCII.",
                    "'é'.isascii()",
                    "False",
                    call -> Value.of(Op.EQUAL.of(Op.LENGTH.of(call.self()), Op.BYTE_LENGTH.of(call.self())))),
            new Builtin(
                    "str.ljust(width, fillchar=' ', /)",
                    "Filled to the width on the right.",
                    "'a'.ljust(3, '.')",
                    "'a..'",
                    call -> justify(call, '<')),
            new Builtin(
                    "str.rjust(width, fillchar=' ', /)",
                    "Filled to the width on the left.",
                    "'7'.rjust(3, '0')",
                    "'007'",
                    call -> justify(call, '>')),
            new Builtin(
                    "str.center(width, fillchar=' ', /)",
                    "Filled to the width on both sides.",
                    "'ab'.center(5, '*')",
                    "'**ab*'",
                    call -> justify(call, CENTER)),
            new Builtin(
                    "str.index(sub, /)",
                    "As find, but the row fails if the text is not there.",
                    "'a@b'.index('@')",
                    "1",
                    call -> {
                        Expr place = call.block().let(Op.POSITION.of(call.self(), call.text("sub")));
                        call.block().fail(Op.EQUAL.of(place, 0), "ValueError: substring not found");
                        return Value.of(Op.SUBTRACT.of(place, 1));
                    }),
            new Builtin(
                    "str.rfind(sub, /)",
                    "Where the text last stands, counted from 0, or -1.",
                    "'a/b/c'.rfind('/')",
                    "3",
                    call -> Value.of(Op.SUBTRACT.of(lastPlace(call, "sub"), 1))),
            new Builtin(
                    "str.partition(sep, /)",
                    "What is before the first separator, the separator, and what is after it.",
                    "'a=b=c'.partition('=')[2]",
                    "'b=c'",
                    call -> partition(call, Op.POSITION.of(call.self(), call.text("sep")), false)),
            new Builtin(
                    "str.rpartition(sep, /)",
                    "The same at the last separator.",
                    "'a=b=c'.rpartition('=')[0]",
                    "'a=b'",
                    call -> partition(call, lastPlace(call, "sep"), true)),
            new Builtin(
                    "str.rsplit(sep, maxsplit=-1)",
                    "As split, but counting the splits from the end.",
                    "'a/b/c'.rsplit('/', 1)",
                    "['a/b', 'c']",
                    TextLayoutMethods::splitFromEnd),
            new Builtin(
                    "str.splitlines()",
                    "The lines, without their ends.",
                    "'a\\r\\nb\\n'.splitlines()",
                    "['a', 'b']",
                    call -> {
                        String end = "\\n-\\r\\x1c-\\x1e\\x85\\x{2028}\\x{2029}";
                        Expr lines = Op.REGEX_ALL.of(
                                call.self(), "[^" + end + "]*(?:\\r\\n|[" + end + "])|[^" + end + "]+", 0);
                        return Value.of(Op.LIST_MAP.of(
                                lines, Exprs.lambda(lines, line -> Op.REGEX_GROUP.of(line, "^[^" + end + "]*", 0))));
                    }));

    private TextLayoutMethods() {}

    private static Value justify(Arguments call, char align) {
        String fill = call.values().containsKey("fillchar") ? call.constantText("fillchar") : " ";
        if (fill.codePointCount(0, fill.length()) != 1) {
            throw call.unsupported("fillchar");
        }
        return Value.of(pad(call.block(), Exprs.expr(""), call.self(), call.integer("width"), fill, align));
    }

    /** @param align as in a format: {@code <}, {@code >}, {@code ^}, or {@code =} to fill between sign and text; or {@link #CENTER} */
    static Expr pad(Block block, Expr sign, Expr text, Expr width, String fill, char align) {
        Expr lacking = block.let(Op.SUBTRACT.of(
                Exprs.when(Op.LESS.of(width, 0), 0, width), Op.ADD.of(Op.LENGTH.of(sign), Op.LENGTH.of(text))));
        UnaryOperator<Expr> filling = count -> Arithmetic.repeat(block, Exprs.expr(fill), block.let(count));
        return switch (align) {
            case '<' -> Exprs.concat(sign, text, filling.apply(lacking));
            case '>' -> Exprs.concat(filling.apply(lacking), sign, text);
            case '=' -> Exprs.concat(sign, filling.apply(lacking), text);
            default -> {
                Expr before = block.let(
                        Op.QUOTIENT.of(align == CENTER ? Op.ADD.of(lacking, Op.REMAINDER.of(width, 2)) : lacking, 2));
                yield Exprs.concat(filling.apply(before), sign, text, filling.apply(Op.SUBTRACT.of(lacking, before)));
            }
        };
    }

    /** The parts at a separator that cannot overlap itself, so that they are the same from either end. */
    private static Expr parts(Arguments call, String name) {
        String separator = call.constantText(name);
        if (canOverlapItself(separator)) {
            throw new UntranslatableException(call.function() + " with a separator that can overlap itself");
        }
        return call.block().let("parts", Op.SPLIT.of(call.self(), separator));
    }

    /** Whether two occurrences of the text can share a place, as those of 'aba' do in 'ababa'. */
    public static boolean canOverlapItself(String text) {
        return text.isEmpty()
                || IntStream.range(1, text.length()).anyMatch(cut -> text.startsWith(text.substring(cut)));
    }

    /** From 1, or 0. */
    private static Expr lastPlace(Arguments call, String name) {
        Expr parts = parts(call, name);
        Expr after = Op.ADD.of(Op.LENGTH.of(Op.ITEM.of(parts, -1)), Op.LENGTH.of(call.text(name)));
        return Exprs.when(
                Op.EQUAL.of(Op.LENGTH.of(parts), 1), 0, Op.ADD.of(Op.SUBTRACT.of(Op.LENGTH.of(call.self()), after), 1));
    }

    private static Value partition(Arguments call, Expr position, boolean fromEnd) {
        Block block = call.block();
        Expr text = call.self();
        Expr separator = call.text("sep");
        Expr place = block.let(position);
        block.fail(Exprs.and(Op.EQUAL.of(separator, ""), Exprs.notNull(text)), "ValueError: empty separator");
        Expr absent = block.let(Op.EQUAL.of(place, 0));
        List<Expr> three = List.of(
                Exprs.when(absent, fromEnd ? "" : text, Op.SLICE.of(text, 1, Op.SUBTRACT.of(place, 1))),
                Exprs.when(absent, "", separator),
                Exprs.when(
                        absent, fromEnd ? text : "", Op.SLICE.of(text, Op.ADD.of(place, Op.LENGTH.of(separator)), -1)));
        return Values.unlessNone(
                block,
                place,
                () -> new Value.Items("tuple", three.stream().map(Value::of).toList()));
    }

    private static Value splitFromEnd(Arguments call) {
        Expr parts = parts(call, "sep");
        long most = Math.min(Integer.MAX_VALUE, call.constantInteger("maxsplit", -1));
        if (most <= 0) {
            return Value.of(most < 0 ? parts : Exprs.when(Exprs.notNull(parts), Op.LIST.of(call.self())));
        }
        Expr head = Op.LIST.of(Op.LIST_JOIN.of(Op.SLICE.of(parts, 1, -most - 1), call.text("sep")));
        return Value.of(Exprs.when(
                Op.LESS.of(most + 1, Op.LENGTH.of(parts)),
                Op.LIST_CONCAT.of(head, Op.SLICE.of(parts, -most, -1)),
                parts));
    }
}
