package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Futures;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.vector.AsciiTextFunctions;
import dev.pintail.engine.vector.CsvFunctions;
import dev.pintail.engine.vector.DriverFields;
import dev.pintail.engine.vector.FormulaGuardFunction;
import dev.pintail.engine.vector.PlainNumberParser;
import dev.pintail.engine.vector.PlainTimeParser;
import dev.pintail.engine.vector.RowIndexFunctions;
import dev.pintail.engine.vector.UnicodeDataFunction;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.duckdb.DuckDBConnection;

/** One in-memory DuckDB instance. It starts in the background, and spills to a private folder that it removes. */
public final class Database implements AutoCloseable {

    private final CodeRunner codeRuns = new CodeRunner(this::scratch);
    private final InterpreterFunction interpret = new InterpreterFunction(codeRuns);
    private final RowIndexFunctions indexes = new RowIndexFunctions();
    private final RowCounters counters = new RowCounters();
    private final CsvFunctions csvFunctions = new CsvFunctions(indexes, counters);
    private final CompletableFuture<Instance> instance = WorkerThreads.start("open", this::open);
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(WorkerThreads.named("watch"));
    private final Set<Session> sessions = new HashSet<>();
    private long opened;
    private boolean closed;

    private record Instance(DuckDBConnection connection, Path scratch, FunctionRegistry functions) {}

    private Instance open() {
        OptionalLong memory = MemoryBudget.given();
        DriverFields.verify();
        try {
            Path scratch = TempFolders.create();
            Properties settings = new Properties();
            settings.setProperty("autoinstall_known_extensions", "false");
            settings.setProperty("autoload_known_extensions", "false");
            int threads = CsvScan.Settings.current().threads();
            if (threads != Runtime.getRuntime().availableProcessors()) {
                settings.setProperty("threads", String.valueOf(threads));
            }
            settings.setProperty("temp_directory", scratch.toString());
            DuckDBConnection connection = DuckDBConnection.newConnection("jdbc:duckdb:", false, settings);
            try (java.sql.Statement statement = connection.createStatement()) {
                statement.execute(DuckDbFunctions.limitMemory(memory));
                statement.execute(DuckDbFunctions.TIMES_IN_UTC);
            }
            FunctionRegistry functions = new FunctionRegistry(connection);
            interpret.define(functions);
            indexes.define(functions);
            csvFunctions.define(functions);
            counters.define(functions);
            PlainNumberParser.define(functions);
            PlainTimeParser.define(functions);
            UnicodeDataFunction.define(functions);
            FormulaGuardFunction.define(functions);
            AsciiTextFunctions.define(functions);
            // Nearly every run reads delimited text, and this thread is done before the plan is.
            functions.provideFor(DuckDbFunctions.READ + "(");
            return new Instance(connection, scratch, functions);
        } catch (IOException e) {
            throw Diagnostic.failed("No temporary folder can be made: " + Wording.cause(e) + ".")
                    .error();
        } catch (Exception e) {
            throw new IllegalStateException("DuckDB does not start", e);
        }
    }

    private Path scratch() {
        return Futures.await(instance).scratch;
    }

    public Path temporaryFile() {
        return scratch().resolve(TempFolders.unique());
    }

    public CodeRunner codeRuns() {
        return codeRuns;
    }

    public CsvFunctions csvFunctions() {
        return csvFunctions;
    }

    public RowCounters counters() {
        return counters;
    }

    /** A connection for one thread. Its temporary tables go when it is closed. */
    public Session session(TaskMonitor monitor) {
        Instance started = Futures.await(instance);
        synchronized (this) {
            if (closed) {
                throw new CancellationException();
            }
            try {
                DuckDBConnection connection = started.connection.duplicate();
                long number = ++opened;
                Runnable detach = interpret.attach(number, monitor);
                Session session = new Session(number, connection, started.functions, monitor, watcher, ended -> {
                    detach.run();
                    indexes.release(number);
                    release(ended);
                });
                sessions.add(session);
                return session;
            } catch (SQLException e) {
                throw new EngineException(e);
            }
        }
    }

    private synchronized void release(Session session) {
        sessions.remove(session);
        notifyAll();
    }

    /** Cancels what still runs, and waits for it. */
    @Override
    public synchronized void close() {
        closed = true;
        sessions.forEach(session -> session.monitor().cancel());
        try {
            while (!sessions.isEmpty()) {
                wait();
            }
            watcher.shutdownNow();
            codeRuns.interpreters().close();
            Instance started = instance.exceptionally(failure -> null).join();
            if (started != null) {
                started.connection.close();
                TempFolders.remove(started.scratch);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SQLException e) {
            throw new EngineException(e);
        }
    }
}
