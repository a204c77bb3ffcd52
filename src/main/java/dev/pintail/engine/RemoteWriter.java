package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.DatabaseTable.Mode;
import dev.pintail.plan.Type;
import dev.pintail.sql.RemoteSql;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Writes rows to a table of another database, within its connection's transaction. */
public final class RemoteWriter {
    private static final String STAGE = "pintail_stage";
    private static final String BUFFER = "pintail_buffer";
    private static final int BATCH_ROWS = 2_000;

    private final RemoteConnection connection;
    private final RemoteSql sql;
    private final Output.DatabaseTable target;
    private final HeldRows rows;
    private final List<String> columns;
    private final Product product;

    public RemoteWriter(RemoteConnection connection, Output.DatabaseTable target, HeldRows rows) {
        this.connection = connection;
        this.sql = connection.sql;
        this.target = target;
        this.rows = rows;
        this.columns = rows.fields().stream().map(Field::name).toList();
        this.product = target.link().product();
    }

    public long write() {
        return connection.attempt("did not take the rows", () -> {
            boolean created = prepare();
            if (created || target.mode() != Mode.UPSERT) {
                load(target.name());
            } else if (product == Product.OTHER) {
                upsertEach();
            } else {
                upsert();
            }
            return rows.count();
        });
    }

    /** Returns whether the table is new. One that is replaced keeps its indexes and grants, unless its columns change. */
    private boolean prepare() throws SQLException {
        if (connection.has(target.name())) {
            if (target.mode() == Mode.CREATE) {
                throw Diagnostic.failed("The table " + Words.quote(target.name()) + " is there already.")
                        .withHint("Set 'mode' to replace, append or upsert.")
                        .inOption("mode")
                        .error();
            }
            Optional<String> misfit = misfit();
            if (misfit.isEmpty()) {
                if (target.mode() == Mode.REPLACE) {
                    connection.execute(sql.deleteAll(target.name()));
                }
                return false;
            } else if (target.mode() != Mode.REPLACE
                    || connection.jdbc.getMetaData().dataDefinitionCausesTransactionCommit()) {
                throw Diagnostic.failed("The table " + Words.quote(target.name()) + " " + misfit.get() + ".")
                        .withHint("Convert, rename or remove the column first.")
                        .error();
            }
            connection.execute(sql.drop(target.name()));
        }
        int longest = connection.jdbc.getMetaData().getMaxColumnNameLength();
        for (String column : columns) {
            if (longest > 0 && column.getBytes(StandardCharsets.UTF_8).length > longest) {
                throw Diagnostic.failed("The name " + Words.quote(column) + " is longer than the database's " + longest
                                + " bytes.")
                        .withHint("Rename the column first.")
                        .error();
            }
        }
        connection.execute(sql.create(target.name(), rows.fields(), target.keys(), false));
        return true;
    }

    /** Why the table cannot hold the rows as they are. A database would round many of these without a word. */
    private Optional<String> misfit() throws SQLException {
        Map<String, RemoteColumn> existing = product == Product.SQLITE || product == Product.DUCKDB
                ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER)
                : new HashMap<>();
        try (Statement statement = connection.jdbc.createStatement();
                ResultSet none = statement.executeQuery(sql.noRows(target.name()))) {
            RemoteColumn.of(none.getMetaData(), product).forEach(column -> existing.put(column.name(), column));
        }
        for (Field field : rows.fields()) {
            RemoteColumn column = existing.get(field.name());
            if (column == null) {
                return Optional.of("has no column " + Words.quote(field.name()));
            } else if (column.type().filter(type -> !holds(type, field.type())).isPresent()) {
                return Optional.of("has " + Words.quote(field.name()) + " as " + column.typeName()
                        + ", which would change its " + field.type().label() + " values");
            }
        }
        return Optional.empty();
    }

    private static boolean holds(Type column, Type values) {
        return values.is(Type.Kind.NONE)
                || switch (column.kind()) {
                    case INTEGER, DECIMAL ->
                        values.isNumber() && !values.is(Type.Kind.FLOAT) && values.scale() <= column.scale();
                    case DATE -> !values.is(Type.Kind.TIMESTAMP);
                    default -> true;
                };
    }

    private void upsert() throws SQLException, IOException {
        connection.execute(sql.createLike(STAGE, target.name(), columns));
        load(STAGE);
        List<String> others = columns.stream()
                .filter(column -> !target.keys().contains(column))
                .toList();
        if (!others.isEmpty()) {
            connection.execute(sql.updateFrom(target.name(), STAGE, others, target.keys()));
        }
        connection.execute(sql.insertFrom(target.name(), STAGE, columns, target.keys()));
        connection.execute(sql.drop(STAGE));
    }

    /** With statements that every database knows. */
    private void upsertEach() throws SQLException {
        try (PreparedStatement update =
                        connection.jdbc.prepareStatement(sql.update(target.name(), columns, target.keys()));
                PreparedStatement insert = connection.jdbc.prepareStatement(sql.insert(target.name(), columns))) {
            rows.forEach(row -> {
                List<@Nullable Object> values = new ArrayList<>(row);
                target.keys().forEach(key -> values.add(row.get(columns.indexOf(key))));
                if (bind(update, values).executeUpdate() == 0) {
                    bind(insert, row).executeUpdate();
                }
            });
        }
    }

    private void load(String table) throws SQLException, IOException {
        switch (product) {
            case POSTGRESQL -> copy(table);
            case DUCKDB -> append(table);
            default -> insert(table);
        }
    }

    private void copy(String table) throws SQLException, IOException {
        try (Writer stream = new BufferedWriter(new OutputStreamWriter(
                new PGCopyOutputStream(connection.jdbc.unwrap(PGConnection.class), sql.copy(table, columns)),
                StandardCharsets.UTF_8))) {
            rows.forEach(row -> stream.write(RemoteSql.copyLine(row)));
        }
    }

    /** An appender takes only a whole row of its own types, so the rows go through a table that has them. */
    private void append(String table) throws SQLException {
        connection.execute(sql.create(BUFFER, rows.fields(), List.of(), true));
        try (DuckDBAppender appender = connection
                .jdbc
                .unwrap(DuckDBConnection.class)
                .createAppender("temp", DuckDBConnection.DEFAULT_SCHEMA, BUFFER)) {
            rows.forEach(row -> Appending.row(appender, row.toArray()));
        }
        connection.execute(sql.insertFrom(table, BUFFER, columns, List.of()));
        connection.execute(sql.drop(BUFFER));
    }

    private void insert(String table) throws SQLException {
        try (PreparedStatement insert = connection.jdbc.prepareStatement(sql.insert(table, columns))) {
            int[] waiting = {0};
            rows.forEach(row -> {
                bind(insert, row).addBatch();
                if (++waiting[0] % BATCH_ROWS == 0) {
                    insert.executeBatch();
                }
            });
            insert.executeBatch();
        }
    }

    private PreparedStatement bind(PreparedStatement statement, List<@Nullable Object> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            boolean asText = product == Product.SQLITE && value instanceof LocalDateTime;
            statement.setObject(
                    i + 1,
                    asText
                            ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                                    .format((LocalDateTime) Objects.requireNonNull(value))
                                    .replace('T', ' ')
                            : value);
        }
        return statement;
    }
}
