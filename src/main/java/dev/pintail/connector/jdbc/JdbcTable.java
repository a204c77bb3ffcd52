package dev.pintail.connector.jdbc;

import static dev.pintail.connector.jdbc.JdbcConnection.bound;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Field;
import dev.pintail.sql.jdbc.CatalogQueries;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table or a view that another database has found by a name.
 *
 * @param name as statements give it
 * @param schema the one that it is in; in MySQL, its database
 * @param own its name within that schema
 * @param inherited whether other PostgreSQL tables inherit from it
 */
record JdbcTable(
        JdbcConnection connection,
        String name,
        String schema,
        String own,
        boolean inherited,
        List<JdbcColumn> columns) {

    static Optional<JdbcTable> find(JdbcConnection connection, String name) throws SQLException, IOException {
        List<String> id = id(connection, name);
        boolean inherited = false;
        if (connection.product == Product.POSTGRESQL) {
            List<List<String>> found = connection.texts(CatalogQueries.POSTGRES_TABLE, connection.sql.table(name));
            if (found.isEmpty()) {
                return Optional.empty();
            }
            id = found.get(0);
            inherited = id.get(2).startsWith("t");
        }
        try {
            List<JdbcColumn> columns = connection.columns(bound(connection.sql.noRows(name)));
            return Optional.of(new JdbcTable(connection, name, id.get(0), id.get(1), inherited, columns));
        } catch (SQLException e) {
            boolean missing = switch (connection.product) {
                case POSTGRESQL -> false;
                case MYSQL -> "42S02".equals(e.getSQLState());
                case SQLITE -> String.valueOf(e.getMessage()).contains("no such table");
                case DUCKDB -> String.valueOf(e.getMessage()).contains("Catalog Error");
                case OTHER -> {
                    List<String> tables = connection.tables();
                    yield !tables.contains(name)
                            && !tables.contains(JdbcSql.dotted(id))
                            && !(id.get(0).equals(connection.jdbc.getSchema()) && tables.contains(id.get(1)));
                }
            };
            if (missing) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The schema and the name, the same for all ways to write them where there is no search path. */
    static List<String> id(JdbcConnection connection, String name) throws SQLException {
        List<String> parts = JdbcSql.parts(name);
        if (parts.isEmpty()) {
            throw Diagnostic.invalid(Wording.quote(name) + " is no table's name.")
                    .inOption("table")
                    .error();
        }
        String current = switch (connection.product) {
            case MYSQL -> connection.jdbc.getCatalog();
            case SQLITE -> "main";
            case POSTGRESQL, DUCKDB, OTHER -> connection.jdbc.getSchema();
        };
        boolean catalogOnly = connection.product == Product.DUCKDB
                && parts.size() == 2
                && parts.get(0).equalsIgnoreCase(connection.jdbc.getCatalog());
        String schema = parts.size() > 1 && !catalogOnly
                ? parts.get(parts.size() - 2)
                : Objects.requireNonNullElse(current, "");
        boolean anyCase = switch (connection.product) {
            case SQLITE, DUCKDB -> true;
            case MYSQL -> !connection.jdbc.getMetaData().supportsMixedCaseIdentifiers();
            case POSTGRESQL, OTHER -> false;
        };
        return Stream.of(schema, parts.get(parts.size() - 1))
                .map(part -> anyCase ? part.toLowerCase(Locale.ROOT) : part)
                .toList();
    }

    /** Along the search path, or where it would be made. It takes no lock. */
    static List<String> postgresId(JdbcConnection connection, String name) throws SQLException, IOException {
        List<List<String>> found = connection.texts(CatalogQueries.POSTGRES_TABLE, connection.sql.table(name));
        return found.isEmpty() ? id(connection, name) : found.get(0).subList(0, 2);
    }

    List<String> id() {
        return List.of(schema, own);
    }

    Optional<JdbcColumn> column(String wanted) {
        boolean anyCase = connection.product != Product.POSTGRESQL && connection.product != Product.OTHER;
        return Stream.concat(
                        columns.stream().filter(column -> column.name().equals(wanted)),
                        columns.stream()
                                .filter(column -> anyCase && column.name().equalsIgnoreCase(wanted)))
                .findFirst();
    }

    /** The columns that take these rows' values. */
    List<JdbcColumn> columnsFor(List<Field> fields) {
        return fields.stream().map(field -> column(field.name()).orElseThrow()).toList();
    }
}
