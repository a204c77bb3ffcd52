package dev.pintail.connector.jdbc;

import static dev.pintail.connector.jdbc.JdbcConnection.bound;
import static dev.pintail.diagnostic.Wording.quote;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.sql.jdbc.CatalogQueries;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Deletes a table's rows only if no other rows refer to them, so that no foreign key cascades or is left dangling. */
final class ForeignKeyCheck {
    private final JdbcTable table;
    private final JdbcConnection connection;
    private final Map<List<String>, ForeignKey> keys = new LinkedHashMap<>();

    /** @param deferred whether the database checks it at the commit, and does nothing to the child before */
    private record ForeignKey(
            String child, boolean self, boolean deferred, List<String> columns, List<String> parents) {}

    ForeignKeyCheck(JdbcTable table) throws SQLException, IOException {
        this.table = table;
        this.connection = table.connection();
        if (connection.product == Product.SQLITE) {
            for (List<String> row : connection.texts(CatalogQueries.SQLITE_REFERENCES, table.own())) {
                String child = row.get(0);
                add(List.of(child), row.get(1), child.equalsIgnoreCase(table.own()), false, row.get(2), row.get(3));
            }
        } else if (connection.product != Product.DUCKDB) {
            // DuckDB has no cascades, and refuses such a delete itself.
            addExportedKeys();
        }
    }

    private void addExportedKeys() throws SQLException {
        boolean mySql = connection.product == Product.MYSQL;
        DatabaseMetaData database = connection.jdbc.getMetaData();
        try (ResultSet rows = mySql
                ? database.getExportedKeys(table.schema(), null, table.own())
                : database.getExportedKeys(null, table.schema().isEmpty() ? null : table.schema(), table.own())) {
            while (rows.next()) {
                String schema = Objects.requireNonNullElse(rows.getString(mySql ? "FKTABLE_CAT" : "FKTABLE_SCHEM"), "");
                String name = rows.getString("FKTABLE_NAME");
                List<String> child = schema.isEmpty() ? List.of(name) : List.of(schema, name);
                String id = String.valueOf(rows.getString("FK_NAME"));
                boolean self = List.of(schema, name).equals(table.id());
                boolean deferred = rows.getInt("DEFERRABILITY") == DatabaseMetaData.importedKeyInitiallyDeferred
                        && rows.getInt("DELETE_RULE") == DatabaseMetaData.importedKeyNoAction
                        && connection.product == Product.POSTGRESQL;
                add(child, id, self, deferred, rows.getString("FKCOLUMN_NAME"), rows.getString("PKCOLUMN_NAME"));
            }
        }
    }

    private void add(List<String> child, String id, boolean self, boolean deferred, String column, String parent) {
        String name = JdbcSql.dotted(child);
        ForeignKey key = keys.computeIfAbsent(
                List.of(name, id),
                unused -> new ForeignKey(name, self, deferred, new ArrayList<>(), new ArrayList<>()));
        key.columns.add(column);
        key.parents.add(parent);
    }

    /** Dropping the table would drop or break another's foreign key. */
    void requireNone() {
        for (ForeignKey key : keys.values()) {
            if (!key.self) {
                throw Diagnostic.failed("The table " + quote(table.own()) + " cannot be dropped, since the table "
                                + quote(key.child) + " has a foreign key to it.")
                        .withHint("Upsert the rows, or remove that foreign key first.")
                        .inOption("recreate")
                        .error();
            }
        }
    }

    /** Returns the number of rows deleted. */
    long delete(JdbcSql.Bound condition) throws SQLException, IOException {
        boolean all = condition.sql().equals(JdbcSql.ALL_ROWS);
        for (ForeignKey key : keys.values()) {
            if (!key.deferred && !(key.self && all)) {
                List<@Nullable Object> values = new ArrayList<>(condition.values());
                values.addAll(key.self ? condition.values() : List.of());
                String query = connection.sql.referring(
                        key.child, key.columns, table.name(), key.parents, condition.sql(), key.self);
                if (connection.hasRows(new JdbcSql.Bound(query, values))) {
                    throw referredTo(key.child);
                }
            }
        }
        JdbcSql.Bound delete = new JdbcSql.Bound(
                connection.sql.delete(table.name(), table.inherited(), condition.sql()), condition.values());
        long deleted;
        // The metadata misses a child behind a view or a partition, and rows or tables that the user may not see.
        if (connection.product == Product.MYSQL) {
            connection.execute(JdbcSql.foreignKeyChecks(false));
            deleted = connection.execute(delete);
            connection.execute(JdbcSql.foreignKeyChecks(true));
        } else if (connection.product == Product.POSTGRESQL) {
            String name = connection.sql.table(table.name());
            JdbcSql.Bound cascaded = bound(CatalogQueries.POSTGRES_CASCADED, name, name, name);
            List<List<String>> before = connection.texts(cascaded);
            deleted = connection.execute(delete);
            for (List<String> child : connection.texts(cascaded)) {
                if (!before.contains(child)) {
                    throw referredTo(child.get(0));
                }
            }
        } else {
            deleted = connection.execute(delete);
        }
        return deleted;
    }

    private DiagnosticException referredTo(String child) {
        return Diagnostic.failed("The rows of " + quote(table.own()) + " cannot be replaced, since rows of "
                        + quote(child) + " refer to them by a foreign key.")
                .withHint("Set 'mode' to upsert, which changes rows in place.")
                .inOption("mode")
                .error();
    }
}
