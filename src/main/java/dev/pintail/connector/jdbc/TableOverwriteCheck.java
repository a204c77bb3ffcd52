package dev.pintail.connector.jdbc;

import static dev.pintail.connector.jdbc.JdbcConnection.bound;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Output;
import dev.pintail.plan.Source;
import dev.pintail.sql.jdbc.CatalogQueries;
import dev.pintail.sql.jdbc.JdbcSql.Bound;
import dev.pintail.sql.jdbc.TableReferences;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says whether replacing a table would change what a read gives. The database resolves both, however they are spelt. */
public final class TableOverwriteCheck {
    private static final Pattern DUCKDB_TABLE = Pattern.compile("\"Table\": \"((?:[^\"\\\\]|\\\\.)*)\"");
    private static final Pattern HOST = Pattern.compile("(?://|@(?://)?)(\\[[^]]+]|[\\w.-]+)(?::(\\d+))?");

    /**
     * @param port "" where it is left out or does not matter
     * @param tables those that hold the rows, behind any views
     */
    private record Footprint(String database, String port, Set<String> tables) {
        boolean isApartFrom(Footprint other) {
            return !database.equals(other.database)
                    || !(port.equals(other.port) || port.isEmpty() || other.port.isEmpty());
        }
    }

    private TableOverwriteCheck() {}

    public static boolean overwrites(Output.DatabaseTable target, Source.Remote source, TaskMonitor monitor) {
        DatabaseLink link = target.link();
        if (!mayBeOneDatabase(link, source.link())) {
            return false;
        }
        Footprint written =
                footprint(link, new DatabaseLink.Selection(target.name(), false, Map.of()), Optional.empty(), monitor);
        return !written.tables.isEmpty()
                && !Collections.disjoint(
                        written.tables,
                        footprint(source.link(), source.selection(), Optional.of(written), monitor).tables);
    }

    private static boolean mayBeOneDatabase(DatabaseLink one, DatabaseLink other) {
        if (one.product() != other.product()) {
            return false;
        } else if (one.product() != Product.SQLITE && one.product() != Product.DUCKDB) {
            return true;
        }
        try {
            return one.file().isPresent()
                    && other.file().isPresent()
                    && Files.isSameFile(one.file().get(), other.file().get());
        } catch (IOException notThereYet) {
            return false;
        }
    }

    /** @param other if it is in another database, no tables are looked for */
    private static Footprint footprint(
            DatabaseLink link, DatabaseLink.Selection selection, Optional<Footprint> other, TaskMonitor monitor) {
        try (JdbcConnection connection = new JdbcConnection(link, false).under(monitor)) {
            return connection.attempt("does not tell which tables are read", () -> {
                Footprint place = place(connection);
                boolean elsewhere = other.filter(place::isApartFrom).isPresent();
                if (elsewhere
                        || (!selection.isQuery()
                                && JdbcTable.find(connection, selection.text()).isEmpty())) {
                    return place;
                }
                return new Footprint(place.database, place.port, tables(connection, connection.sql.select(selection)));
            });
        }
    }

    private static Footprint place(JdbcConnection connection) throws SQLException, IOException {
        if (connection.product != Product.OTHER) {
            String identity = switch (connection.product) {
                case POSTGRESQL ->
                    connection.texts(CatalogQueries.POSTGRES_IDENTITY).toString();
                case MYSQL -> connection.texts(CatalogQueries.MYSQL_IDENTITY).toString();
                default -> "the same file";
            };
            return new Footprint(identity, "", Set.of());
        }
        // JDBC has no identity for a server, so its address or its file's real path stands in.
        String product = connection.jdbc.getMetaData().getDatabaseProductName() + " ";
        String url = connection.link.url();
        Matcher host = HOST.matcher(url);
        if (host.find()) {
            InetAddress address = InetAddress.getByName(host.group(1));
            String server = address.isLoopbackAddress() ? "localhost" : address.getHostAddress();
            return new Footprint(product + server, Objects.requireNonNullElse(host.group(2), ""), Set.of());
        }
        File file = new File(url.replaceAll("(?s)^(?:\\w{2,}:)+|[;?].*", "")
                .replaceFirst("^~", Matcher.quoteReplacement(System.getProperty("user.home"))));
        return new Footprint(product + file.getCanonicalPath(), "", Set.of());
    }

