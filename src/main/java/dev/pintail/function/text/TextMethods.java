package dev.pintail.function.text;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.Iterables;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Optional;

/** The methods of Python's {@code str}. */
public final class TextMethods {
    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "str.strip(chars=None, /)",
                    "Without white space, or these characters, at either end.",
                    "' a b '.strip()",
                    "'a b'",
                    call -> call.has("chars") ? trim(call, Op.TRIM) : Value.of(Unicode.strip(call.self()))),
            new Builtin(
                    "str.lstrip(chars=None, /)",
                    "Without white space, or these characters, at the start.",
                    "'007'.lstrip('0')",
                    "'7'",
                    call -> trim(call, Op.TRIM_START)),
            new Builtin(
                    "str.rstrip(chars=None, /)",
                    "Without white space, or these characters, at the end.",
                    "'a/'.rstrip('/')",
                    "'a'",
                    call -> trim(call, Op.TRIM_END)),
            new Builtin(
                    "str.lower()",
                    "In lower case.",
                    "'Größe'.lower()",
                    "'größe'",
                    call -> Value.of(Unicode.lower(call.self()))),
            new Builtin(
                    "str.upper()",
                    "In upper case.",
                    "'Größe'.upper()",
                    "'GRÖSSE'",
                    call -> Value.of(Unicode.upper(call.self()))),
            new Builtin(
                    "str.startswith(prefix, /)",
                    "Whether it starts with the text, or with one of a tuple.",
                    "'Brand_A'.startswith(('Brand', 'Promo'))",
                    "True",
                    call -> any(call, "prefix", Op.STARTS_WITH)),
            new Builtin(
                    "str.endswith(suffix, /)",
                    "Whether it ends with the text, or with one of a tuple.",
                    "'a.csv'.endswith('.csv')",
                    "True",
                    call -> any(call, "suffix", Op.ENDS_WITH)),
            new Builtin(
                    "str.removeprefix(prefix, /)",
                    "Without the prefix, if it has it.",
                    "'utm_term'.removeprefix('utm_')",
                    "'term'",
                    call -> remove(call.self(), call.text("prefix"), Op.STARTS_WITH)),
            new Builtin(
                    "str.removesuffix(suffix, /)",
                    "Without the suffix, if it has it.",
                    "'a.csv'.removesuffix('.csv')",
                    "'a'",
                    call -> remove(call.self(), call.text("suffix"), Op.ENDS_WITH)),
            new Builtin(
                    "str.replace(old, new, count=-1, /)",
                    "With one text replaced by another: everywhere, or the first so many times.",
                    "'a-b'.replace('-', ' ')",
                    "'a b'",
                    TextMethods::replace),
            new Builtin(
                    "str.split(sep=None, maxsplit=-1)",
                    "The parts between separators, or between runs of white space.",
                    "'a/b/c'.split('/', 1)",
                    "['a', 'b/c']",
                    TextMethods::split),
            new Builtin(
                    "str.join(iterable, /)",
                    "The items, with this text between them.",
                    "'-'.join(['a', 'b'])",
                    "'a-b'",
                    TextMethods::join),
            new Builtin(
                    "str.find(sub, /)",
                    "Where the text first stands, counted from 0, or -1.",
                    "'abc'.find('c')",
                    "2",
                    call -> Value.of(Op.SUBTRACT.of(Op.POSITION.of(call.self(), call.text("sub")), 1))),
            new Builtin(
                    "str.count(sub, /)",
                    "How often the text occurs, without overlap.",
                    "'a/b/c'.count('/')",
                    "2",
                    TextMethods::count),
            new Builtin(
                    "str.zfill(width, /)",
                    "Filled to the width with zeros, after any sign.",
                    "'-7'.zfill(4)",
                    "'-007'",
                    TextMethods::zeroFill),
            new Builtin(
                    "str.isalpha()",
                    "Whether it has letters only, and at least one.",
                    "'Größe'.isalpha()",
                    "True",
                    call -> all(call, "\\pL")),
            new Builtin(
                    "str.isalnum()",
                    "Whether it has letters and digits only, and at least one.",
                    "'a1'.isalnum()",
                    "True",
                    call -> all(call, "\\pL\\pN")),
            new Builtin(
                    "str.isdecimal()",
                    "Whether it has decimal digits only, and at least one.",
                    "'2²'.isdecimal()",
                    "False",
                    call -> all(call, "\\p{Nd}")),
            new Builtin(
                    "str.isdigit()",
                    "Whether it has digits only, and at least one.",
                    "'1.5'.isdigit()",
                    "False",
                    call -> all(
                            call,
                            "\\p{Nd}²³¹፩-፱᧚⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\\x{10a40}-\\x{10a43}\\x{10e60}-\\x{10e68}\\x{11052}-\\x{1105a}\\x{1f100}-\\x{1f10a}")),
            new Builtin(
                    "str.isspace()",
                    "Whether it has white space only, and some.",
                    "' '.isspace()",
                    "True",
                    call -> all(call, Unicode.SPACE_CLASS)));

    private TextMethods() {}

    private static Value trim(Arguments call, Op op) {
        return Value.of(op.of(call.self(), Exprs.coalesce(call.text("chars"), Unicode.WHITE_SPACE)));
    }

    private static Value all(Arguments call, String characterClass) {
        return Value.of(Op.REGEX_FULL_MATCH.of(call.self(), "[" + characterClass + "]+"));
    }

    private static Value any(Arguments call, String name, Op test) {
        if (!(call.value(name) instanceof Value.Items tuple)
                || !tuple.typeName().equals("tuple")) {
            return Value.of(test.of(call.self(), call.text(name)));
        } else if (tuple.items().isEmpty()
                || !tuple.items().stream().allMatch(item -> item.typeName().equals("str"))) {
            throw call.unsupported(name);
        }
        return Value.of(Exprs.or(tuple.items().stream()
                .map(item -> test.of(call.self(), Values.scalar(item)))
                .toList()));
    }

    private static Value remove(Expr text, Expr affix, Op test) {
        Expr size = Op.LENGTH.of(affix);
        Expr rest = test == Op.STARTS_WITH
                ? Op.SLICE.of(text, Op.ADD.of(size, 1), -1)
                : Op.SLICE.of(text, 1, Op.SUBTRACT.of(-1, size));
        return Value.of(Exprs.when(test.of(text, affix), rest, Exprs.when(Exprs.notNull(affix), text)));
    }

    private static Value replace(Arguments call) {
        Expr text = call.self();
        Expr replacement = call.text("new");
        long count = call.constantInteger("count", -1);
        if (count >= 0) {
            if (call.constantText("old").isEmpty() || count > Integer.MAX_VALUE) {
                throw call.unsupported("count");
            }
            return Value.of(Exprs.when(
                    Exprs.notNull(replacement),
                    joined(firstParts(call.block(), text, call.text("old"), count), replacement)));
        }
        // The empty text stands before and after every character.
        Expr everywhere = Exprs.when(
                Op.EQUAL.of(text, ""),
                replacement,
                Exprs.concat(replacement, joined(Op.SPLIT.of(text, ""), replacement), replacement));
        return Value.of(
                Exprs.when(isBlank(call.text("old")), everywhere, Op.REPLACE.of(text, call.text("old"), replacement)));
    }

    private static Expr isBlank(Expr text) {
        return Exprs.constant(text, String.class)
                .map(known -> Exprs.expr(known.isEmpty()))
                .orElseGet(() -> Op.EQUAL.of(text, ""));
    }

    private static Value split(Arguments call) {
        long most = call.constantInteger("maxsplit", -1);
        Expr words = Op.REGEX_ALL.of(call.self(), "[^" + Unicode.SPACE_CLASS + "]+", 0);
        Expr separator = call.text("sep");
        call.block().fail(Exprs.and(isBlank(separator), Exprs.notNull(call.self())), "ValueError: empty separator");
        if (most < 0) {
            return Value.of(Exprs.when(Exprs.isNull(separator), words, Op.SPLIT.of(call.self(), separator)));
        } else if (!call.has("sep") || most > Integer.MAX_VALUE) {
            throw new UntranslatableException("str.split at white space with maxsplit");
        }
        return Value.of(firstParts(call.block(), call.self(), Exprs.expr(call.constantText("sep")), most));
    }

    /** The parts after at most so many splits. */
    private static Expr firstParts(Block block, Expr text, Expr separator, long most) {
        Expr parts = block.let("parts", Op.SPLIT.of(text, separator));
        Expr rest = Op.LIST.of(Op.LIST_JOIN.of(Op.SLICE.of(parts, most + 1, -1), separator));
        return Exprs.when(
                Op.LESS.of(most + 1, Op.LENGTH.of(parts)), Op.LIST_CONCAT.of(Op.SLICE.of(parts, 1, most), rest), parts);
    }

    /** The engine joins with a constant only. */
    private static Expr joined(Expr list, Expr separator) {
        if (Exprs.constant(separator, String.class).isPresent()) {
            return Op.LIST_JOIN.of(list, separator);
        }
        Expr prefixed = Op.LIST_MAP.of(list, Exprs.lambda(list, item -> Exprs.concat(separator, item)));
        return Op.SLICE.of(Op.LIST_JOIN.of(prefixed, ""), Op.ADD.of(Op.LENGTH.of(separator), 1), -1);
    }

    private static Value join(Arguments call) {
        Expr list = Iterables.ordered(call, "iterable");
        Optional<Value> constant = TextConstantFolder.joined(call.self(), call.value("iterable"));
        if (constant.isPresent()) {
            return constant.get();
        }
        if (!list.type().equals(Type.listOf(Type.TEXT))) {
            throw call.unsupported("iterable");
        }
        return Value.of(Exprs.when(
                Exprs.and(Exprs.not(Iterables.hasNone(list)), Exprs.notNull(call.self())), joined(list, call.self())));
    }

    private static Value count(Arguments call) {
        Expr text = call.self();
        Expr part = call.text("sub");
        Expr removed = Op.SUBTRACT.of(Op.BYTE_LENGTH.of(text), Op.BYTE_LENGTH.of(Op.REPLACE.of(text, part, "")));
        return Value.of(Exprs.when(
                isBlank(part), Op.ADD.of(Op.LENGTH.of(text), 1), Op.QUOTIENT.of(removed, Op.BYTE_LENGTH.of(part))));
    }

    private static Value zeroFill(Arguments call) {
        Block block = call.block();
        Expr text = call.self();
        Expr sign = block.let(Op.REGEX_GROUP.of(text, "^[+-]?", 0));
        Expr digits = block.let(Op.SLICE.of(text, Op.ADD.of(Op.LENGTH.of(sign), 1), -1));
        return Value.of(TextLayoutMethods.pad(block, sign, digits, call.integer("width"), "0", '='));
    }
}
