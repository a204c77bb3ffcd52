package dev.pintail.sql.spark;

import static dev.pintail.sql.spark.SparkCode.text;
import static dev.pintail.sql.spark.SparkCode.when;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Floats as text. Java rounds their shortest digits and not their value, so Spark's own functions would be off. */
record SparkNumbers(SparkCode code) {
    private static final Pattern FIXED = Pattern.compile("%\\.(\\d+)f|\\{:(,?)\\.(\\d+)f}");
    private static final int MOST_PLACES = 18;
    /** Splits a float into halves whose products are exact. */
    private static final double SPLITTER = 134_217_729;

    /** @param format of C's printf, or in braces */
    String format(String format, List<String> values) {
        Matcher fixed = FIXED.matcher(format);
        if (format.equals("{:,}")) {
            return grouped("string(" + values.get(0) + ")");
        } else if (format.endsWith("e}")) {
            throw SparkLimitation.EXPONENT.refusal();
        } else if (!fixed.matches()) {
            return when(
                    values.get(0) + " IS NOT NULL",
                    "format_string(" + text(format) + ", " + String.join(", ", values) + ")");
        }
        int places = Integer.parseInt(Objects.requireNonNullElse(fixed.group(1), fixed.group(3)));
        if (places > MOST_PLACES) {
            throw SparkLimitation.MANY_PLACES.refusal();
        }
        String digits = code.let(
                values.get(0),
                real -> when(
                        "abs(" + real + ") < 9E18D",
                        when(SparkOps.isSigned(real), "'-'", "''") + " || "
                                + code.let("abs(" + real + ")", size -> fixed(size, places)),
                        "replace(lower(string(" + real + ")), 'infinity', 'inf')"));
        return ",".equals(fixed.group(2)) ? grouped(digits) : digits;
    }

    private static String grouped(String digits) {
        return "regexp_replace(" + digits + ", " + text("(?<=^-?[0-9]{1,20})(?=(?:[0-9]{3})+(?![0-9]))") + ", ',')";
    }

    /** The fraction is scaled with its rounding error kept, by Dekker's product, so that a half is known for one. */
    private String fixed(String size, int places) {
        double scale = Math.pow(10, places);
        double scaleHigh = SPLITTER * scale - (SPLITTER * scale - scale);
        String high = scaleHigh + "D";
        String low = "(" + (scale - scaleHigh) + "D)";
        return code.let(size + " % 1D", fraction -> {
            String split = SPLITTER + "D * " + fraction;
            return code.let(
                    fraction + " * " + scale + "D",
                    split + " - (" + split + " - " + fraction + ")",
                    (product, upper) -> {
                        String lower = "(" + fraction + " - " + upper + ")";
                        String error = upper + " * " + high + " - " + product + " + " + upper + " * " + low + " + "
                                + lower + " * " + high + " + " + lower + " * " + low;
                        return code.let(error, lost -> roundHalfEven(size, product, lost, places));
                    });
        });
    }

    /** @param product the scaled fraction, of which {@code lost} is the rounding error */
    private String roundHalfEven(String size, String product, String lost, int places) {
        String carried = when(product + " % 1D = 0", "floor(" + lost + ")", "0L");
        String beyondHalf = "(" + product + " % 1D - 0.5D) + (" + lost + " - " + carried + ")";
        String down = "CAST(floor(" + size + ") AS DECIMAL(19, 0)) * 1" + "0".repeat(places) + "BD + (floor(" + product
                + ") + " + carried + ")";
        return code.let(down, beyondHalf, (whole, rest) -> {
            String up = when(rest + " > 0 OR (" + rest + " = 0 AND " + whole + " % 2 = 1)", "1", "0");
            return withPoint("string(" + whole + " + " + up + ")", places);
        });
    }

    private String withPoint(String digits, int places) {
        return places == 0
                ? digits
                : "regexp_replace('" + "0".repeat(places) + "' || " + digits + ", '^0*([0-9]+)([0-9]{" + places
                        + "})$', '$1.$2')";
    }

    /** As Python and DuckDB print it. */
    String plain(String real) {
        return shortest(real, -4, 16, true, "'nan'", "'inf'");
    }

    /** As DuckDB prints it in JSON. */
    String inJson(String real) {
        return shortest(real, -6, 21, false, "'NaN'", "'Infinity'");
    }

    /** @param least the powers of ten from this one, and below {@code most}, are written out */
    private String shortest(String value, int least, int most, boolean paddedExponent, String nan, String infinity) {
        return code.let(value, real -> {
            String size = "abs(" + real + ")";
            // Java 17's own digits are at times more than are needed.
            String scientific = "filter("
                    + code.each(
                            "array('%.0e', '%.14e', '%.15e', '%.16e')",
                            format -> "format_string(" + format + ", " + size + ")")
                    + ", " + code.function(text -> "double(" + text + ") = " + size) + ")[0]";
            String spelt = code.let(scientific, text -> {
                String significand = "replace(regexp_replace(" + text + ", '0*e.*', ''), '.', '')";
                String exponent = "substring_index(" + text + ", 'e', -1)";
                return code.let(significand, "int(" + exponent + ")", (digits, power) -> {
                    String rest = "substr(" + digits + ", " + power + " + 2)";
                    return "CASE WHEN " + power + " < " + least + " OR " + power + " >= " + most
                            + " THEN regexp_replace(" + digits + ", '^(.)(?=.)', '$1.') || 'e' || "
                            + (paddedExponent ? exponent : power)
                            + " WHEN " + power + " < 0 THEN '0.' || repeat('0', -1 - " + power + ") || " + digits
                            + " ELSE rpad(" + digits + ", " + power + " + 1, '0') || '.' || "
                            + when("length(" + digits + ") > " + power + " + 1", rest, "'0'") + " END";
                });
            });
            return "CASE WHEN isnan(" + real + ") THEN " + nan + " WHEN " + real + " IS NOT NULL THEN "
                    + when(SparkOps.isSigned(real), "'-'", "''") + " || CASE WHEN " + size + " = 0 THEN '0.0' WHEN "
                    + size + " = double('inf') THEN " + infinity + " ELSE " + spelt + " END END";
        });
    }
}
