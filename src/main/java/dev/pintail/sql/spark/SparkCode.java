package dev.pintail.sql.spark;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.duckdb.DuckDbOps;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts Spark SQL together. Spark cannot name a value within an expression, so a function of a one-item list does it. */
record SparkCode(ExprPrinter exprs) {
    private static final Pattern CHEAP = Pattern.compile("`[^`]*`(?:\\.\\w+)?|'[^']{0,40}'|\\(?-?[0-9.]+[LD]?\\)?");

    /** A comment, a quoted name, or a text literal as group 1. */
    private static final Pattern TOKEN = Pattern.compile("--.*|`[^`]*`|('[^']*')");

    /** An escaped quote as group 1, or any other escape. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:(u0027)|.)");
    /** With all that Spark or its command line would read as more than text escaped. */
    static String text(String value) {
        StringBuilder sql = new StringBuilder("'");
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c == '\\') {
                sql.append("\\\\");
            } else if (c < ' ' || c > '~' || c == '\'' || c == ';' || (c == '$' && value.startsWith("{", i + 1))) {
                sql.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                sql.append(c);
            }
        }
        return sql + "'";
    }

    /** The finished script with quotes escaped as people would write them. The layout needs them spelt as numbers. */
    static String withPlainQuotes(String script) {
        return TOKEN.matcher(script)
                .replaceAll(token -> token.group(1) == null
                        ? "$0"
                        : Matcher.quoteReplacement(ESCAPE.matcher(token.group())
                                .replaceAll(escape -> escape.group(1) == null ? "$0" : "\\\\'")));
    }

    static String type(Type type) {
        return switch (type.kind()) {
            case NONE, TEXT, JSON -> "STRING";
            case LIST -> "ARRAY<" + type(type.item()) + ">";
            default -> DuckDbOps.type(type);
        };
    }

    static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    static String when(String condition, String value, String otherwise) {
        return "if(" + condition + ", " + value + ", " + otherwise + ")";
    }

    static String constant(Expr expr) {
        return Exprs.constant(expr, String.class).orElseThrow(SparkLimitation.VARYING_PATTERN::refusal);
    }

    String function(UnaryOperator<String> body) {
        Column item = Column.root("v", Type.NONE);
        return exprs.lambda(List.of(item), () -> body.apply(exprs.print(item)));
    }

    String function(BinaryOperator<String> body) {
        Column first = Column.root("v", Type.NONE);
        Column second = Column.root("w", Type.NONE);
        return exprs.lambda(List.of(first, second), () -> body.apply(exprs.print(first), exprs.print(second)));
    }

    String each(String list, UnaryOperator<String> body) {
        return "transform(" + list + ", " + function(body) + ")";
    }

    /** The body may use the value any number of times. */
    String let(String value, UnaryOperator<String> body) {
        return CHEAP.matcher(value).matches() ? body.apply(value) : each("array(" + value + ")", body) + "[0]";
    }

    String let(String first, String second, BinaryOperator<String> body) {
        return let(first, one -> let(second, other -> body.apply(one, other)));
    }

    /** A pattern that matches only this path. */
    static String exactly(String path) {
        return path.replaceAll("[*?\\[\\]{},\\\\]", "\\\\$0");
    }
}
