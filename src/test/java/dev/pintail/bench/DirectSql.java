package dev.pintail.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The peer: a Java program that runs the SQL of one file on DuckDB, or with no argument only opens it. */
public final class DirectSql {
    private DirectSql() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            if (arguments.length > 0) {
                statement.execute(Files.readString(Path.of(arguments[0])));
            }
        }
    }
}
