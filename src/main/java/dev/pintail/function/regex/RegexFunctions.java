package dev.pintail.function.regex;

import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.List;
import java.util.stream.IntStream;

/** Python's {@code re} module. */
public final class RegexFunctions {
    /** What {@code re.escape} escapes, in the syntax that Java and RE2 share. */
    private static final String SPECIAL = "([\\t-\\r #$&(-+\\-.?\\[-\\^{-~])";

    public static final List<Builtin> ALL = List.of(
            new Builtin(
                    "re.search(pattern, string, flags=0)",
                    "The first match anywhere in the text, or None.",
                    "re.search(r'id=(\\d+)', 'a?id=7').group(1)",
                    "'7'",
                    call -> match(call, regex(call))),
            new Builtin(
                    "re.match(pattern, string, flags=0)",
                    "The match at the start of the text, or None.",
                    "bool(re.match('brand', 'Brand_A', re.I))",
                    "True",
                    call -> match(call, regex(call).anchored(false))),
            new Builtin(
                    "re.fullmatch(pattern, string, flags=0)",
                    "The match of the whole text, or None.",
                    "bool(re.fullmatch(r'\\d+', '12a'))",
                    "False",
                    call -> match(call, regex(call).anchored(true))),
            new Builtin(
                    "re.sub(pattern, repl, string, count=0, flags=0)",
                    "With the matches replaced; \\1 stands for a group.",
                    "re.sub(r'(\\w+)@', r'\\1 at ', 'jo@x')",
                    "'jo at x'",
                    RegexFunctions::substitute),
            new Builtin(
                    "re.findall(pattern, string, flags=0)",
                    "The text of every match, or of its one group.",
                    "re.findall(r'\\d+', 'a1 b22')",
                    "['1', '22']",
                    call -> Value.of(regex(call).findAll(call.block(), call.text("string")))),
            new Builtin(
                    "re.split(pattern, string, maxsplit=0, flags=0)",
                    "The parts between the matches.",
                    "re.split(r'[,;] ?', 'a, b;c')",
                    "['a', 'b', 'c']",
                    call -> {
                        if (call.constantInteger("maxsplit", 0) != 0) {
                            throw new UntranslatableException("re.split with maxsplit");
                        }
                        return Value.of(regex(call).splitAll(call.text("string")));
                    }),
            new Builtin(
                    "re.compile(pattern, flags=0)",
                    "The pattern, with the functions above as its methods.",
                    "re.compile('a+').sub('-', 'baab')",
                    "'b-b'",
                    call -> new Value.Compiled(regex(call))),
            new Builtin(
                    "re.escape(pattern)",
                    "With a backslash before each sign that has a meaning in a pattern.",
                    "re.escape('a.b')",
                    "r'a\\.b'",
                    RegexFunctions::escaped),
            new Builtin(
                    "Match.groups()",
                    "The text of all the groups.",
                    "re.match('(a)(b)', 'ab').groups()[1]",
                    "'b'",
                    call -> {
                        Value.Match match = (Value.Match) call.value(Arguments.SELF);
                        List<Value> groups = IntStream.rangeClosed(
                                        1, match.regex().groups())
                                .mapToObj(number -> group(match, Value.of(number)))
                                .toList();
                        return Values.choose(
                                call.block(), match.found(), () -> new Value.Items("tuple", groups), () -> Value.NONE);
                    }),
            new Builtin(
                    "Match.group(group=0, /)",
                    "The text of the match, or of a group by number or name.",
                    "re.search('(b)c', 'abc').group()",
                    "'bc'",
                    call -> group(
                            (Value.Match) call.value(Arguments.SELF),
                            call.values().getOrDefault("group", Value.of(0)))));

    private RegexFunctions() {}

    private static Regex regex(Arguments call) {
        return call.value("pattern") instanceof Value.Compiled compiled && !call.has("flags")
                ? compiled.regex()
                : Regex.parse(call.constantText("pattern"), call.constantInteger("flags", 0));
    }

    /** A constant stays one, so that it can be part of a pattern. */
    private static Value escaped(Arguments call) {
        Expr text = call.text("pattern");
        return Exprs.constant(text, String.class)
                .map(known -> Value.of(known.replaceAll(SPECIAL, "\\\\$1")))
                .orElseGet(() -> Value.of(Op.REGEX_REPLACE_ALL.of(text, SPECIAL, "\\\\\\1")));
    }

    private static Value match(Arguments call, Regex regex) {
        Expr subject = call.text("string");
        return new Value.Match(regex, subject, call.block().let("found", Exprs.isTrue(regex.test(subject))));
    }

    public static Value group(Value.Match match, Value key) {
        if (!(Values.scalar(key) instanceof Expr.Literal literal) || literal.value() == null) {
            throw new UntranslatableException("a group that is not a constant");
        }
        return Value.of(match.regex().group(match.subject(), match.regex().groupNumber(literal.value())));
    }

    private static Value substitute(Arguments call) {
        long count = call.constantInteger("count", 0);
        if (count != 0 && count != 1) {
            throw new UntranslatableException("re.sub with a count of " + count);
        }
        return Value.of(regex(call).replace(call.block(), call.text("string"), call.constantText("repl"), count == 0));
    }
}
