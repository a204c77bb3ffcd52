package dev.pintail.sql.duckdb;

import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.Quoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names of the functions that Pintail's own engine adds to DuckDB. */
public final class DuckDbFunctions {
    /** Takes a program, its arguments and the session's number, and gives the interpreter's answer. */
    public static final String INTERPRET = "pintail_interpret";

    /** Takes a table function's number, and gives the cells of its file and then each row's index. */
    public static final String READ = "pintail_read";

    /** Takes a table function's number, a row's index and its cells as text. Gives the place of a line that is kept. */
    public static final String WRITE = "pintail_write";

    /** Else a filter would keep its last few rows until it has more, though their piece of the file has been written. */
    public static final String NO_HOLDING_BACK = "SET enable_caching_operators = false";

    public static final String END_HOLDING_NOTHING_BACK = "RESET enable_caching_operators";

    /** Leaves each statement of the whole database to the thread that has asked for it. */
    public static final String NO_WORKERS = "SET threads = 1";

    public static final String END_NO_WORKERS = "RESET threads";

    /** Else zoned times within lists and structs, and in a user's SQL, would follow the machine's zone and calendar. */
    public static final String TIMES_IN_UTC = "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'";

    /** Lifts the limit of {@link #streaming}, which would make a later sort or aggregate spill. */
    static final String END_STREAMING = "RESET operator_memory_limit";

    private static final String PREFIX = "pintail_";
    private static final Pattern CALL = Pattern.compile("((" + PREFIX
            + "[a-z_]{1,30}?)(?:__(boolean|integer|decimal|float|text|date|timestamp)_(1[0-8]|[0-9]))?)\\(");
    private static final int SESSION_SHIFT = 40;
    private static final int MEGABYTES_A_THREAD = 192;
    private static final String SESSION = "pintail_session";
    static final String OWN_SESSION = "getvariable('" + SESSION + "')";

    private DuckDbFunctions() {}

    /** Tells a connection its number, by which a function finds its indexes, and whether its query has been cancelled. */
    static String numberSession(long number) {
        return "SET VARIABLE " + SESSION + " = " + number + "::BIGINT";
    }

    /** Writes a SELECT's one column of JSON text to a file, a row to a line. */
    public static String spool(String select, Path file) {
        return streaming() + "; COPY (" + select + ") TO " + Quoting.text(file.toString())
                + " (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER e'\\x01'); " + END_STREAMING;
    }

    public static String parquetAsJson(List<Path> files, Path text) {
        return "COPY (FROM read_parquet(["
                + files.stream()
                        .map(file -> DuckDbFiles.exactly(file.toString()))
                        .collect(Collectors.joining(", ")) + "], hive_partitioning = false)) TO "
                + Quoting.text(text.toString()) + " (FORMAT json)";
    }

    /** Has the time of each operator written to the file, after each statement of the connection. */
    public static String profileTo(Path file) {
        return "PRAGMA enable_profiling = 'json'; SET profiling_output = " + Quoting.text(file.toString());
    }

    /** Of the function behind an operation that only this engine has. */
    public static String name(Op op) {
        return PREFIX + op.name().toLowerCase(Locale.ROOT);
    }

    /** Of the one of a family of functions that is for this type. */
    static String name(Op op, Type type) {
        return name(op) + "__" + type.kind().name().toLowerCase(Locale.ROOT) + "_" + type.scale();
    }

    /** @param family the name without its type */
    public record Named(String name, String family, Type type) {}

    /** What may be calls of our functions. A user's text can look like one too. */
    public static List<Named> namedIn(String sql) {
        List<Named> found = new ArrayList<>();
        for (int at = sql.indexOf(PREFIX); at >= 0; at = sql.indexOf(PREFIX, at + 1)) {
            Matcher call = CALL.matcher(sql).region(at, sql.length());
            if (call.lookingAt()) {
                found.add(new Named(
                        call.group(1),
                        call.group(2),
                        call.group(3) == null ? Type.NONE : type(call.group(3), Integer.parseInt(call.group(4)))));
            }
        }
        return found;
    }

    private static Type type(String kind, int scale) {
        Type.Kind known = Type.Kind.valueOf(kind.toUpperCase(Locale.ROOT));
        return known == Type.Kind.DECIMAL ? Type.decimal(0, scale) : new Type(known, 0, 0, null);
    }

    public static String type(Type type) {
        return DuckDbOps.type(type);
    }

    /** The call's first operand, with the session's number above it. */
    static String inOwnSession(String handle) {
        return "(" + OWN_SESSION + " << " + SESSION_SHIFT + ") + " + handle;
    }

    public static long inSession(long session, long handle) {
        return (session << SESSION_SHIFT) + handle;
    }

    public static long sessionOf(long handle) {
        return handle >> SESSION_SHIFT;
    }

    /** Keeps rows that only stream from piling up before they are written, which DuckDB would let them do. */
    static String streaming() {
        return "SET operator_memory_limit = '"
                + MEGABYTES_A_THREAD * Runtime.getRuntime().availableProcessors() + "MB'";
    }

    /**
     * Leaves room for Java, and for what DuckDB does not count.
     *
     * @param bytes for the whole process; without it, what DuckDB has found the machine or the container to have
     */
    public static String limitMemory(OptionalLong bytes) {
        String total = bytes.isPresent()
                ? bytes.getAsLong() + "::BIGINT"
                : "parse_formatted_bytes(current_setting('memory_limit')) / 0.8";
        return "SET memory_limit = greatest(" + total + " * 0.5, " + total + " * 0.8 - 7e8)::BIGINT || 'B'";
    }
}
