package dev.pintail.sql.postgres;

import dev.pintail.plan.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times to and from text by strftime's codes. PostgreSQL's to_timestamp would raise, and would guess at what does not fit. */
record PostgresTimes(PostgresLists lists) {
    private static final Pattern PART = Pattern.compile("(?s)%-?.|\\s+|[^%\\s]+");
    private static final String SPACE = "[ \\t-\\r]";
    private static final String MONTHS =
            "january|february|march|april|may|june|july|august|september|october|november|december";
    private static final String DAYS = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";

    /** The patterns of to_char. */
    private static final Map<Character, String> PATTERNS = Map.ofEntries(
            Map.entry('Y', "YYYY"),
            Map.entry('y', "YY"),
            Map.entry('m', "MM"),
            Map.entry('d', "DD"),
            Map.entry('j', "DDD"),
            Map.entry('H', "HH24"),
            Map.entry('I', "HH12"),
            Map.entry('M', "MI"),
            Map.entry('S', "SS"),
            Map.entry('f', "US"),
            Map.entry('p', "AM"),
            Map.entry('b', "Mon"),
            Map.entry('B', "FMMonth"),
            Map.entry('a', "Dy"),
            Map.entry('A', "FMDay"),
            Map.entry('G', "IYYY"),
            Map.entry('V', "IW"),
            Map.entry('u', "ID"));

    static String part(String name, String time) {
        String field = name.equals("microsecond") ? "microseconds" : name;
        String value = "extract(" + field + " FROM " + time + "::timestamp)";
        return (name.equals("second") ? "floor(" + value + ")" : value) + "::bigint";
    }

    /** PostgreSQL takes a name such as CET for an offset without summer time, and +02 for a zone in the west. */
    static String zone(Expr name) {
        String zone = PostgresText.constant(name);
        if (!zone.matches("UTC|GMT|[A-Za-z]+/.+")) {
            throw PostgresLimitation.ZONE.refusal();
        }
        return PostgresText.text(zone);
    }

    private static List<String> parts(String format) {
        return PART.matcher(format).results().map(MatchResult::group).toList();
    }

    private static boolean isCode(String part) {
        return part.startsWith("%") && !part.equals("%%");
    }

    String format(String value, String format) {
        List<String> parts = parts(format);
        if (parts.stream().noneMatch(part -> part.matches("%[wUW]"))) {
            return toChar(value, parts);
        }
        return lists.let(
                value,
                time -> parts.stream()
                        .map(part -> switch (part) {
                            case "%w" -> part("dow", time) + "::text";
                            case "%U" -> week(time, "6 - " + part("dow", time));
                            case "%W" -> week(time, "7 - " + part("isodow", time));
                            default -> toChar(time, List.of(part));
                        })
                        .collect(Collectors.joining(" || ", "(", ")")));
    }

    private static String week(String time, String daysLeft) {
        return "to_char((" + part("doy", time) + " + " + daysLeft + ") / 7, 'FM00')";
    }

    private static String toChar(String time, List<String> parts) {
        StringBuilder pattern = new StringBuilder();
        boolean afterCode = false;
        for (String part : parts) {
            if (isCode(part)) {
                String letters = PATTERNS.get(part.charAt(part.length() - 1));
                if (letters == null) {
                    throw PostgresLimitation.FORMAT.refusal();
                }
                // Empty quotes keep two patterns from reading as a third.
                pattern.append(afterCode ? "\"\"" : "")
                        .append(part.startsWith("%-") ? "FM" : "")
                        .append(letters);
            } else {
                String plain = part.replace("%%", "%");
                pattern.append(plain.matches("[-/:. ]+") ? plain : '"' + plain.replaceAll("[\"\\\\]", "\\\\$0") + '"');
            }
            afterCode = isCode(part);
        }
        return "to_char(" + time + "::timestamp, " + PostgresText.text(pattern.toString()) + ")";
    }

