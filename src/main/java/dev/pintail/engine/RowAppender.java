package dev.pintail.engine;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Hands rows of Java values to DuckDB. */
public final class RowAppender {
    private RowAppender() {}

    public static void row(DuckDBAppender appender, @Nullable Object[] row) throws SQLException {
        appender.beginRow();
        for (Object cell : row) {
            if (cell instanceof String text) {
                appender.append(text);
            } else if (cell == null) {
                appender.appendNull();
            } else if (cell instanceof Long number) {
                appender.append(number.longValue());
            } else if (cell instanceof Double number) {
                appender.append(number.doubleValue());
            } else if (cell instanceof Boolean flag) {
                appender.append(flag.booleanValue());
            } else if (cell instanceof BigDecimal number) {
                appender.append(number);
            } else if (cell instanceof LocalDate day) {
                appender.append(day);
            } else {
                appender.append((LocalDateTime) cell);
            }
        }
        appender.endRow();
    }
}
