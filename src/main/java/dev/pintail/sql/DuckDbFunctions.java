package dev.pintail.sql;

import dev.pintail.plan.Op;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** The names of the functions that Pintail's own engine adds to DuckDB. */
public final class DuckDbFunctions {
    /** Takes a program, its arguments and the session's number, and gives the interpreter's answer. */
    public static final String INTERPRET = "pintail_interpret";

    /** Lifts the limit of {@link #streaming}, which would make a later sort or aggregate spill. */
    static final String END_STREAMING = "RESET operator_memory_limit";

    private static final int MEGABYTES_A_THREAD = 192;
    private static final String SESSION = "pintail_session";
    static final String OWN_SESSION = "getvariable('" + SESSION + "')";

    private DuckDbFunctions() {}

    /** Tells a connection its number, by which a function finds whether its query has been cancelled. */
    public static String numberSession(long number) {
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

    /** Of the function behind an operation on an index. */
    public static String name(Op op) {
        return "pintail_" + op.name().toLowerCase(Locale.ROOT);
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
