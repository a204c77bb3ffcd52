package dev.pintail.engine.vector;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.FunctionRegistry;
import dev.pintail.engine.RowCounters;
import dev.pintail.engine.Session;
import dev.pintail.engine.vector.CsvTableFunction.Derived;
import dev.pintail.engine.vector.CsvTableFunction.Worker;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.format.csv.TextTable;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Type;
import dev.pintail.plan.optimize.PushFunctionsIntoScan.Extra;
import dev.pintail.sql.RunScript;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The functions by which a run's query reads a {@link CsvTableFunction} and writes to a {@link CsvSink}. */
public final class CsvFunctions {

    private static final long CELL_BYTES = 10;

    private final RowIndexFunctions indexes;
    private final RowCounters counters;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Registration> registrations = new ConcurrentHashMap<>();

    /** For each table that probes read, its table function ids by their threads. They last as long as a plan refers to it. */
    private final Map<TextTable, Map<Integer, Long>> probed = new WeakHashMap<>();

    /** A table that queries read, and where its rows go if they are written as they come. */
    private static final class Registration {
        private final WeakReference<TextTable> table;
        final List<Extra> extras;
        final RunScope run;
        final int threads;
        volatile @Nullable CsvSink sink;
        /** The one scan of the statements that share a sink. */
        volatile @Nullable CsvScan shared;

        Registration(TextTable table, List<Extra> extras, RunScope run, int threads) {
            this.table = new WeakReference<>(table);
            this.extras = extras;
            this.run = run;
            this.threads = threads;
        }

        TextTable table() {
            return Objects.requireNonNull(table.get());
        }
    }

    /** The tables that one run reads. */
    public final class RunScope implements AutoCloseable {
        private volatile DoubleConsumer progress = fraction -> {};
        private volatile @Nullable IOException writeFailure;
        private volatile long sessionNumber;

        /** Registers a table, and returns the id by which a query names it. Its rows come in any order. */
        public long add(TextTable table, List<Extra> extras) {
            return register(new Registration(
                    table, extras, this, CsvScan.Settings.current().threads()));
        }

        /** Loads a table's rows, in their order, into a new table of the engine's. */
        public void load(Session session, String name, TextTable table, OptionalLong firstRows, DoubleConsumer done) {
            progress = done;
            long id = register(new Registration(table, List.of(), this, 1));
            session.execute(DuckDbSql.load(name, DuckDbFunctions.READ + "(" + id + ")", firstRows));
        }

        /** Carries out a statement, and returns the number of rows that it has written. */
        public long execute(Session session, RunScript.Statement statement, DoubleConsumer done) {
            progress = done;
            sessionNumber = session.number();
            RunScript.Sink to = statement.sink();
            if (to == null) {
                return statement.oneThread()
                        ? session.withoutWorkers(() -> session.execute(statement.sql(), done))
                        : session.execute(statement.sql(), done);
            }
            try (CsvSink sink = new CsvSink(to, counters)) {
                sink.start();
                Registration entry = entry(to.tableFunction());
                CsvScan scan = entry.table().open(column -> true);
                entry.sink = sink;
                entry.shared = scan;
                try {
                    if (to.sorted()) {
                        sink.writeSorted(
                                streaming(session, scan, () -> session.integers(statement.sql())), session.monitor());
                    } else {
                        session.onEachProcessor(
                                worker -> streaming(worker, scan, () -> worker.execute(statement.sql(), done)));
                    }
                } catch (EngineException e) {
                    IOException cause = writeFailure;
                    if (cause != null) {
                        throw cause;
                    }
                    throw e;
                }
                return sink.finish();
            } catch (IOException e) {
                throw Diagnostic.failed("The output cannot be written: " + Wording.cause(e) + ".")
                        .inStep(statement.step())
                        .error();
            }
        }

        private static <T> T streaming(Session session, CsvScan scan, Supplier<T> statement) {
            // Closing the scan ends the other workers too.
            try (scan) {
                session.execute(DuckDbFunctions.NO_HOLDING_BACK);
                T result = statement.get();
                session.execute(DuckDbFunctions.END_HOLDING_NOTHING_BACK);
                return result;
            }
        }

        @Override
        public void close() {
            registrations.values().removeIf(entry -> entry.run == this);
        }
    }

    public CsvFunctions(RowIndexFunctions indexes, RowCounters counters) {
        this.counters = counters;
        this.indexes = indexes;
    }

    public RunScope open() {
        return new RunScope();
    }

    /** The SQL for a table's rows in their order, with the columns that a loaded table has. */
    public String inOrder(TextTable table) {
        return onThreads(table, 1);
    }

    /** The same on all threads, for a query that then sorts or groups the rows. */
    public String inAnyOrder(TextTable table) {
        return onThreads(table, CsvScan.Settings.current().threads());
    }

