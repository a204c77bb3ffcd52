package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.duckdb.DuckDBDriver;

/** A DuckDB with none of Pintail's functions and settings, as a server has it. */
public final class StockDuckDb {
    private StockDuckDb() {}

    /** @param folder for what it spills */
    public static void run(String script, Path folder, TaskMonitor monitor) {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("temp_directory", folder.resolve("spill").toString());
        try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
                java.sql.Statement statement = connection.createStatement()) {
            CompletableFuture<Optional<SQLException>> failure =
                    WorkerThreads.start("script", () -> attempt(() -> statement.execute(script)));
            Optional<SQLException> error = WorkerThreads.await(failure, () -> {
                if (monitor.isCancelled()) {
                    attempt(statement::cancel);
                }
            });
            if (error.isPresent()) {
                monitor.stopIfCancelled();
                String message = String.valueOf(error.get().getMessage());
                String cause = message.lines().findFirst().orElse("").replaceFirst("^[\\w ]+ Error: ", "");
                throw Diagnostic.failed("The script fails on today's data: " + cause)
                        .error();
            }
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }

    private interface Call {
        void make() throws SQLException;
    }

    private static Optional<SQLException> attempt(Call call) {
        try {
            call.make();
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(e);
        }
    }
}
