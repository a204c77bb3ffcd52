package dev.pintail.connector.jdbc;

import dev.pintail.connector.saved.ConnectionField;
import dev.pintail.connector.saved.ConnectionStore;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.TempFolders;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.sql.jdbc.JdbcSql;
import dev.pintail.sql.jdbc.JdbcSql.Bound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A connection to another database, in one transaction. Closing it takes back what has not been committed. */
public final class JdbcConnection implements AutoCloseable {
    private static final int FETCH_ROWS = 10_000;
    private static final long CANCEL_NANOS = 100_000_000;
    private static final String DRIVER_NOISE =
            "^(?:(?:[\\w.]+Exception|ERROR|FATAL|[A-Z][\\w ]* Error): |\\[SQLITE_\\w+] |\\(conn=\\d+\\) )+|[.!]$|; SQL statement:$";

    final DatabaseLink link;
    final Product product;
    final Connection jdbc;
    final JdbcSql sql;
    final StagedTables staged = new StagedTables(this);

    /** What this transaction has written to each table, by {@link JdbcTable#id}. */
    final Map<List<String>, List<BufferedRows>> written = new HashMap<>();

    /** Whether this transaction appends rows, which a second run would do again. */
    boolean appends;

    private final Optional<String> password;
    private boolean removeFile;
    private TaskMonitor monitor = new TaskMonitor();

    interface Work<T> {
        T run() throws SQLException, IOException;
    }

    interface Action {
        void run() throws SQLException, IOException;
    }

    interface Reader<T> {
        T read(ResultSet rows) throws SQLException, IOException;
    }

    public JdbcConnection(DatabaseLink link, boolean writing) {
        this.link = link;
        this.product = link.product();
        this.password = link.passwordVariable()
                .map(JdbcConnection::password)
                .or(() -> link.connection()
                        .flatMap(name -> ConnectionStore.current().named(name).find(ConnectionField.PASSWORD)));
        this.removeFile = link.file().filter(Files::notExists).isPresent();
        if (removeFile && !writing) {
            throw Diagnostic.failed("There is no database file " + link.file().orElseThrow() + ".")
                    .inOption("url")
                    .error();
        }
        this.jdbc = attempt("cannot be reached", () -> JdbcDrivers.connect(link, password, writing));
        this.sql = new JdbcSql(
                product, attempt("cannot be reached", () -> jdbc.getMetaData().getIdentifierQuoteString()));
    }

    private static String password(String variable) {
        // The name is not shown: a password may have been typed in its place.
        return Optional.ofNullable(System.getenv(variable))
                .orElseThrow(() -> Diagnostic.invalid("The environment has no such variable.")
                        .withHint("Set it to the password before Pintail starts.")
                        .inOption("password_env")
                        .error());
    }

    /** Has statements stop when the monitor is cancelled, also while they wait for a lock. */
    JdbcConnection under(TaskMonitor newMonitor) {
        monitor = newMonitor;
        return this;
    }

    TaskMonitor monitor() {
        return monitor;
    }

    /** Runs the work, and turns a database error into a diagnostic. */
    <T> T attempt(String predicate, Work<T> work) {
        try {
            return work.run();
        } catch (SQLException | IOException e) {
            monitor.stopIfCancelled();
            String name = link.connection()
                    .map(own -> " of the connection " + Wording.quote(own))
                    .orElse("");
            throw Diagnostic.of(
                            TransientFailures.isTransient(e, product) ? Severity.UNREACHABLE : Severity.FAILED,
                            "The database " + link.url() + name + " " + predicate + ": " + complaint(e) + ".")
                    .error();
        }
    }

    /** The error message, in one line and without the password. */
    String complaint(Exception failure) {
        String message;
        if (failure instanceof SQLException e) {
            message = Objects.requireNonNullElse(e.getNextException(), e).getMessage();
        } else if (failure.getCause() instanceof SQLException cause) {
            message = cause.getMessage();
        } else {
            message = Wording.cause((IOException) failure);
        }
        String secret = password.orElse("");
        String masked = secret.isEmpty()
                ? String.valueOf(message)
                : String.valueOf(message).replace(secret, "…");
        return masked.lines().findFirst().orElse("").replaceAll(DRIVER_NOISE, "");
    }

    /** Does work that the action can interrupt from another thread. */
    <T> T cancellable(Action cancel, Work<T> work) throws SQLException, IOException {
        monitor.stopIfCancelled();
        AtomicBoolean running = new AtomicBoolean(true);
        // Repeated, since a cancel that comes before the statement has started is lost.
        Runnable keepCancelling = () -> {
            while (running.get()) {
                try {
                    cancel.run();
                } catch (SQLException | IOException finished) {
                    // There is nothing to stop just now.
                }
                LockSupport.parkNanos(CANCEL_NANOS);
            }
        };
        ThreadFactory threads = WorkerThreads.named("cancel");
        Runnable forget =
                monitor.whenCancelled(() -> threads.newThread(keepCancelling).start());
        try {
            return work.run();
        } finally {
            running.set(false);
            forget.run();
        }
    }

    /** What a test of the connection says. */
    public String summary() {
        return "Connected to " + version() + ", which has " + Wording.count(tables().size(), "table") + ".";
    }

    /** Such as "PostgreSQL 15.4". */
    public String version() {
        return attempt("cannot be reached", () -> {
            DatabaseMetaData database = jdbc.getMetaData();
            return database.getDatabaseProductName() + " " + database.getDatabaseProductVersion();
        });
    }