    /** As DuckDB reads: each number takes as many digits as it may have, and white space stands for any. */
    String parse(String value, String format) {
        StringBuilder pattern = new StringBuilder("^" + SPACE + "*");
        List<Character> fields = new ArrayList<>();
        List<String> parts = parts(format.strip());
        for (int i = 0; i < parts.size(); i++) {
            String part = parts.get(i);
            if (isCode(part)) {
                char letter = part.charAt(part.length() - 1);
                boolean beforeDigit = i + 1 < parts.size() && parts.get(i + 1).matches("(?s)[%0-9].*");
                fields.add(letter);
                pattern.append('(').append(field(letter, beforeDigit)).append(')');
            } else if (part.isBlank()) {
                pattern.append(SPACE + "+");
            } else {
                part.replace("%%", "%").codePoints().forEach(c -> pattern.append(RegexNode.literal(c)));
            }
        }
        String whole = PostgresText.text(pattern + SPACE + "*$");
        return lists.named(
                "part",
                found -> "(SELECT " + time(fields, letter -> found + "[" + (fields.indexOf(letter) + 1) + "]")
                        + " FROM regexp_match(" + value + ", " + whole + ") AS parts(" + found + ") WHERE " + found
                        + " IS NOT NULL)");
    }

    private static String field(char letter, boolean beforeDigit) {
        IntFunction<String> digits = most ->
                beforeDigit ? "[0-9]{" + most + "}|[0-9]{1," + (most - 1) + "}(?![0-9])" : "[0-9]{1," + most + "}";
        return switch (letter) {
            case 'Y' -> digits.apply(4);
            case 'j' -> digits.apply(3);
            case 'f' -> digits.apply(6);
            case 'y', 'm', 'd', 'H', 'I', 'M', 'S' -> digits.apply(2);
            case 'p' -> anyCase("am|pm");
            case 'b' -> anyCase(shortened(MONTHS));
            case 'B' -> anyCase(MONTHS);
            case 'a' -> anyCase(shortened(DAYS));
            case 'A' -> anyCase(DAYS);
            case 'z' -> "[+-][0-9]{2}(?::?[0-9]{2})?";
            default -> throw PostgresLimitation.WEEK_CODES.refusal();
        };
    }

    private static String shortened(String names) {
        return names.replaceAll("(\\w{3})\\w*", "$1");
    }

    private static String anyCase(String words) {
        return Pattern.compile("[a-z]")
                .matcher(words)
                .replaceAll(letter -> "[$0" + letter.group().toUpperCase(Locale.ROOT) + "]");
    }

    private static String time(List<Character> fields, Function<Character, String> found) {
        BiFunction<Character, String, String> number =
                (letter, otherwise) -> fields.contains(letter) ? found.apply(letter) + "::bigint" : otherwise;
        Function<Character, String> word = letter -> "lower(" + found.apply(letter) + PostgresText.BY_CODE_POINT + ")";
        String year =
                number.apply('Y', fields.contains('y') ? "(" + number.apply('y', "") + " + 31) % 100 + 1969" : "1900");
        char named = fields.contains('b') ? 'b' : 'B';
        String month = number.apply(
                'm',
                fields.contains(named)
                        ? "strpos('" + shortened(MONTHS) + "', left(" + word.apply(named) + ", 3)) / 4 + 1"
                        : "1");
        String day = "pg_temp.try_date(" + year + ", " + month + ", " + number.apply('d', "1") + ")";
        if (fields.contains('j') && !fields.contains('d')) {
            day += " + CASE WHEN " + number.apply('j', "") + " BETWEEN 1 AND 366 THEN " + found.apply('j')
                    + "::integer - 1 END";
        }
        if (fields.stream().noneMatch(letter -> "HIMSfz".indexOf(letter) >= 0)) {
            return "(" + day + ")::timestamp";
        }
        String hour = number.apply('H', "0");
        if (fields.contains('I')) {
            String afternoon =
                    fields.contains('p') ? " % 12 + CASE " + word.apply('p') + " WHEN 'pm' THEN 12 ELSE 0 END" : "";
            hour = "CASE WHEN " + number.apply('I', "") + " BETWEEN 1 AND 12 THEN " + number.apply('I', "") + afternoon
                    + " END";
        }
        String second =
                number.apply('S', "0") + (fields.contains('f') ? " + ('0.' || " + found.apply('f') + ")::numeric" : "");
        String time = day + " + pg_temp.try_clock(" + hour + ", " + number.apply('M', "0") + ", " + second + ")";
        if (!fields.contains('z')) {
            return time;
        }
        String offset = "rpad(replace(" + found.apply('z') + ", ':', ''), 5, '0')::integer";
        return time + " - make_interval(hours => " + offset + " / 100, mins => " + offset + " % 100)";
    }
}