    private static Set<String> tables(JdbcConnection connection, Bound query) throws SQLException, IOException {
        Set<String> tables = new HashSet<>();
        Bound explain = new Bound(CatalogQueries.explain(connection.product, query.sql()), query.values());
        switch (connection.product) {
            case POSTGRESQL -> {
                connection.hasRows(query);
                connection.texts(CatalogQueries.POSTGRES_LOCKED).forEach(row -> tables.add(row.get(0)));
            }
            case SQLITE -> {
                Set<String> pages = connection.texts(explain).stream()
                        .filter(instruction -> instruction.get(1).matches("OpenRead|ReopenIdx"))
                        .map(instruction -> instruction.get(3))
                        .collect(Collectors.toSet());
                connection.texts(CatalogQueries.SQLITE_ROOT_PAGES).stream()
                        .filter(row -> pages.contains(row.get(0)))
                        .forEach(row -> tables.add(row.get(1)));
            }
            case DUCKDB -> {
                connection.execute(CatalogQueries.DUCKDB_NO_OPTIMIZER);
                DUCKDB_TABLE
                        .matcher(connection.texts(explain).toString())
                        .results()
                        // Without the catalog, which is named after the file and so differs through a link.
                        .forEach(table -> tables.add(table.group(1).replaceFirst("^(?:\\\\\".*?\\\\\"|[^.]*)\\.", "")));
            }
            case MYSQL, OTHER -> addNamed(connection, query.sql(), tables);
        }
        return tables;
    }

    /** Has the database resolve each name in the query, and follows views by their definitions. */
    private static void addNamed(JdbcConnection connection, String query, Set<String> tables)
            throws SQLException, IOException {
        for (String name : TableReferences.in(query)) {
            // What is no table, such as a table function, fails.
            Optional<List<String>> found = connection.tolerating(() -> connection.query(
                    bound(TableReferences.noRows(name)), 1, none -> resolved(connection, none.getMetaData(), name)));
            if (found.isPresent() && tables.add(found.get().toString())) {
                String schema = found.get().get(connection.product == Product.MYSQL ? 0 : 1);
                Bound definition = bound(
                        CatalogQueries.VIEW_DEFINITION, schema, found.get().get(2));
                Optional<List<List<String>>> views = connection.tolerating(() -> connection.texts(definition));
                for (List<String> view : views.orElse(List.of())) {
                    if (view.get(0).isEmpty()) {
                        throw Diagnostic.failed(
                                        "The view " + name
                                                + " may show the table that is replaced, and the user may not see its definition.")
                                .withHint("Grant the user SHOW VIEW on it, or upsert.")
                                .error();
                    }
                    addNamed(connection, view.get(0), tables);
                }
            }
        }
    }

    /** The catalog, the schema and the name. Some drivers do not tell them. */
    private static List<String> resolved(JdbcConnection connection, ResultSetMetaData result, String name)
            throws SQLException {
        String table = Objects.requireNonNullElse(result.getTableName(1), "");
        if (!table.isEmpty()) {
            return List.of(String.valueOf(result.getCatalogName(1)), String.valueOf(result.getSchemaName(1)), table);
        }
        List<String> id =
                JdbcTable.id(connection, name.replaceAll("[\\[\\]`]", "\"").toUpperCase(Locale.ROOT));
        return List.of(String.valueOf(connection.jdbc.getCatalog()), id.get(0).toUpperCase(Locale.ROOT), id.get(1));
    }

    static boolean areOneDatabase(JdbcConnection one, JdbcConnection other) throws SQLException, IOException {
        return mayBeOneDatabase(one.link, other.link) && !place(one).isApartFrom(place(other));
    }
}
