package dev.pintail.sql.postgres;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.sql.postgres.RegexNode.Repeat;
import dev.pintail.sql.postgres.RegexNode.Start;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A pattern in RE2's syntax, and what is done with it, for PostgreSQL.
 *
 * <p>Where a text can match in several ways, RE2 takes the way that the pattern lists first, and PostgreSQL the longest. So each
 * later way gets a negative lookahead for the earlier ones, followed by the rest of the pattern. Then only RE2's way is left.
 * A lookahead is left out where the first characters show that it would change nothing.
 */
final class PostgresRegex {
    private static final Pattern UNICODE_CLASS = Pattern.compile("\\\\p\\{(\\w+)}");
    private static final Pattern REFERENCE = Pattern.compile("(?s)\\\\(.)");
    private static final int HIGHEST_COUNT = 255;
    private static final int MOST_COPIES = 40;
    private static final RegexNode NOTHING = RegexNode.sequence();

    private final PostgresFunctions functions;
    private final RegexNode root;
    private final List<Integer> captured = new ArrayList<>();

    PostgresRegex(PostgresFunctions functions, String re2) {
        this.functions = functions;
        this.root = Re2Parser.parse(re2);
    }

    /** For a use that only asks whether there is a match. */
    String pattern() {
        return text(plain(root));
    }

    String apply(Expr.Call call, String subject) {
        boolean all = call.op() == Op.REGEX_ALL || call.op() == Op.REGEX_REPLACE_ALL || call.op() == Op.REGEX_SPLIT;
        if (all && Start.of(root).shortest() == 0) {
            // The engines differ in whether an empty match may follow another match.
            throw PostgresLimitation.EMPTY_MATCH.refusal();
        }
        return switch (call.op()) {
            case REGEX_SEARCH -> "(" + subject + " ~ " + pattern() + ")";
            case REGEX_FULL_MATCH -> "(" + subject + " ~ " + text("^" + plain(RegexNode.sequence(root)) + "$") + ")";
            case REGEX_GROUP ->
                "pg_temp.first_match(" + subject + ", " + capturing(call) + ", " + place(group(call)) + ")";
            case REGEX_ALL ->
                "pg_temp.all_matches(" + subject + ", " + capturing(call) + ", " + place(group(call)) + ")";
            case REGEX_SPLIT -> "regexp_split_to_array(" + subject + ", " + text(exact(root, NOTHING, false)) + ")";
            default -> replaced(subject, PostgresText.constant(call.children().get(2)), all);
        };
    }

    /** The first item of a call that finds all matches. */
    String first(Expr.Call all, String subject) {
        return "(regexp_match(" + subject + ", " + capturing(all) + "))[" + place(group(all)) + "]";
    }

    private static int group(Expr.Call call) {
        return Exprs.constant(call.children().get(2), Long.class)
                .orElseThrow(PostgresLimitation.VARYING_PATTERN::refusal)
                .intValue();
    }

    private String capturing(Expr.Call call) {
        return text(exact(root, NOTHING, group(call) > 0));
    }

    /** Of a group, among those that are captured. Without any, PostgreSQL gives the whole match. */
    private int place(int group) {
        if (group > 0 && !captured.contains(group)) {
            throw PostgresLimitation.PATTERN.refusal();
        }
        return group == 0 ? 1 : captured.indexOf(group) + 1;
    }

    private String replaced(String subject, String replacement, boolean all) {
        String pattern = text(exact(root, NOTHING, replacement.contains("\\")));
        String translated = REFERENCE
                .matcher(replacement)
                .replaceAll(reference -> Matcher.quoteReplacement(
                        switch (reference.group(1)) {
                            case "0" -> "\\&";
                            case "\\" -> "\\\\";
                            default -> "\\" + place(Integer.parseInt(reference.group(1)));
                        }));
        return "regexp_replace(" + subject + ", " + pattern + ", " + PostgresText.text(translated)
                + (all ? ", 'g')" : ")");
    }

    /** The pattern as SQL, with a function for each Unicode class. */
    private String text(String pattern) {
        List<String> pieces = new ArrayList<>();
        int at = 0;
        for (MatchResult found : UNICODE_CLASS.matcher(pattern).results().toList()) {
            if (found.start() > at) {
                pieces.addAll(PostgresText.pieces(pattern.substring(at, found.start())));
            }
            String name = found.group(1);
            pieces.add(functions.define(
                            "unicode_" + name.toLowerCase(Locale.ROOT),
                            "The characters of Unicode's class " + name + ", for a pattern.",
                            "",
                            "text",
                            PostgresText.text(Re2Parser.ranges(Re2Parser.unicodeClass(name))))
                    + "()");
            at = found.end();
        }
        pieces.addAll(PostgresText.pieces(pattern.substring(at)));
        return pieces.size() == 1 ? pieces.get(0) : "(" + String.join(" || ", pieces) + ")";
    }

