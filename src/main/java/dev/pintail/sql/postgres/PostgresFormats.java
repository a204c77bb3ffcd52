package dev.pintail.sql.postgres;

import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Numbers as text, by the formats of C's printf and those in braces. PostgreSQL's own format has none for numbers. */
final class PostgresFormats {
    private static final Pattern PART =
            Pattern.compile("%0?(\\d*)([dx])|(?:%|\\{:(,?))\\.(\\d+)([ef])}?|\\{:,}|[^%{]+|.");

    private PostgresFormats() {}

    static String numbers(String format, List<String> values) {
        Iterator<String> rest = values.iterator();
        return PART.matcher(format)
                .results()
                .map(part -> part(part, rest))
                .collect(Collectors.joining(" || ", "(", ")"));
    }

    private static String part(MatchResult part, Iterator<String> values) {
        String code = part.group();
        if (code.equals("{:,}")) {
            return grouped(values.next() + "::text");
        } else if (part.group(2) != null
                && (code.startsWith("%0") || part.group(1).isEmpty())) {
            String digits = part.group(2).equals("x") ? "to_hex(" + values.next() + ")" : values.next() + "::text";
            return part.group(1).isEmpty() ? digits : "pg_temp.pad_zeros(" + digits + ", " + part.group(1) + ")";
        } else if ("f".equals(part.group(5))) {
            String digits = "pg_temp.format_fixed(" + values.next() + ", " + part.group(4) + ")";
            return ",".equals(part.group(3)) ? grouped(digits) : digits;
        } else if ("e".equals(part.group(5))) {
            int places = Integer.parseInt(part.group(4));
            return "pg_temp.format_exponent(" + values.next() + ", '9" + (places == 0 ? "" : "." + "9".repeat(places))
                    + "EEEE')";
        } else if (code.startsWith("%") || code.startsWith("{")) {
            throw PostgresLimitation.FORMAT.refusal();
        }
        return PostgresText.text(code);
    }

    private static String grouped(String digits) {
        return "regexp_replace(" + digits + ", '(?<=^-?[0-9]+)(?=(?:[0-9]{3})+(?![0-9]))', ',', 'g')";
    }
}
