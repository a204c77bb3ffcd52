package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.sql.RemoteSql;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A connection to another database, in one transaction. Closing it takes back what has not been committed. */
public final class RemoteConnection implements AutoCloseable {
    private static final String LOGIN_SECONDS = "15";

    final DatabaseLink link;
    final Connection jdbc;
    final RemoteSql sql;

    private final Optional<String> password;
    private boolean removeFile;

    interface Work<T> {
        T run() throws SQLException, IOException;
    }

    public RemoteConnection(DatabaseLink link, boolean writing) {
        this.link = link;
        this.password = link.passwordVariable().map(RemoteConnection::password);
        this.removeFile = link.file().filter(Files::notExists).isPresent();
        if (removeFile && !writing) {
            throw Diagnostic.failed("There is no database file " + link.file().orElseThrow() + ".")
                    .inOption("url")
                    .error();
        }
        this.jdbc = attempt("cannot be reached", () -> connect(writing));
        this.sql = new RemoteSql(
                link.product(),
                attempt("cannot be reached", () -> jdbc.getMetaData().getIdentifierQuoteString()));
    }

    private static String password(String variable) {
        // The name is not shown: a password may have been typed in its place.
        return Optional.ofNullable(System.getenv(variable))
                .orElseThrow(() -> Diagnostic.invalid("The environment has no such variable.")
                        .withHint("Set it to the password before Pintail starts.")
                        .inOption("password_env")
                        .error());
    }

    private Connection connect(boolean writing) throws SQLException, IOException {
        Properties settings = new Properties();
        link.user().ifPresent(user -> settings.setProperty("user", user));
        password.ifPresent(secret -> settings.setProperty("password", secret));
        settings.putAll(
                switch (link.product()) {
                    case POSTGRESQL ->
                        Map.of(
                                "loginTimeout",
                                LOGIN_SECONDS,
                                "stringtype",
                                "unspecified",
                                "ApplicationName",
                                "Pintail",
                                "logServerErrorDetail",
                                "false");
                    case SQLITE -> writing ? Map.of() : Map.of("open_mode", "1");
                    case DUCKDB ->
                        Map.of(
                                "duckdb.read_only",
                                String.valueOf(!writing && link.file().isPresent()),
                                "enable_external_access",
                                "false",
                                "jdbc_stream_results",
                                "true");
                    case OTHER -> Map.of();
                });
        if (writing && link.file().isPresent()) {
            Files.createDirectories(link.file().get().resolveSibling(""));
        }
        Connection connection = driver().connect(link.url(), settings);
        if (link.product() == Product.POSTGRESQL) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(RemoteSql.timesInUtc());
            }
        }
        if (!writing && link.product() != Product.SQLITE && link.product() != Product.DUCKDB) {
            connection.setReadOnly(true);
        }
        connection.setAutoCommit(false);
        return connection;
    }

    private Driver driver() throws SQLException, IOException {
        ClassLoader loader = RemoteConnection.class.getClassLoader();
        if (link.driver().isPresent()) {
            loader = new URLClassLoader(
                    new URL[] {link.driver().get().toRealPath().toUri().toURL()}, loader);
        }
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(link.url())) {
                    return driver;
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw Diagnostic.invalid("The driver cannot be loaded. It may need a later Java, or other jars.")
                    .inOption("driver")
                    .error();
        }
        throw Diagnostic.invalid("No driver takes the URL " + Words.quote(link.url()) + ".")
                .withHint(
                        "PostgreSQL, SQLite and DuckDB are bundled. For another database, set 'driver' to its JDBC jar.")
                .inOption("url")
                .error();
    }

    /** Does work, and gives the database's complaint in one line that holds no password. */
    <T> T attempt(String predicate, Work<T> work) {
        String complaint;
        try {
            return work.run();
        } catch (SQLException e) {
            complaint = Objects.requireNonNullElse(e.getNextException(), e).getMessage();
        } catch (IOException e) {
            complaint = e.getCause() instanceof SQLException cause ? cause.getMessage() : Words.cause(e);
        }
        String told = String.valueOf(complaint);
        String plain = password.filter(secret -> !secret.isEmpty())
                .map(secret -> told.replace(secret, "…"))
                .orElse(told)
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("^(?:(?:[\\w.]+Exception|ERROR|FATAL|[A-Z][\\w ]* Error): |\\[SQLITE_\\w+] )+|[.!]$", "");
        throw Diagnostic.failed("The database " + link.url() + " " + predicate + ": " + plain + ".")
                .error();
    }

    /** Such as "PostgreSQL 15.4". */
    public String version() {
        return attempt(
                "cannot be reached",
                () -> jdbc.getMetaData().getDatabaseProductName() + " "
                        + jdbc.getMetaData().getDatabaseProductVersion());
    }

    /** The tables and views, with their schemas unless they are in the current one. */
    public List<String> tables() {
        return attempt("does not list its tables", () -> {
            SortedSet<String> names = new TreeSet<>();
            String current = jdbc.getSchema();
            try (ResultSet tables = jdbc.getMetaData().getTables(jdbc.getCatalog(), null, "%", null)) {
                while (tables.next()) {
                    String schema = tables.getString("TABLE_SCHEM");
                    if (String.valueOf(tables.getString("TABLE_TYPE"))
                            .matches("(BASE |PARTITIONED |FOREIGN |MATERIALIZED )?(TABLE|VIEW)")) {
                        names.add((schema == null || schema.equals(current) ? "" : schema + ".")
                                + tables.getString("TABLE_NAME"));
                    }
                }
            }
            return List.copyOf(names);
        });
    }

    /** The table of this name, which SQLite and DuckDB take in any case. */
    boolean has(String table) throws SQLException {
        String name = table.replaceFirst("^" + Pattern.quote(jdbc.getSchema() + "."), "");
        return tables().stream()
                .anyMatch(other -> link.file().isPresent() ? other.equalsIgnoreCase(name) : other.equals(name));
    }

    void execute(String statement) throws SQLException {
        try (Statement run = jdbc.createStatement()) {
            run.execute(statement);
        }
    }

    public void commit() {
        removeFile = attempt("did not take the rows", () -> {
            jdbc.commit();
            return false;
        });
    }

    @Override
    public void close() {
        try (jdbc) {
            // Some drivers commit on closing.
            jdbc.rollback();
        } catch (SQLException gone) {
            // A connection that is lost has lost its transaction too.
        }
        link.file()
                .filter(file -> removeFile)
                .ifPresent(file -> Stream.of("", link.product() == Product.SQLITE ? "-journal" : ".wal")
                        .forEach(suffix -> Scratch.remove(Path.of(file + suffix))));
    }
}
