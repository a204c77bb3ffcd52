package dev.pintail.sql.duckdb;

import dev.pintail.plan.expr.Type;
import dev.pintail.sql.Quoting;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Queries on the table in which the engine holds the rows for another database. Columns are given by index. */
public final class BufferedRowsSql {
    public static final String ALWAYS = "true";
    public static final String NEVER = "false";

    /** The digits that every float keeps. */
    public static final int FLOAT_DIGITS = 15;

    private BufferedRowsSql() {}

    private static String create(String table, String select) {
        return "CREATE OR REPLACE TEMP TABLE " + table + " AS " + select;
    }

    public static String count(String table) {
        return "SELECT count(*) FROM " + table;
    }

    public static String range(String table, String source, long from, long to) {
        return create(
                table,
                "SELECT * FROM " + source + " WHERE rowid >= " + from + " AND rowid < " + to + " ORDER BY rowid");
    }

    /** The distinct values of some columns. */
    public static String distinct(String table, String source, List<Integer> columns) {
        return create(
                table,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> DuckDbSql.loadedColumn(columns.get(i)) + " AS " + DuckDbSql.loadedColumn(i))
                        .collect(Collectors.joining(", ", "SELECT DISTINCT ", " FROM " + source)));
    }

    /**
     * A column's distinct values that fail a test, each with the index of its first row, and in that order.
     *
     * @param test one of the conditions below, in which v is the value
     */
    public static String failing(String table, String source, int column, String test) {
        return create(
                table,
                "SELECT v AS c0, min(n) AS c1 FROM (SELECT " + DuckDbSql.loadedColumn(column)
                        + " AS v, rowid AS n FROM " + source + ") WHERE v IS NOT NULL AND NOT (" + test
                        + ") GROUP BY v ORDER BY c1");
    }

    /** Gives the index of the first row whose cell is None, or None. */
    public static String firstNone(String source, int column) {
        return "SELECT min(rowid) FROM " + source + " WHERE " + DuckDbSql.loadedColumn(column) + " IS NULL";
    }

    private static String matches(String pattern) {
        return "regexp_full_match(v::VARCHAR, " + Quoting.text(pattern) + ")";
    }

    /** Text of up to so many bytes. */
    public static String isShort(long bytes, boolean asciiOnly, boolean noTrailingSpace) {
        return "strlen(v::VARCHAR) <= " + bytes + (asciiOnly ? " AND strlen(v::VARCHAR) = length(v::VARCHAR)" : "")
                + (noTrailingSpace ? " AND NOT ends_with(v::VARCHAR, ' ')" : "");
    }

    /** A number, or its usual text, with up to so many digits before and after the point. */
    public static String hasDigits(Type type, int whole, int scale) {
        if (type.is(Type.Kind.INTEGER) || type.is(Type.Kind.DECIMAL)) {
            return "abs(v::DOUBLE) < 1e" + Math.min(whole, Type.MOST_DIGITS + 1)
                    + (type.scale() <= scale ? "" : " AND v = round(v, " + scale + ")");
        }
        int most = Type.MOST_DIGITS;
        String digits = "[1-9]\\d{0," + (Math.min(whole, most) - 1) + "}";
        String fraction = scale > 0 ? "|-?(0|" + digits + ")\\.\\d{1," + Math.min(scale, most) + "}" : "";
        return matches("0|-?" + digits + fraction)
                + (type.is(Type.Kind.FLOAT) ? " AND " + isShort(FLOAT_DIGITS + 1, false, false) : "");
    }

    /** A number, or its usual text, that a float gives back unchanged. */
    public static String fitsFloat(Type type) {
        return switch (type.kind()) {
            case FLOAT -> "isfinite(v)";
            case INTEGER, DECIMAL -> hasDigits(type, FLOAT_DIGITS - type.scale(), type.scale());
            default -> hasDigits(type, FLOAT_DIGITS, FLOAT_DIGITS) + " AND " + isShort(FLOAT_DIGITS, false, false);
        };
    }

    /** Text that SQLite would not store as a number, or would give back the same. */
    public static String survivesAffinity() {
        return "NOT " + matches("\\s*[-+]?[\\d.]+([eE][-+]?\\d+)?\\s*") + " OR (" + fitsFloat(Type.TEXT) + ")";
    }

    public static String isIsoDate(boolean orTime) {
        return matches("[1-9]\\d{3}-\\d\\d-\\d\\d" + (orTime ? "([ T]([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d)?" : ""));
    }

    /** A timestamp with up to so many digits after its seconds. */
    public static String hasFraction(int digits) {
        return digits >= 6 ? ALWAYS : "microsecond(v) % " + (long) Math.pow(10, 6 - digits) + " = 0";
    }
}
