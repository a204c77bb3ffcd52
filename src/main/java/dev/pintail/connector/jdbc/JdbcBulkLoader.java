package dev.pintail.connector.jdbc;

import dev.pintail.connector.jdbc.JdbcConnection.Action;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.engine.RowAppender;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.sql.duckdb.BufferedRowsSql;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Sends rows to a table of another database in the quickest way that it has, and finds a row that it refuses. */
record JdbcBulkLoader(JdbcConnection connection) {
    private static final String BUFFER = "pintail_buffer";
    private static final String PART = "pintail_part";
    private static final int BATCH_ROWS = 2_000;

    interface Sender<T> {
        void send(T rows) throws SQLException, IOException;
    }

    interface Refusal {
        DiagnosticException of(long index, List<@Nullable Object> row, String complaint);
    }

    /** Runs a statement that creates a table in the engine, and returns that table's rows. */
    static BufferedRows derived(BufferedRows rows, String table, String statement, List<Field> fields) {
        rows.session().execute(statement);
        long count = rows.session().queryLong(BufferedRowsSql.count(table));
        return new BufferedRows(rows.session(), table, fields, count);
    }

    static void inBatches(BufferedRows rows, int size, Sender<List<List<@Nullable Object>>> sender)
            throws SQLException, IOException {
        List<List<@Nullable Object>> batch = new ArrayList<>();
        rows.<SQLException>forEach(row -> {
            batch.add(row);
            if (batch.size() == size) {
                try {
                    sender.send(List.copyOf(batch));
                } catch (IOException e) {
                    throw e.getCause() instanceof SQLException cause ? cause : new SQLException(Wording.cause(e), e);
                }
                batch.clear();
            }
        });
        if (!batch.isEmpty()) {
            sender.send(batch);
        }
    }

    /** @param columns those that take the rows' values; the rows' own names are used in the statement */
    void load(String table, List<JdbcColumn> columns, BufferedRows rows) throws SQLException, IOException {
        List<String> names = rows.names();
        switch (connection.product) {
            case POSTGRESQL -> copy(table, names, columns, rows);
            case DUCKDB -> append(table, names, rows);
            default -> {
                try (PreparedStatement insert = connection.jdbc.prepareStatement(connection.sql.insert(table, names))) {
                    inBatches(rows, BATCH_ROWS, batch -> executeBatch(insert, columns, batch));
                }
            }
        }
    }

    List<@Nullable Object> parameters(List<@Nullable Object> row, List<JdbcColumn> columns) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            values.add(JdbcValueComparator.parameter(row.get(i), columns.get(i), connection.product));
        }
        return values;
    }

    void executeBatch(PreparedStatement statement, List<JdbcColumn> columns, List<List<@Nullable Object>> rows)
            throws SQLException, IOException {
        for (List<@Nullable Object> row : rows) {
            JdbcConnection.bind(statement, parameters(row, columns));
            statement.addBatch();
        }
        if (!rows.isEmpty()) {
            connection.cancellable(statement::cancel, statement::executeBatch);
        }
    }

    private void copy(String table, List<String> names, List<JdbcColumn> columns, BufferedRows rows)
            throws SQLException, IOException {
        PGConnection postgres = connection.jdbc.unwrap(PGConnection.class);
        boolean arrays = columns.stream().anyMatch(JdbcColumn::isArray);
        connection.cancellable(postgres::cancelQuery, () -> {
            PGCopyOutputStream copy = new PGCopyOutputStream(postgres, connection.sql.copy(table, names));
            try {
                Writer stream = new BufferedWriter(new OutputStreamWriter(copy, StandardCharsets.UTF_8));
                rows.forEach(row -> stream.write(JdbcSql.copyLine(arrays ? parameters(row, columns) : row)));
                stream.flush();
                return copy.endCopy();
            } catch (IOException e) {
                throw e.getCause() instanceof SQLException cause ? cause : new SQLException(Wording.cause(e), e);
            } finally {
                if (copy.isActive()) {
                    copy.cancelCopy();
                }
            }
        });
    }

    /** An appender takes only a whole row of its own types, so the rows go through a table that has them. */
    private void append(String table, List<String> names, BufferedRows rows) throws SQLException, IOException {
        JdbcSql sql = connection.sql;
        List<String> types =
                rows.fields().stream().map(field -> sql.type(field.type())).toList();
        connection.execute(sql.create(BUFFER, names, types, List.of(), true));
        DuckDBConnection duckDb = connection.jdbc.unwrap(DuckDBConnection.class);
        try (DuckDBAppender appender = duckDb.createAppender("temp", DuckDBConnection.DEFAULT_SCHEMA, BUFFER)) {
            rows.forEach(row -> RowAppender.row(appender, row.toArray()));
        }
        connection.execute(sql.insertFrom(table, BUFFER, names, List.of()));
        connection.execute(sql.dropTemporary(BUFFER));
    }

    /**
     * Sends the rows. If the database refuses their values, finds the first such row by bisection and throws for it.
     *
     * @param redo does again what the sending needs, for DuckDB, which can only roll back the whole transaction
     */
    void locating(BufferedRows rows, Sender<BufferedRows> sender, Action redo, Refusal refusal)
            throws SQLException, IOException {
        Optional<Savepoint> start = connection.savepoint();
        try {
            sender.send(rows);
        } catch (SQLException e) {
            connection.monitor().stopIfCancelled();
            if (isAboutValues(e) && (start.isPresent() || connection.product == Product.DUCKDB)) {
                try {
                    bisect(rows, sender, start, redo, refusal);
                } catch (SQLException other) {
                    e.addSuppressed(other);
                }
            }
            throw e;
        }
    }

    private void bisect(
            BufferedRows rows, Sender<BufferedRows> sender, Optional<Savepoint> start, Action redo, Refusal refusal)
            throws SQLException, IOException {
        Optional<Savepoint> good = start;
        long from = 0;
        long to = rows.count();
        boolean failed = true;
        while (from < to) {
            if (failed && good.isPresent()) {
                connection.jdbc.rollback(good.get());
            } else if (failed) {
                connection.jdbc.rollback();
                redo.run();
                sender.send(range(rows, 0, from));
            }
            long middle = from + Math.max(1, (to - from) / 2);
            BufferedRows part = range(rows, from, middle);
            try {
                sender.send(part);
                good = connection.savepoint();
                from = middle;
                failed = false;
            } catch (SQLException e) {
                if (!isAboutValues(e)) {
                    throw e;
                } else if (part.count() == 1) {
                    List<List<@Nullable Object>> only = new ArrayList<>();
                    part.forEach(only::add);
                    throw refusal.of(from, only.get(0), connection.complaint(e));
                }
                to = middle;
                failed = true;
            }
        }
    }

    private static BufferedRows range(BufferedRows rows, long from, long to) {
        return derived(rows, PART, BufferedRowsSql.range(PART, rows.table(), from, to), rows.fields());
    }

    /** As opposed to a lock, a privilege or the connection, which every part of the rows would meet again. */
    private boolean isAboutValues(SQLException failure) {
        SQLException e = Objects.requireNonNullElse(failure.getNextException(), failure);
        String message = String.valueOf(e.getMessage());
        return switch (connection.product) {
            case SQLITE -> message.matches("(?s).*\\[SQLITE_(CONSTRAINT|MISMATCH|TOOBIG).*");
            case DUCKDB -> message.matches("(?s).*(Constraint|Conversion|Invalid Input|Out of Range) Error.*");
            default -> String.valueOf(e.getSQLState()).matches("(01|22|23|44|45|P0).*");
        };
    }
}
