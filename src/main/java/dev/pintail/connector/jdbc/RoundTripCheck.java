package dev.pintail.connector.jdbc;

import static dev.pintail.connector.jdbc.JdbcConnection.bound;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.BufferedRows;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.BufferedRowsSql;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value that a column would round, cut or reinterpret, by having the database convert it and give it back. Values
 * that the column's declared type is sure to hold are left out in the engine, so most writes send nothing.
 */
record RoundTripCheck(JdbcConnection connection, String table, JdbcColumn column, Misfit misfit) {
    private static final String TABLE = "pintail_values";
    private static final int CASTS_A_QUERY = 200;

    /** What MySQL gives as the scale of a DOUBLE that rounds to no fixed number of places. */
    private static final int NO_FIXED_SCALE = 31;

    /** Makes the error for a value. */
    interface Misfit {
        /** @param outcome completes "it ..." */
        DiagnosticException of(long row, Object value, String outcome);
    }

    /** @param index of the rows' column whose values go to this one */
    void require(BufferedRows rows, int index) throws SQLException, IOException {
        Type type = rows.fields().get(index).type();
        String safe = type.is(Type.Kind.NONE) ? BufferedRowsSql.ALWAYS : safe(type);
        if (safe.equals(BufferedRowsSql.ALWAYS)) {
            return;
        }
        String failing = BufferedRowsSql.failing(TABLE, rows.table(), index, safe);
        Field rowIndex = new Field("n", Column.root("n", Type.INTEGER));
        List<Field> fields = List.of(new Field("v", Column.root("v", type)), rowIndex);
        BufferedRows values = JdbcBulkLoader.derived(rows, TABLE, failing, fields);
        if (values.count() == 0) {
            return;
        }
        // Elsewhere a temporary table has its own syntax, or commits. Making one also takes a privilege.
        if (connection.product != Product.OTHER
                && connection.tolerating(this::createTable).isPresent()) {
            storeAndCompare(values);
        } else {
            JdbcBulkLoader.inBatches(values, CASTS_A_QUERY, this::castAndCompare);
        }
    }

    private boolean createTable() throws SQLException, IOException {
        connection.execute(connection.sql.createNumbered(TABLE, table, column.name()));
        return true;
    }

    /** The condition under which the column is sure to hold a value of this type unchanged. */
    private String safe(Type type) {
        String name = column.typeName();
        boolean text = type.is(Type.Kind.TEXT);
        Product product = connection.product;
        if (product == Product.SQLITE) {
            boolean textColumn = name.matches(".*(char|clob|text).*") && !name.contains("int");
            return switch (type.kind()) {
                case TEXT, JSON -> textColumn ? BufferedRowsSql.ALWAYS : BufferedRowsSql.survivesAffinity();
                case FLOAT -> textColumn ? BufferedRowsSql.NEVER : BufferedRowsSql.fitsFloat(type);
                case INTEGER -> name.contains("int") ? BufferedRowsSql.ALWAYS : BufferedRowsSql.fitsFloat(type);
                case DECIMAL -> BufferedRowsSql.fitsFloat(type);
                default -> BufferedRowsSql.ALWAYS;
            };
        } else if (name.matches("jsonb?")
                || (product == Product.POSTGRESQL
                        && column.jdbcType() == Types.OTHER
                        && (!name.equals("interval") || column.scale() == 6))) {
            // These parse their own notation, and round nothing.
            return BufferedRowsSql.ALWAYS;
        } else if (name.matches("(n?var|n|bp)?char.*|(tiny|medium|long|n)?text|n?clob")) {
            return safeText(text);
        } else if (text || type.isNumber()) {
            if (name.matches("double( precision)?|float8")
                    && (product != Product.MYSQL || column.scale() >= NO_FIXED_SCALE)) {
                return BufferedRowsSql.fitsFloat(type);
            } else if (name.matches("(tiny|small|medium|big)?(int[248]?|integer|serial)( unsigned)?")) {
                boolean full = type.is(Type.Kind.INTEGER) && name.matches("bigint|int8|bigserial");
                return full
                        ? BufferedRowsSql.ALWAYS
                        : BufferedRowsSql.hasDigits(type, Math.max(1, Math.min(column.precision(), 19) - 1), 0);
            } else if (name.equals("numeric") && column.precision() == 0 && product == Product.POSTGRESQL) {
                return BufferedRowsSql.hasDigits(type, Type.MOST_DIGITS, Type.MOST_DIGITS);
            } else if (name.matches("(numeric|decimal|number).*")
                    && column.scale() >= 0
                    && column.precision() > column.scale()) {
                return BufferedRowsSql.hasDigits(type, column.precision() - column.scale(), column.scale());
            }
        }
        boolean time = column.kind() == Type.Kind.TIMESTAMP && !name.equals("smalldatetime");
        if (text && (time || column.kind() == Type.Kind.DATE)) {
            return BufferedRowsSql.isIsoDate(time);
        } else if (time && type.is(Type.Kind.TIMESTAMP)) {
            return BufferedRowsSql.hasFraction(
                    product == Product.DUCKDB && !name.matches(".*_m?s") ? 6 : column.scale());
        }
        boolean same = switch (type.kind()) {
            case DATE -> time || column.kind() == Type.Kind.DATE;
            case BOOLEAN -> column.kind() == Type.Kind.BOOLEAN || name.equals("tinyint");
            default -> false;
        };
        return same ? BufferedRowsSql.ALWAYS : BufferedRowsSql.NEVER;
    }

