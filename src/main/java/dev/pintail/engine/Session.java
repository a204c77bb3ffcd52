package dev.pintail.engine;

import dev.pintail.connector.jdbc.JdbcReader;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.vector.ChunkedRows;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.QueryProgress;
import org.jspecify.annotations.Nullable;

/** A connection to the database, whose statements stop when its monitor is cancelled. */
public final class Session implements AutoCloseable {
    private static final int WATCH_MILLIS = 15;

    private final long number;
    private final DuckDBConnection connection;
    private final FunctionRegistry functions;
    private final TaskMonitor monitor;
    private final ScheduledExecutorService watcher;
    private final Consumer<Session> onClose;
    private boolean prepared;
    private boolean profiled;

    private interface Work<T> {
        T on(java.sql.Statement statement) throws SQLException;
    }

    Session(
            long number,
            DuckDBConnection connection,
            FunctionRegistry functions,
            TaskMonitor monitor,
            ScheduledExecutorService watcher,
            Consumer<Session> onClose) {
        this.number = number;
        this.connection = connection;
        this.functions = functions;
        this.monitor = monitor;
        this.watcher = watcher;
        this.onClose = onClose;
    }

    public long number() {
        return number;
    }

    public TaskMonitor monitor() {
        return monitor;
    }

    /** Returns the number of rows written. */
    public long execute(String sql, DoubleConsumer progress) {
        return watched(sql, progress, statement -> {
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        });
    }

    public void execute(String sql) {
        execute(sql, fraction -> {});
    }

    /** Has the time of each operator written to the file, after each statement. */
    public void profileTo(Path file) {
        execute(DuckDbFunctions.profileTo(file));
        profiled = true;
    }

    /**
     * Runs the work once for each processor, in parallel, each with its own connection and Java thread. DuckDB's
     * own threads would attach to Java for every call. The connections share indexes, but no temporary table.
     */
    public void onEachProcessor(Consumer<Session> work) {
        if (profiled) {
            // A profile is of one connection.
            work.accept(this);
            return;
        }
        withoutWorkers(() -> {
            WorkerThreads.onEach("worker", CsvScan.Settings.current().threads(), () -> {
                try (Session worker = duplicate()) {
                    work.accept(worker);
                }
            });
            return true;
        });
    }

    /** Meanwhile each statement of the database runs on the thread that has asked for it. */
    public <T> T withoutWorkers(Supplier<T> work) {
        configure(DuckDbFunctions.NO_WORKERS);
        try {
            return work.get();
        } finally {
            configure(DuckDbFunctions.END_NO_WORKERS);
        }
    }

    /** Ignores the monitor, so that a setting is also restored after a cancel. */
    private void configure(String sql) {
        try (java.sql.Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }

    private Session duplicate() {
        try {
            return new Session(number, connection.duplicate(), functions, monitor, watcher, closed -> {});
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }

    public List<List<@Nullable Object>> rows(String sql, List<Type> types) {
        return watched(sql, fraction -> {}, statement -> {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql)) {
                while (result.next()) {
                    @Nullable Object[] row = new Object[types.size()];
                    for (int i = 0; i < row.length; i++) {
                        row[i] = cell(result, i + 1, types.get(i));
                    }
                    rows.add(Arrays.asList(row));
                }
            }
            return rows;
        });
    }

    /** The same, but quicker for many rows. The columns must have exactly these types, and none may be a list. */
    List<List<@Nullable Object>> manyRows(String sql, List<Type> types) {
        return watched(sql, fraction -> {}, unused -> ChunkedRows.of(connection, sql, types));
    }

    /** The values of a query's one column of integers, in batches. */
    public List<long[]> integers(String sql) {
        return watched(sql, fraction -> {}, unused -> ChunkedRows.integers(connection, sql));
    }

    /** The result of a query that gives one integer. */
    public long queryLong(String sql) {
        return (Long)
                Objects.requireNonNull(rows(sql, List.of(Type.INTEGER)).get(0).get(0));
    }

    private static @Nullable Object cell(ResultSet result, int column, Type type) throws SQLException {
        Object value = result.getObject(column);
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case INTEGER -> ((Number) value).longValue();
            case JSON -> value.toString();
            case DECIMAL -> value instanceof BigInteger whole ? new BigDecimal(whole) : value;
            case TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            case LIST -> {
                List<@Nullable Object> items = new ArrayList<>();
                try (ResultSet array = ((java.sql.Array) value).getResultSet()) {
                    while (array.next()) {
                        items.add(cell(array, 2, type.item()));
                    }
                }
                yield items;
            }
            default -> value;
        };
    }

    /** Loads a scan's source into a new table, for sources that have no table function. */
    public void load(String table, Rel.Scan scan, OptionalLong firstRows, DoubleConsumer progress) {
        try {
            // In one transaction, since the appender would else commit every 2,048 rows.
            connection.setAutoCommit(false);
            execute(DuckDbSql.load(table, scan, firstRows), progress);
            if (scan.source() instanceof Source.Loaded) {
                appendAll(table, scan);
            }
            connection.commit();
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }

    private void appendAll(String table, Rel.Scan scan) throws SQLException {
        try (DuckDBAppender appender = connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table)) {
            Consumer<@Nullable Object[]> receiver = row -> append(appender, row);
            if (scan.source() instanceof Source.Remote remote) {
                List<Type> types = scan.columns().stream().map(Column::type).toList();
                DiagnosticException.runInStep(scan.step(), () -> JdbcReader.read(remote, types, monitor, receiver));
            } else if (scan.source() instanceof Source.Supplied supplied) {
                supplied.rows().accept(receiver);
            }
        }
    }

    private void append(DuckDBAppender appender, @Nullable Object[] row) {
        monitor.stopIfCancelled();
        try {
            RowAppender.row(appender, row);
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }

    private <T> T watched(String sql, DoubleConsumer progress, Work<T> work) {
        monitor.stopIfCancelled();
        try (DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.createStatement()) {
            functions.provideFor(sql);
            if (!prepared) {
                statement.execute(DuckDbSql.sessionSettings(number));
                prepared = true;
            }
            // Repeated, since a cancel that comes before the query has started is lost.
            Future<?> watch = watcher.scheduleWithFixedDelay(
                    () -> watch(statement, progress), WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
            // At once too, since the next preview needs the processors.
            Runnable forget = monitor.whenCancelled(() -> watcher.execute(() -> watch(statement, progress)));
            try {
                return work.on(statement);
            } finally {
                forget.run();
                watch.cancel(false);
            }
        } catch (SQLException e) {
            monitor.stopIfCancelled();
            throw new EngineException(e);
        }
    }

    private void watch(DuckDBPreparedStatement statement, DoubleConsumer progress) {
        try {
            if (monitor.isCancelled()) {
                statement.cancel();
            }
            QueryProgress done = statement.getQueryProgress();
            if (done != null && done.getPercentage() >= 0) {
                progress.accept(done.getPercentage() / 100);
            }
        } catch (SQLException finished) {
            // The statement has ended since this poll was scheduled.
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new EngineException(e);
        } finally {
            onClose.accept(this);
        }
    }
}
