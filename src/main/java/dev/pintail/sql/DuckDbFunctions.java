package dev.pintail.sql;

/** The names of the functions that Pintail's own engine adds to DuckDB. */
public final class DuckDbFunctions {
    /** Takes a program, its arguments and the session's number, and gives the interpreter's answer. */
    public static final String INTERPRET = "pintail_interpret";

    static final String SESSION = "pintail_session";

    private DuckDbFunctions() {}

    /** Tells a connection its number, by which a function finds whether its query has been cancelled. */
    public static String numberSession(long number) {
        return "SET VARIABLE " + SESSION + " = " + number + "::BIGINT";
    }
}