    private String safeText(boolean text) {
        Product product = connection.product;
        if (product == Product.MYSQL && column.isPadded()) {
            // Its drivers report ENUM and SET as CHAR.
            return BufferedRowsSql.NEVER;
        }
        boolean unlimited = column.precision() <= 0 || column.precision() >= 1 << 28;
        if (unlimited && product != Product.OTHER && !column.isPadded()) {
            return BufferedRowsSql.ALWAYS;
        }
        // Java spells a float or a time a little longer than the engine does.
        int room = unlimited ? Integer.MAX_VALUE : column.precision() - (text ? 0 : 8);
        // An unknown database may store a question mark for a character that it lacks.
        return BufferedRowsSql.isShort(room, product == Product.OTHER, column.isPadded());
    }

    private void storeAndCompare(BufferedRows values) throws SQLException, IOException {
        JdbcColumn number = new JdbcColumn(
                connection.product, 2, "n", Types.BIGINT, "bigint", "BIGINT", 19, 0, Optional.of(Type.INTEGER));
        JdbcBulkLoader loader = new JdbcBulkLoader(connection);
        JdbcBulkLoader.Refusal refusal = (index, value, complaint) -> error(value, "is refused: " + complaint);
        loader.locating(values, part -> loader.load(TABLE, List.of(column, number), part), this::createTable, refusal);
        connection.query(bound(connection.sql.selectNumbered(TABLE)), 0, stored -> {
            JdbcColumn result = JdbcColumn.of(stored, connection).get(0);
            values.forEach(value -> compare(value, stored.next() ? result.value(stored) : null));
            return true;
        });
        connection.execute(connection.sql.dropTemporary(TABLE));
    }

    private void castAndCompare(List<List<@Nullable Object>> values) throws SQLException, IOException {
        List<@Nullable Object> parameters = new ArrayList<>();
        values.forEach(
                value -> parameters.add(JdbcValueComparator.parameter(value.get(0), column, connection.product)));
        String casts = connection.sql.casts(table, column.declaration(), values.size());
        JdbcConnection.Work<Boolean> comparison =
                () -> connection.query(new JdbcSql.Bound(casts, parameters), 0, row -> {
                    row.next();
                    List<JdbcColumn> results = JdbcColumn.of(row, connection);
                    for (int i = 0; i < values.size(); i++) {
                        compare(values.get(i), results.get(i).value(row));
                    }
                    return true;
                });
        if (values.size() == 1) {
            try {
                comparison.run();
            } catch (SQLException e) {
                throw error(values.get(0), "is refused: " + connection.complaint(e));
            }
        } else if (connection.tolerating(comparison).isEmpty()) {
            for (List<@Nullable Object> value : values) {
                castAndCompare(List.of(value));
            }
        }
    }

    private void compare(List<@Nullable Object> value, @Nullable Object stored) {
        if (!JdbcValueComparator.same(Objects.requireNonNull(value.get(0)), stored, column)) {
            throw error(value, "would change to " + JdbcValueComparator.shown(stored));
        }
    }

    /** @param value a value and the index of its row */
    private DiagnosticException error(List<@Nullable Object> value, String outcome) {
        return misfit.of((Long) Objects.requireNonNull(value.get(1)), Objects.requireNonNull(value.get(0)), outcome);
    }
}