    private synchronized String onThreads(TextTable table, int threads) {
        registrations.values().removeIf(entry -> entry.table.get() == null);
        long id = probed.computeIfAbsent(table, unused -> new HashMap<>())
                .computeIfAbsent(
                        threads, unused -> register(new Registration(table, List.of(), new RunScope(), threads)));
        return DuckDbFunctions.READ + "(" + id + ")";
    }

    private long register(Registration entry) {
        long id = ids.incrementAndGet();
        registrations.put(id, entry);
        return id;
    }

    private Registration entry(long id) {
        return Objects.requireNonNull(registrations.get(id));
    }

    public void define(FunctionRegistry functions) {
        functions.define(DuckDbFunctions.READ, function -> {
            try (DuckDBTableFunctionBuilder read = DuckDBFunctions.tableFunction()) {
                read.withName(function.name())
                        .withParameter(DuckDBColumnType.BIGINT)
                        .withProjectionPushdown()
                        .withFunction(new Callbacks())
                        .register(function.connection());
            }
        });
        functions.define(
                DuckDbFunctions.WRITE,
                function -> function.scalar(
                        true, List.of(Type.INTEGER, Type.INTEGER), Type.TEXT, Type.INTEGER, this::write));
    }

    private void write(DuckDBDataChunkReader rows, DuckDBWritableVector places) {
        Objects.requireNonNull(entry(Vector.of(rows.vector(0)).getLong(0)).sink)
                .add(Vector.of(rows.vector(1)), Vector.all(rows, 2), Vector.of(places), (int) rows.rowCount());
    }

    private Derived derived(Extra extra, long session) {
        return switch (extra.op()) {
            case PLAIN_NUMBER ->
                new Derived(PlainNumberParser.kernel(extra.type()), extra.constant(), extra.operands());
            case PLAIN_TIME -> new Derived(PlainTimeParser.kernel(), extra.constant(), extra.operands());
            case NULL_IF -> new Derived(CsvFunctions::emptyAsNull, 0, extra.operands());
            default -> {
                long handle = DuckDbFunctions.inSession(session, extra.constant());
                yield new Derived(indexes.kernel(extra.op(), extra.type()), handle, extra.operands());
            }
        };
    }

    private static void emptyAsNull(long unused, Vector[] texts, Vector result, int rows) {
        texts[0].emptyTheNulls(rows);
        Memory.copyMemory(texts[0].data(), result.data(), (long) rows * Vector.TEXT);
        for (int row = 0; row < rows; row++) {
            if (Vector.length(result.text(row)) == 0) {
                result.setNull(row);
            }
        }
    }

    private final class Callbacks implements DuckDBTableFunction<Registration, CsvTableFunction, Worker> {
        @Override
        public Registration bind(DuckDBTableFunctionBindInfo call) throws SQLException {
            Registration entry = entry(call.getParameter(0).getLong());
            List<Type> types = CsvTableFunction.types(entry.table());
            entry.extras.forEach(extra -> types.add(extra.type()));
            types.add(Type.INTEGER);
            for (int i = 0; i < types.size(); i++) {
                try (DuckDBLogicalType type = FunctionRegistry.logical(types.get(i))) {
                    call.addResultColumn(i < types.size() - 1 ? DuckDbSql.loadedColumn(i) : DuckDbSql.ROW_INDEX, type);
                }
            }
            // Without an estimate, DuckDB would plan for a single row.
            call.setCardinality(
                    entry.table().size() / (CELL_BYTES * entry.table().width()), false);
            return entry;
        }

        @Override
        public CsvTableFunction init(DuckDBTableFunctionInitInfo scan) {
            Registration entry = scan.getBindData();
            int[] columns = new int[(int) scan.getColumnCount()];
            Arrays.setAll(columns, i -> (int) scan.getColumnIndex(i));
            scan.setMaxThreads(entry.threads);
            List<Derived> derived = entry.extras.stream()
                    .map(extra -> derived(extra, entry.run.sessionNumber))
                    .toList();
            return new CsvTableFunction(
                    entry.shared, entry.table(), derived, columns, entry.sink, entry.threads == 1, entry.run.progress);
        }

        @Override
        public Worker localInit(DuckDBTableFunctionInitInfo scan) {
            return new Worker();
        }

        @Override
        public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter chunk) throws IOException {
            try {
                return call.<CsvTableFunction>getInitData().fill(call.<Worker>getLocalInitData(), chunk);
            } catch (DiagnosticException e) {
                throw EngineException.failedScan();
            } catch (IOException e) {
                call.<Registration>getBindData().run.writeFailure = e;
                throw e;
            }
        }
    }
}
