package dev.pintail.sql;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Looks into printed SQL. Every column's name in it is quoted, and no literal escapes a quote by a backslash. */
final class SqlText {
    /** A text literal, or a quoted name as group 1. */
    static final Pattern QUOTED = Pattern.compile("(?:'[^']*+')++|((?:\"[^\"]*+\")++|(?:`[^`]*+`)++)");

    private static final Pattern NAME = Pattern.compile("(?:\"[^\"]*+\")++|(?:`[^`]*+`)++|(?!true|false)[a-z]\\w*");
    private static final Pattern NESTING = Pattern.compile("[(\\[]|\\bCASE\\b|([)\\]]|\\bEND\\b)|(\\s|^-)");

    private SqlText() {}

    static boolean isName(String sql) {
        return NAME.matcher(sql).matches();
    }

    /** Each use of a quoted name. */
    static List<String> names(String sql) {
        return QUOTED.matcher(sql)
                .results()
                .map(token -> token.group(1))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The same length of text, with x for each character of a literal or a quoted name. */
    static String masked(String sql) {
        return QUOTED.matcher(sql).replaceAll(token -> "x".repeat(token.group().length()));
    }

    /** Whether it may stand as an operand without brackets. */
    private static boolean isOperand(String sql) {
        int depth = 0;
        for (Matcher token = NESTING.matcher(masked(sql)); token.find(); ) {
            if (token.group(2) == null) {
                depth += token.group(1) == null ? 1 : -1;
            } else if (depth == 0) {
                return false;
            }
        }
        return true;
    }

    /** Replaces quoted names by expressions, with brackets where they are needed. */
    static String substituted(String sql, Map<String, String> values) {
        return QUOTED.matcher(sql).replaceAll(token -> {
            String value = values.get(token.group());
            if (value == null) {
                return "$0";
            }
            String before = sql.substring(sql.lastIndexOf('\n', token.start()) + 1, token.start());
            boolean alone = (token.start() == 0 || before.endsWith("(") || before.endsWith(", "))
                    && (token.end() == sql.length() || ",)".indexOf(sql.charAt(token.end())) >= 0);
            String margin = " ".repeat(before.length() - before.stripLeading().length());
            return Matcher.quoteReplacement(
                    (alone || isOperand(value) ? value : "(" + value + ")").replace("\n", "\n" + margin));
        });
    }
}
