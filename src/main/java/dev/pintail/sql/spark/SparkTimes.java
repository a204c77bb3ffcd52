package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;
import static dev.pintail.sql.spark.SparkCode.when;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times to and from text by strftime's codes, for which Spark has other letters and other rules. */
record SparkTimes(SparkCode code) {
    private static final Pattern PART = Pattern.compile("(?s)%-?.|\\s+|[^%\\s]+");
    private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";
    private static final String DAYS = "mon|tues|wednes|thurs|fri|satur|sun";

    /** Spark's letters for the codes of numbers. The code without padding, such as %-m, takes only the first. */
    private static final Map<String, String> NUMBERS =
            Map.of("%m", "MM", "%d", "dd", "%H", "HH", "%I", "hh", "%M", "mm", "%S", "ss", "%j", "DDD");

    private static final Map<String, String> OTHERS = Map.of(
            "%y", "yy", "%Y", "yyyy", "%f", "SSSSSS", "%p", "a", "%b", "MMM", "%B", "MMMM", "%a", "EEE", "%A", "EEEE");

    static String part(String name, String time) {
        return switch (name) {
            case "isodow" -> "weekday(" + time + ") + 1";
            case "doy" -> "dayofyear(" + time + ")";
            case "week" -> "weekofyear(" + time + ")";
            case "isoyear" -> "extract(YEAROFWEEK FROM " + time + ")";
            case "microsecond" -> "pmod(unix_micros(timestamp(" + time + ")), 60000000)";
            default -> name + "(" + time + ")";
        };
    }

    private static List<String> parts(String format) {
        return PART.matcher(format).results().map(MatchResult::group).toList();
    }

    String format(String value, String format) {
        return code.let(
                value,
                time -> parts(format).stream()
                        .map(part -> formatPart(part, time))
                        .collect(Collectors.joining(", ", "CASE WHEN " + time + " IS NOT NULL THEN concat(", ") END")));
    }

    private static String formatPart(String part, String time) {
        String letters = NUMBERS.getOrDefault(part, OTHERS.get(part));
        String padded = part.startsWith("%-") ? NUMBERS.get("%" + part.substring(2)) : null;
        if (padded != null) {
            letters = padded.substring(0, 1);
        }
        return switch (part) {
            case "%%" -> "'%'";
            case "%-y" -> "string(year(" + time + ") % 100)";
            case "%u" -> "string(" + part("isodow", time) + ")";
            case "%w" -> "string(dayofweek(" + time + ") - 1)";
            case "%G" -> "lpad(" + part("isoyear", time) + ", 4, '0')";
            case "%V" -> "lpad(" + part("week", time) + ", 2, '0')";
            case "%U" -> "lpad((dayofyear(" + time + ") + 7 - dayofweek(" + time + ")) div 7, 2, '0')";
            case "%W" -> "lpad((dayofyear(" + time + ") + 6 - weekday(" + time + ")) div 7, 2, '0')";
            default -> letters == null ? text(part) : "date_format(" + time + ", '" + letters + "')";
        };
    }

    /** As DuckDB reads: each number takes as many digits as it may have, and white space stands for any. */
    String parse(String value, String format) {
        StringBuilder pattern = new StringBuilder("\\A\\s*");
        List<Character> fields = new ArrayList<>();
        for (String part : parts(format.strip())) {
            char letter = part.charAt(part.length() - 1);
            if (!part.startsWith("%") || letter == '%') {
                pattern.append(part.isBlank() ? "\\s+" : Pattern.quote(part.replace("%%", "%")));
            } else {
                fields.add(letter);
                pattern.append('(').append(field(letter)).append(')');
            }
        }
        String whole = text(pattern + "\\s*\\z");
        return code.let(value, text -> {
            String arguments = "(" + text + ", " + whole;
            String time =
                    time(fields, letter -> "regexp_extract" + arguments + ", " + (fields.indexOf(letter) + 1) + ")");
            return when("rlike" + arguments + ")", time);
        });
    }

    private static String field(char letter) {
        return switch (letter) {
            case 'Y' -> "[0-9]{1,4}+";
            case 'j' -> "[0-9]{1,3}+";
            case 'f' -> "[0-9]{1,6}+";
            case 'y', 'm', 'd', 'H', 'I', 'M' -> "[0-9]{1,2}+";
            case 'S' -> "(?!6)[0-9]{2}|[0-9](?![0-9])";
            case 'p' -> "(?i:[ap]m)";
            case 'b' -> "(?i:" + MONTHS.replaceAll("...(?!$)", "$0|") + ")";
            case 'B' -> "(?i:january|february|march|april|may|june|july|august|september|october|november|december)";
            case 'a' -> "(?i:" + DAYS.replaceAll("(\\w{3})\\w*", "$1") + ")";
            case 'A' -> "(?i:(?:" + DAYS + ")day)";
            case 'z' -> "[+-][0-9]{2}(?::?[0-9]{2})?";
            default -> throw SparkLimitation.WEEK_CODES.refusal();
        };
    }

    private String time(List<Character> fields, Function<Character, String> found) {
        BiFunction<Character, String, String> number =
                (letter, otherwise) -> fields.contains(letter) ? "int(" + found.apply(letter) + ")" : otherwise;
        String year =
                number.apply('Y', fields.contains('y') ? "(" + number.apply('y', "") + " + 31) % 100 + 1969" : "1900");
        char named = fields.contains('b') ? 'b' : 'B';
        String month = number.apply(
                'm',
                fields.contains(named)
                        ? "int(instr('" + MONTHS + "', lower(left(" + found.apply(named) + ", 3))) div 3 + 1)"
                        : "1");
        String afternoon =
                fields.contains('p') ? " % 12 + " + when("lower(" + found.apply('p') + ") = 'pm'", "12", "0") : "";
        String hour = fields.contains('I')
                ? code.let(number.apply('I', ""), twelve -> when(twelve + " BETWEEN 1 AND 12", twelve + afternoon))
                : number.apply('H', "0");
        String second = number.apply('S', "0")
                + (fields.contains('f') ? " + CAST('0.' || " + found.apply('f') + " AS DECIMAL(7, 6))" : "");
        String time = "try_make_timestamp("
                + String.join(", ", year, month, number.apply('d', "1"), hour, number.apply('M', "0"), second) + ")";
        if (fields.contains('j') && !fields.contains('d')) {
            time = code.let(
                    number.apply('j', ""),
                    time,
                    (day, start) ->
                            when(day + " BETWEEN 1 AND 366", "timestampadd(DAY, " + day + " - 1, " + start + ")"));
        }
        return fields.contains('z') ? toUtc(time, found.apply('z')) : time;
    }

    private String toUtc(String local, String zone) {
        return code.let("rpad(replace(" + zone + ", ':', ''), 5, '0')", offset -> {
            String minutes = "(int(substr(" + offset + ", 2, 2)) * 60 + int(right(" + offset + ", 2)))";
            String sign = when("startswith(" + offset + ", '-')", "1", "-1");
            return "timestampadd(MINUTE, " + minutes + " * " + sign + ", " + local + ")";
        });
    }
}
