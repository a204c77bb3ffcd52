package dev.pintail.sql.duckdb;

import java.time.Instant;

/** Stops a database's clock. */
public final class DuckDbClock {
    private DuckDbClock() {}

    /** A macro takes the place of the built-in function of its name, in all later statements. */
    public static String stopAt(Instant time) {
        return "CREATE OR REPLACE MACRO now() AS TIMESTAMPTZ '" + time + "'";
    }
}
