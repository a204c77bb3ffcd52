package dev.pintail.function;

import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import java.util.List;

/** Python's {@code re} module. */
final class RegexFunctions {
    static final List<Builtin> ALL = List.of(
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
                    call -> Value.of(regex(call).findAll(call.text("string")))),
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
        return Regex.parse(call.constantText("pattern"), call.constantInteger("flags", 0));
    }

    private static Value match(Arguments call, Regex regex) {
        Expr subject = call.text("string");
        return new Value.Match(regex, subject, call.block().let("found", Exprs.isTrue(regex.test(subject))));
    }

    static Value group(Value.Match match, Value key) {
        if (!(Values.scalar(key) instanceof Expr.Literal literal) || literal.value() == null) {
            throw new Unsupported("a group that is not a constant");
        }
        return Value.of(match.regex().group(match.subject(), match.regex().groupNumber(literal.value())));
    }

    private static Value substitute(Arguments call) {
        long count = call.constantInteger("count", 0);
        if (count != 0 && count != 1) {
            throw new Unsupported("re.sub with a count of " + count);
        }
        return Value.of(regex(call).replace(call.text("string"), call.constantText("repl"), count == 0));
    }
}
