package dev.pintail.sql.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/** The oldest DuckDB that an exported script must run on. The build puts its driver beside the class path. */
public final class OldestDuckDb {
    private static final Driver DRIVER = load();

    private OldestDuckDb() {}

    private static Driver load() {
        try {
            URL jar =
                    Path.of("target", "test-engines", "duckdb_jdbc.jar").toUri().toURL();
            return (Driver) new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader())
                    .loadClass("org.duckdb.DuckDBDriver")
                    .getConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Connection connect() throws SQLException {
        Connection connection = DRIVER.connect("jdbc:duckdb:", new Properties());
        assertThat(connection.getMetaData().getDatabaseProductVersion()).startsWith("v1.5.");
        return connection;
    }
}
