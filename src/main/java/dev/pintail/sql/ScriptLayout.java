package dev.pintail.sql;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fits a script's lines to one width, and keeps what cannot be seen out of its comments. */
public final class ScriptLayout {
    public static final int LONGEST_LINE = 140;

    /** A line is broken no earlier than here, unless it has no other place. */
    private static final int SHORTEST_LINE = 50;

    /** How far before the limit a literal may be broken, for the sake of a natural place. */
    private static final int SLACK = 25;

    private static final Pattern BREAK = Pattern.compile("(?<=,) | (?=AND |OR |THEN |ELSE |WHEN |FILTER |\\|\\| )|( )");

    /** Two lines that may be one. */
    private static final Pattern CONTINUED = Pattern.compile(String.join(
            "|",
            ".*\n(?:THEN|ELSE|END)\\b.*",
            "(?:SELECT|WITH|CASE|\\),)\n(?!--).*",
            "CREATE TEMP MACRO .* AS\n.*;",
            "CREATE OR REPLACE TEMP FUNCTION .* RETURN\n.*;",
            "(?:SELECT|FROM) .*\n(?:FROM|WHERE|GROUP BY|(?:LEFT|INNER) JOIN) .*",
            ".* AS\n(?:SELECT \\*$|WITH$)",
            "CREATE .* AS (?:SELECT \\*\nFROM|WITH\n(?!--)).*",
            "WHERE .*\nORDER BY .*"));

    /** What must stay together within a literal. */
    private static final Pattern UNIT =
            Pattern.compile("''|\\\\(?:u\\p{XDigit}{4}|x\\p{XDigit}{2}|x\\{\\w+}|p\\{\\w+}|[^'])|.");

    private ScriptLayout() {}

    /** The same, with no quotes around a name that is a plain word and no keyword. A variable keeps them. */
    public static String of(String script, Set<String> keywords) {
        return of(script.lines()
                .map(line -> line.matches("\\s*--.*|SET VARIABLE .*") ? line : unquoted(line, keywords))
                .collect(Collectors.joining("\n", "", script.endsWith("\n") ? "\n" : "")));
    }

    private static String unquoted(String line, Set<String> keywords) {
        return SqlText.QUOTED.matcher(line).replaceAll(token -> {
            String word = token.group().substring(1, token.group().length() - 1);
            boolean plain = token.group(1) != null
                    && word.matches("[A-Za-z_]\\w*")
                    && !keywords.contains(word.toLowerCase(Locale.ROOT));
            return plain ? word : "$0";
        });
    }

    /** Joins each line to the one before it, if it only continues that and there is room. */
    private static List<String> joined(String script) {
        List<String> lines = new ArrayList<>();
        for (String line : script.split("\n", -1)) {
            String before = lines.isEmpty() ? "" : lines.get(lines.size() - 1);
            String both = before + " " + line.stripLeading();
            if (!before.isBlank()
                    && !before.stripLeading().startsWith("--")
                    && (both.length() <= LONGEST_LINE
                            || (line.length() > LONGEST_LINE && before.matches("\\s*SELECT|.* AS SELECT \\*")))
                    && CONTINUED.matcher(before.strip() + "\n" + line.strip()).matches()) {
                lines.set(lines.size() - 1, both);
            } else {
                lines.add(line);
            }
        }
        return lines;
    }

    public static String of(String script) {
        List<String> lines = new ArrayList<>();
        for (String line : joined(script)) {
            if (line.stripLeading().startsWith("--")) {
                addComment(
                        Quoting.Invisible.CHARACTER
                                .matcher(Normalizer.normalize(line, Normalizer.Form.NFC))
                                .replaceAll(" "),
                        lines);
            } else {
                addCode(line, lines);
            }
        }
        return String.join("\n", lines);
    }

    private static void addComment(String line, List<String> lines) {
        String rest = line;
        while (rest.length() > LONGEST_LINE) {
            int space = rest.lastIndexOf(' ', LONGEST_LINE);
            int cut = space > SHORTEST_LINE ? space : rest.offsetByCodePoints(LONGEST_LINE, -1);
            lines.add(rest.substring(0, cut));
            rest = "--   " + rest.substring(cut).stripLeading();
        }
        lines.add(rest);
    }

    private static void addCode(String line, List<String> lines) {
        String margin = " "
                .repeat(2 + Math.min(SLACK, line.length() - line.stripLeading().length()));
        String rest = line;
        while (rest.length() > LONGEST_LINE) {
            int space = bestSpace(rest);
            int inLiteral = space < SHORTEST_LINE ? placeInLiteral(rest) : -1;
            if (inLiteral > SHORTEST_LINE) {
                // The engines join literals that only a line break parts.
                lines.add(rest.substring(0, inLiteral) + "'");
                rest = margin + "'" + rest.substring(inLiteral);
            } else if (space > margin.length()) {
                lines.add(rest.substring(0, space));
                rest = margin + rest.substring(space + 1);
            } else {
                break;
            }
        }
        lines.add(rest);
    }

    /** The space that fits and parts the largest expressions, or -1. */
    private static int bestSpace(String line) {
        String code = SqlText.masked(line);
        int best = -1;
        long least = Long.MAX_VALUE;
        for (Matcher space = BREAK.matcher(code); space.find() && space.start() <= LONGEST_LINE; ) {
            String before = code.substring(0, space.start());
            long depth = before.chars().filter(c -> c == '(').count()
                    - before.chars().filter(c -> c == ')').count();
            long cost = depth + (space.group(1) == null ? 0 : 10) + (space.start() < SHORTEST_LINE ? 100 : 0);
            if (cost <= least && !before.isBlank()) {
                least = cost;
                best = space.start();
            }
        }
        return best;
    }

    /** A place near the line's limit that lies in a text literal, and parts no escape or doubled quote; or -1. */
    private static int placeInLiteral(String line) {
        for (Matcher token = SqlText.QUOTED.matcher(line); token.find() && token.start() < LONGEST_LINE - SLACK; ) {
            if (token.group(1) == null && token.end() > LONGEST_LINE - SLACK) {
                int last = -1;
                int natural = -1;
                Matcher unit = UNIT.matcher(line).region(token.start() + 1, token.end() - 1);
                while (unit.find() && unit.end() < Math.min(LONGEST_LINE, token.end() - 1)) {
                    last = unit.end();
                    natural = unit.group().equals("|") || unit.group().equals(" ") ? last : natural;
                }
                return natural > last - SLACK ? natural : last;
            }
        }
        return -1;
    }
}
