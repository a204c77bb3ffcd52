package dev.pintail.formula.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.PythonExpressions;
import dev.pintail.python.Scope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Regular expressions. Each call is handed to Python's re, so it runs as SQL where that is exact. */
final class PatternMatchFunctions {
    static final List<FormulaFunction> ALL = List.of(
            FormulaFunction.of(
                    "REGEXTEST(text, pattern, [ignore_case])",
                    "TRUE if the pattern matches anywhere in the text.",
                    "REGEXTEST(\"A-17\",\"[0-9]+\")",
                    "TRUE",
                    call -> python(
                            call,
                            Type.BOOLEAN,
                            "bool(re.search(%s, {text}, flags=%s))".formatted(pattern(call), flags(call, 2)))),
            FormulaFunction.of(
                    "REGEXEXTRACT(text, pattern, [mode], [ignore_case])",
                    "The first match. Mode 1 gives a list of all matches, and mode 2 the groups of the first.",
                    "REGEXEXTRACT(\"A-17\",\"[0-9]+\")",
                    "\"17\"",
                    PatternMatchFunctions::extract),
            FormulaFunction.of(
                    "REGEXREPLACE(text, pattern, replacement, [instance], [ignore_case])",
                    "With all matches replaced, or only the nth. $1 stands for the first group.",
                    "REGEXREPLACE(\"(030) 12-34\",\"[^0-9]\",\"\")",
                    "\"0301234\"",
                    PatternMatchFunctions::replace));

    private PatternMatchFunctions() {}

    private static String quoted(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }

    /** Python spells a named group, a letter and the end of the text in its own way. */
    private static String pattern(CallArguments call) {
        return quoted(Pattern.compile("(?s)\\[\\^?]?(?:\\\\.|[^]\\\\])*]|\\\\p\\{L}|\\\\.|\\(\\?<(?=[A-Za-z_])")
                .matcher(call.constantText(1))
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "(?<" -> "(?P<";
                            case "\\p{L}" -> "[^\\W\\d_]";
                            case "\\z" -> "\\Z";
                            default -> part.group();
                        })));
    }

    private static String flags(CallArguments call, int index) {
        return call.constantTruth(index, false) ? "re.I" : "0";
    }

    private static Expr extract(CallArguments call) {
        String arguments = "(%s, {text}, flags=%s)".formatted(pattern(call), flags(call, 3));
        long groups = Pattern.compile("(?s)\\\\.|\\[\\^?]?(?:\\\\.|[^]\\\\])*]|(\\((?!\\?)|\\(\\?P?<[A-Za-z_])")
                .matcher(call.constantText(1))
                .results()
                .filter(part -> part.group(1) != null)
                .count();
        long mode = call.constantWhole(2, 0);
        Type texts = Type.listOf(Type.TEXT);
        Expr found;
        if (mode == 0 || (mode == 2 && groups <= 1)) {
            found = python(call, Type.TEXT, "re.search" + arguments + ".group(" + (mode == 0 ? 0 : groups) + ")");
        } else if (mode == 1) {
            Expr all = python(
                    call,
                    texts,
                    groups == 0 ? "re.findall" + arguments : "[m.group(0) for m in re.finditer" + arguments + "]");
            found = Exprs.when(Op.LESS.of(0, Op.LENGTH.of(all)), all);
        } else if (mode == 2) {
            found = python(
                    call,
                    texts,
                    "[g or '' for g in re.search%1$s.groups()] if re.search%1$s else None".formatted(arguments));
        } else {
            throw call.refusal(2, "must be 0, 1 or 2", null);
        }
        return call.context().required(found, FormulaError.NOT_AVAILABLE, "REGEXEXTRACT found no match");
    }

    private static Expr replace(CallArguments call) {
        String replacement = quoted(call.constantText(2)
                .replace("\\", "\\\\")
                .replaceAll("\\$(?:(\\$)|([0-9]+))", "$1\\\\g<$2>")
                .replace("\\g<>", ""));
        long instance = call.constantWhole(3, 0);
        if (instance == 0 || instance == 1) {
            return python(
                    call,
                    Type.TEXT,
                    "re.sub(%s, %s, {text}, count=%s, flags=%s)"
                            .formatted(pattern(call), replacement, instance, flags(call, 4)));
        }
        String chosen = "list(re.finditer(%s, {text}, flags=%s))[%s:][:1]"
                .formatted(pattern(call), flags(call, 4), instance > 0 ? instance - 1 : instance);
        String enough = "len(list(re.finditer(%s, {text}, flags=%s))) >= %s"
                .formatted(pattern(call), flags(call, 4), Math.abs(instance));
        return python(
                call,
                Type.TEXT,
                "[{text}[:m.start()] + m.expand(%s) + {text}[m.end():] for m in %s][0] if %s else {text}"
                        .formatted(replacement, chosen, enough));
    }

    private static Expr python(CallArguments call, Type type, String source) {
        Expr text = call.text(0);
        Column column = text instanceof Column named ? named : call.block().define("text", text);
        Scope scope = new TextScope(call.context().scope(), new Schema(List.of(new Field("text", column))), call);
        try {
            return call.let(Exprs.cast(new PythonExpressions(source, null, scope, call.block()).value(), type));
        } catch (DiagnosticException refused) {
            throw atPattern(call, refused.diagnostics().get(0)).error();
        }
    }

    /** The same message about the formula's pattern, since the user has not written the Python. */
    private static Diagnostic atPattern(CallArguments call, Diagnostic about) {
        String message = about.span() == null
                ? about.message()
                : about.message()
                        .replace(
                                Wording.quote(about.span().covered()),
                                "this " + call.node().name());
        return Diagnostic.of(about.severity(), Character.toUpperCase(message.charAt(0)) + message.substring(1))
                .withHint(about.hint())
                .because(about.cause())
                .at(call.argument(1).span());
    }

    /** Has one column, and no parameters. */
    private record TextScope(Scope outer, Schema schema, CallArguments call) implements Scope {
        @Override
        public Map<String, Expr> meta() {
            return Map.of();
        }

        @Override
        public Map<String, String> parameters() {
            return Map.of();
        }

        @Override
        public Set<String> observe(Expr text) {
            return outer.observe(text);
        }

        @Override
        public Found lookUp(String id, Expr key) {
            return outer.lookUp(id, key);
        }

        @Override
        public Map<String, Object> environment(String mentions) {
            return Map.of();
        }

        @Override
        public boolean isForExport() {
            return outer.isForExport();
        }

        @Override
        public void report(Diagnostic diagnostic) {
            outer.report(atPattern(call, diagnostic));
        }
    }
}
