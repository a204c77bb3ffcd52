package dev.pintail.engine;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;

/** An empty DuckDB that can reach no file and load nothing, in which a user's SQL is first read. */
public final class SandboxDatabase implements AutoCloseable {
    private final Connection connection;

    public SandboxDatabase() {
        Properties settings = new Properties();
        settings.setProperty("enable_external_access", "false");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        try {
            connection = DuckDBConnection.newConnection("jdbc:duckdb:", false, settings);
        } catch (Exception e) {
            throw new IllegalStateException("DuckDB does not start", e);
        }
    }

    /** Each row's first cells, as text. */
    public List<List<String>> rows(String sql, int width) {
        try (java.sql.Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }
}
