package dev.pintail.connector.jdbc;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the JDBC driver for a database, and connects with the settings that keep values unchanged. */
final class JdbcDrivers {
    private static final String LOGIN_SECONDS = "15";

    /** One for each jar, since two copies of an embedded database's driver would lock each other out of its file. */
    private static final Map<List<Object>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private JdbcDrivers() {}

    static Connection connect(DatabaseLink link, Optional<String> password, boolean writing)
            throws SQLException, IOException {
        Properties settings = new Properties();
        link.user().ifPresent(user -> settings.setProperty("user", user));
        password.ifPresent(secret -> settings.setProperty("password", secret));
        settings.putAll(settings(link, writing));
        if (writing && link.file().isPresent()) {
            Files.createDirectories(link.file().get().resolveSibling(""));
        }
        Connection connection = driver(link).connect(link.url(), settings);
        try (Statement statement = connection.createStatement()) {
            for (String setting : JdbcSql.settings(link.product(), writing)) {
                statement.execute(setting);
            }
            if (!writing && link.product() != Product.SQLITE && link.product() != Product.DUCKDB) {
                connection.setReadOnly(true);
            }
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static Map<String, String> settings(DatabaseLink link, boolean writing) {
        boolean readOnly = !writing && link.file().isPresent();
        return switch (link.product()) {
            case POSTGRESQL ->
                Map.ofEntries(
                        Map.entry("loginTimeout", LOGIN_SECONDS),
                        Map.entry("stringtype", "unspecified"),
                        Map.entry("ApplicationName", "Pintail"),
                        Map.entry("logServerErrorDetail", "false"));
            case SQLITE -> writing ? Map.of() : Map.of("open_mode", "1");
            case DUCKDB ->
                Map.ofEntries(
                        Map.entry("duckdb.read_only", String.valueOf(readOnly)),
                        Map.entry("enable_external_access", "false"),
                        Map.entry("storage_compatibility_version", "v1.0.0"),
                        Map.entry("jdbc_stream_results", "true"));
            case MYSQL ->
                Map.ofEntries(
                        Map.entry("tinyInt1isBit", "false"),
                        Map.entry("yearIsDateType", "false"),
                        Map.entry("serverTimezone", "UTC"),
                        Map.entry("rewriteBatchedStatements", "true"));
            case OTHER -> Map.of();
        };
    }

    private static Driver driver(DatabaseLink link) throws SQLException, IOException {
        ClassLoader own = JdbcDrivers.class.getClassLoader();
        ClassLoader loader = own;
        if (link.driver().isPresent()) {
            Path jar = link.driver().get().toRealPath();
            URL[] places = {jar.toUri().toURL()};
            loader = LOADERS.computeIfAbsent(
                    List.of(jar, Files.getLastModifiedTime(jar)), unused -> new URLClassLoader(places, own));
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
        throw Diagnostic.invalid("No driver takes the URL " + Wording.quote(link.url()) + ".")
                .withHint(
                        "PostgreSQL, SQLite and DuckDB are bundled. For another database, set 'driver' to its JDBC jar.")
                .inOption("url")
                .error();
    }
}