    /** The tables and views, with their schemas unless they are in the current one. */
    public List<String> tables() {
        return attempt("does not list its tables", () -> {
            SortedSet<String> names = new TreeSet<>();
            String current = jdbc.getSchema();
            try (ResultSet tables = jdbc.getMetaData().getTables(jdbc.getCatalog(), null, "%", null)) {
                while (tables.next()) {
                    String schema = tables.getString("TABLE_SCHEM");
                    String name = tables.getString("TABLE_NAME");
                    if (String.valueOf(tables.getString("TABLE_TYPE"))
                            .matches("(BASE |PARTITIONED |FOREIGN |MATERIALIZED )?(TABLE|VIEW)")) {
                        names.add(JdbcSql.dotted(
                                schema == null || schema.equals(current) ? List.of(name) : List.of(schema, name)));
                    }
                }
            }
            return List.copyOf(names);
        });
    }

    static Bound bound(String sql, Object... values) {
        return new Bound(sql, Arrays.asList(values));
    }

    static void bind(PreparedStatement statement, List<@Nullable Object> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
    }

    /** Returns the number of rows that the statement has changed. */
    long execute(String statement) throws SQLException, IOException {
        try (Statement run = jdbc.createStatement()) {
            cancellable(run::cancel, () -> run.execute(statement));
            return Math.max(0, run.getUpdateCount());
        }
    }

    long execute(Bound statement) throws SQLException, IOException {
        try (PreparedStatement run = jdbc.prepareStatement(statement.sql())) {
            bind(run, statement.values());
            cancellable(run::cancel, run::execute);
            return Math.max(0, run.getUpdateCount());
        }
    }

    /**
     * Streams a query's rows to the reader.
     *
     * @param mostRows 0 for all. MySQL sends all that were asked for, even if the reader stops early.
     */
    <T> T query(Bound query, int mostRows, Reader<T> reader) throws SQLException, IOException {
        try (PreparedStatement statement = jdbc.prepareStatement(query.sql())) {
            bind(statement, query.values());
            statement.setMaxRows(mostRows);
            // MySQL's own driver ignores any other size, and holds the whole result.
            boolean rowByRow = product == Product.MYSQL
                    && jdbc.getMetaData().getDriverName().startsWith("MySQL");
            int size = mostRows > 0 ? mostRows : FETCH_ROWS;
            statement.setFetchSize(rowByRow ? Integer.MIN_VALUE : size);
            return cancellable(statement::cancel, () -> {
                try (ResultSet rows = statement.executeQuery()) {
                    return reader.read(rows);
                }
            });
        }
    }

    List<JdbcColumn> columns(Bound query) throws SQLException, IOException {
        return query(query, 1, rows -> JdbcColumn.of(rows, this));
    }

    boolean hasRows(Bound query) throws SQLException, IOException {
        return query(query, 1, ResultSet::next);
    }

    /** A small result, as text. None is "". */
    List<List<String>> texts(Bound query) throws SQLException, IOException {
        return query(query, 0, rows -> {
            List<List<String>> all = new ArrayList<>();
            while (rows.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    row.add(Objects.requireNonNullElse(rows.getString(i), ""));
                }
                all.add(row);
            }
            return all;
        });
    }

    List<List<String>> texts(String query, Object... values) throws SQLException, IOException {
        return texts(bound(query, values));
    }

    /** Empty if the database has no savepoints. */
    Optional<Savepoint> savepoint() throws SQLException {
        boolean supported = product != Product.DUCKDB && jdbc.getMetaData().supportsSavepoints();
        return supported ? Optional.of(jdbc.setSavepoint()) : Optional.empty();
    }

    /** Does work that may fail, and leaves the transaction usable if it does. */
    <T> Optional<T> tolerating(Work<T> work) throws SQLException, IOException {
        // Only PostgreSQL gives up the transaction after any error.
        Optional<Savepoint> before = product == Product.POSTGRESQL ? savepoint() : Optional.empty();
        try {
            return Optional.of(work.run());
        } catch (SQLException e) {
            monitor.stopIfCancelled();
            if (TransientFailures.isTransient(e, product)) {
                throw e;
            } else if (before.isPresent()) {
                jdbc.rollback(before.get());
            }
            return Optional.empty();
        }
    }

    /** Checks what only the commit would, so that no other database of the run has committed when it fails. */
    public void prepareCommit() {
        if (product == Product.POSTGRESQL) {
            attempt("did not take the rows", () -> {
                execute(JdbcSql.CHECK_DEFERRED);
                return true;
            });
        }
    }

    public void commit() {
        removeFile = attempt("did not take the rows", () -> {
            try {
                staged.publish(jdbc::commit);
            } catch (SQLException e) {
                if (appends && TransientFailures.isConnectionLost(e)) {
                    throw Diagnostic.failed("The connection to the database " + link.url()
                                    + " was lost during the commit, so it may or may not have taken the rows.")
                            .withHint("Look at the table before you run again, which could append them twice.")
                            .error();
                }
                throw e;
            }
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
        staged.close();
        if (removeFile) {
            Path file = link.file().orElseThrow();
            TempFolders.remove(file);
            TempFolders.remove(Path.of(file + (product == Product.SQLITE ? "-journal" : ".wal")));
        }
    }
}
