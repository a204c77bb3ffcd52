package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern in RE2's syntax, and what is done with it, for Spark, which has Java's patterns. */
final class SparkRegex {
    private static final Pattern TOKEN =
            Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\(\\?m:[$^]\\)|\\(\\?[a-z]+[:)]|\\[\\^?]?|.");

    private final SparkCode code;
    private final String pattern;

    SparkRegex(SparkCode code, String re2) {
        this.code = code;
        this.pattern = translate(re2);
    }

    private static String translate(String re2) {
        StringBuilder java = new StringBuilder();
        boolean inClass = false;
        Matcher tokens = TOKEN.matcher(re2);
        for (int at = 0; at < re2.length() && tokens.find(at); ) {
            boolean plain = inClass && !tokens.group().startsWith("\\");
            String token = plain ? Character.toString(re2.codePointAt(at)) : tokens.group();
            at += token.length();
            java.append(
                    plain
                            ? (token.equals("[") || token.equals("&") ? "\\" : "") + token
                            : switch (token) {
                                case "$" -> "\\z";

                                case "(?m:^)" -> "(?<![^\\n])";
                                case "(?m:$)" -> "(?![^\\n])";
                                case "\\s" -> inClass ? "\\t\\n\\f\\r " : "[\\t\\n\\f\\r ]";
                                default -> token;
                            });
            inClass = inClass ? !token.equals("]") : token.startsWith("[");
        }
        // Only \n ends a line, and case is ignored beyond ASCII too.
        return "(?du:" + java.toString().replace("\\p{Han}", "\\p{IsHan}") + ")";
    }

    String apply(Expr.Call call, String subject) {
        String start = "(" + subject + ", ";
        return switch (call.op()) {
            case REGEX_SEARCH -> "rlike" + start + text(pattern) + ")";
            case REGEX_FULL_MATCH -> "rlike" + start + text("\\A" + pattern + "\\z") + ")";
            case REGEX_GROUP -> "regexp_extract" + start + text(pattern) + ", " + group(call) + ")";
            case REGEX_ALL -> all(subject, group(call));
            case REGEX_REPLACE_ALL ->
                "regexp_replace" + start + text(pattern) + ", " + text(replacement(call, 0)) + ")";
            // Spark replaces every match, so this one starts where the text does.
            case REGEX_REPLACE_FIRST ->
                "regexp_replace" + start + text("\\A((?s:.*?))" + pattern) + ", " + text("$1" + replacement(call, 1))
                        + ")";
            default -> "split" + start + text(pattern) + ")";
        };
    }

    /** Spark gives '' for a group that took no part. A reference to it tells, which is needed only in the first match. */
    private String all(String value, long group) {
        return code.let(value, subject -> {
            String found = "regexp_extract_all(" + subject + ", " + text(pattern) + ", " + group + ")";
            String tookPart = "rlike(" + subject + ", " + text("\\A(?>(?s:.*?)" + pattern + ")\\" + group) + ")";
            BinaryOperator<String> orNone =
                    (item, index) -> SparkCode.when(index + " > 0 OR " + item + " <> '' OR " + tookPart, item);
            return group == 0 ? found : "transform(" + found + ", " + code.function(orNone) + ")";
        });
    }

    private static long group(Expr.Call call) {
        return Exprs.constant(call.children().get(2), Long.class).orElseThrow(SparkLimitation.VARYING_PATTERN::refusal);
    }

    private static String replacement(Expr.Call call, int groupsBefore) {
        return Pattern.compile("(?s)\\\\(.)|[$0-9]")
                .matcher(SparkCode.constant(call.children().get(2)))
                .replaceAll(token -> Matcher.quoteReplacement(replacementToken(token, groupsBefore)));
    }

    private static String replacementToken(MatchResult token, int groupsBefore) {
        String escaped = token.group(1);
        if (escaped == null) {
            return "\\" + token.group();
        }
        return Character.isDigit(escaped.charAt(0)) ? "$" + (Integer.parseInt(escaped) + groupsBefore) : token.group();
    }
}