    /** Matches the same texts, in any way, and captures nothing. */
    private static String plain(RegexNode node) {
        if (node instanceof RegexNode.Chars chars) {
            return chars.spelt();
        } else if (node instanceof RegexNode.Assertion assertion) {
            return assertion.spelt();
        } else if (node instanceof Repeat repeat) {
            return atom(repeat.body(), plain(repeat.body())) + count(repeat.least(), repeat.most());
        }
        List<String> parts = node.parts().stream().map(PostgresRegex::plain).toList();
        return node instanceof RegexNode.Choice ? "(?:" + String.join("|", parts) + ")" : String.join("", parts);
    }

    private static String atom(RegexNode node, String printed) {
        return node instanceof RegexNode.Chars || node instanceof RegexNode.Choice ? printed : "(?:" + printed + ")";
    }

    private static String count(int least, int most) {
        if (Math.max(least, most) > HIGHEST_COUNT) {
            throw PostgresLimitation.PATTERN.refusal();
        }
        String count = "{" + least + (least == most ? "" : "," + (most < 0 ? "" : most)) + "}";
        return Map.of("{0,}", "*", "{1,}", "+", "{0,1}", "?", "{1}", "").getOrDefault(count, count);
    }

    /** Matches only in RE2's way, given what must follow. */
    private String exact(RegexNode node, RegexNode rest, boolean captures) {
        List<RegexNode> parts = node.parts();
        if (node instanceof RegexNode.Capture capture && captures) {
            captured.add(capture.number());
            return "(" + exact(capture.body(), rest, true) + ")";
        } else if (node instanceof RegexNode.Choice) {
            return choice(parts, rest, captures);
        } else if (node instanceof Repeat repeat) {
            return repeat(repeat, rest, captures);
        } else if (parts.isEmpty()) {
            return plain(node);
        }
        StringBuilder sequence = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            RegexNode after = new RegexNode.Sequence(parts.subList(i + 1, parts.size()));
            sequence.append(exact(parts.get(i), RegexNode.sequence(after, rest), captures));
        }
        return sequence.toString();
    }

    private String choice(List<RegexNode> ways, RegexNode rest, boolean captures) {
        List<Start> starts = ways.stream()
                .map(way -> Start.of(RegexNode.sequence(way, rest)))
                .toList();
        StringJoiner choice = new StringJoiner("|", "(?:", ")");
        for (int i = 0; i < ways.size(); i++) {
            Start own = starts.get(i);
            List<RegexNode> rivals = IntStream.range(0, i)
                    .filter(earlier -> !starts.get(earlier).beats(own))
                    .mapToObj(ways::get)
                    .toList();
            String guard = rivals.isEmpty()
                    ? ""
                    : unless(rivals.size() == 1 ? rivals.get(0) : new RegexNode.Choice(rivals), rest);
            choice.add(guard + exact(ways.get(i), rest, captures));
        }
        return choice.toString();
    }

    private static String unless(RegexNode... parts) {
        return "(?!" + plain(RegexNode.sequence(parts)) + ")";
    }

    private String repeat(Repeat repeat, RegexNode rest, boolean captures) {
        RegexNode body = repeat.body();
        int least = repeat.least();
        int most = repeat.most();
        if (least == 0 && most == 1) {
            Start taken = Start.of(RegexNode.sequence(body, rest));
            return !repeat.lazy() && taken.beats(Start.of(rest))
                    ? atom(body, exact(body, rest, captures)) + "?"
                    : choice(repeat.lazy() ? List.of(NOTHING, body) : List.of(body, NOTHING), rest, captures);
        } else if (least != most && Start.of(body).shortest() == 0) {
            throw PostgresLimitation.PATTERN.refusal();
        }
        RegexNode further = RegexNode.sequence(new Repeat(body, 0, -1, false), rest);
        Start more = Start.of(RegexNode.sequence(body, further));
        Start done = Start.of(rest);
        boolean settled = least == most || (repeat.lazy() ? done.beats(more) : more.beats(done));
        // Each round of these has the same choices, so one copy of the body serves them all.
        if ((body.isFixed() && settled)
                || (most < 0 && (least <= 1 || body.isFixed()) && (settled || !repeat.lazy()))) {
            String once = exact(body, further, captures && body.isFixed());
            return atom(body, once) + count(least, most) + (settled ? "" : unless(body, further));
        } else if (most < 0 && least == 0) {
            return "(?:" + unless(rest) + exact(body, further, false) + ")*";
        } else if (Math.max(least, most) > MOST_COPIES) {
            throw PostgresLimitation.PATTERN.refusal();
        }
        RegexNode unrolled = RegexNode.sequence(
                body, new Repeat(body, Math.max(0, least - 1), most < 0 ? -1 : most - 1, repeat.lazy()));
        if (most == 0) {
            return "";
        }
        return exact(least == 0 ? new Repeat(unrolled, 0, 1, repeat.lazy()) : unrolled, rest, false);
    }
}
