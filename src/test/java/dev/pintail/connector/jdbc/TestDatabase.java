package dev.pintail.connector.jdbc;

import dev.pintail.project.Json;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.UUID;
import org.junit.jupiter.api.Assumptions;

/** An empty database of a test's own, which the test also reaches without Pintail. */
final class TestDatabase {
    /** The servers are those that .ci/with-postgres and .ci/with-mariadb start. Without them their tests are skipped. */
    enum Product {
        SQLITE,
        DUCKDB,
        H2,
        POSTGRESQL,
        MARIADB
    }

    private static final Map<String, ClassLoader> LOADERS = new HashMap<>();

    private final Map<String, String> options = new LinkedHashMap<>();
    private String url = "";

    TestDatabase(Product product, Path folder) throws SQLException, IOException {
        switch (product) {
            case SQLITE -> url = "jdbc:sqlite:" + folder.resolve("shop.db");
            case DUCKDB -> url = "jdbc:duckdb:" + folder.resolve("shop.duckdb");
            case H2 -> {
                url = "jdbc:h2:" + folder.resolve("shop") + ";DATABASE_TO_LOWER=TRUE";
                options.put(
                        "driver",
                        Path.of("target", "test-engines", "h2.jar")
                                .toAbsolutePath()
                                .toString());
            }
            case POSTGRESQL -> onServer("PINTAIL_TEST_POSTGRES", "PINTAIL_TEST_PASSWORD");
            case MARIADB -> {
                options.put("driver", System.getenv("PINTAIL_TEST_MARIADB_DRIVER"));
                onServer("PINTAIL_TEST_MARIADB", "PINTAIL_TEST_MARIADB_PASSWORD");
            }
        }
    }

    private void onServer(String urlVariable, String passwordVariable) throws SQLException, IOException {
        Assumptions.assumeTrue(System.getenv(urlVariable) != null, urlVariable + " is not set");
        url = System.getenv(urlVariable);
        options.put("user", "pintail");
        options.put("password_env", passwordVariable);
        String name = "test_" + UUID.randomUUID().toString().substring(0, 8);
        execute("CREATE DATABASE " + name);
        url = url.replaceFirst("\\w+$", name);
    }

    /** The step with the options that reach this database. It is given as JSON members, in single quotes. */
    String step(String type, String members) {
        Map<String, String> all = new LinkedHashMap<>(Map.of("type", type, "url", url));
        all.putAll(options);
        return Json.oneLine(all).replaceFirst("}$", ", ") + members.replace('\'', '"') + "}";
    }

    String url() {
        return url;
    }

    Connection connect() throws SQLException, IOException {
        ClassLoader own = TestDatabase.class.getClassLoader();
        String jar = options.get("driver");
        if (jar != null && !LOADERS.containsKey(jar)) {
            LOADERS.put(jar, new URLClassLoader(new URL[] {Path.of(jar).toUri().toURL()}, own));
        }
        Properties login = new Properties();
        Optional.ofNullable(options.get("user")).ifPresent(user -> login.put("user", user));
        Optional.ofNullable(options.get("password_env")).ifPresent(name -> login.put("password", System.getenv(name)));
        for (Driver driver : ServiceLoader.load(Driver.class, LOADERS.getOrDefault(jar, own))) {
            if (driver.acceptsURL(url)) {
                return driver.connect(url, login);
            }
        }
        throw new SQLException("no driver for " + url);
    }

    /** @param statements with a semicolon and a space between them */
    void execute(String statements) throws SQLException, IOException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String each : statements.split("; ", -1)) {
                statement.execute(each);
            }
        }
    }

    /** With a space between cells, and " / " between rows. */
    String rows(String query) throws SQLException, IOException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            StringJoiner rows = new StringJoiner(" / ");
            while (result.next()) {
                StringJoiner row = new StringJoiner(" ");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.merge(row);
            }
            return rows.toString();
        }
    }

    List<String> tables() throws SQLException, IOException {
        List<String> names = new ArrayList<>();
        try (Connection connection = connect();
                ResultSet tables = connection
                        .getMetaData()
                        .getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
            while (tables.next()) {
                if (tables.getString("TABLE_TYPE").matches("(BASE )?TABLE")) {
                    names.add(tables.getString("TABLE_NAME"));
                }
            }
        }
        return names;
    }
}
