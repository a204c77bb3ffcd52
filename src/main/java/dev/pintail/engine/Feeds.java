package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.format.Skim;
import dev.pintail.format.Skimming;
import dev.pintail.plan.FedColumns;
import dev.pintail.plan.Type;
import dev.pintail.sql.DuckDbFunctions;
import dev.pintail.sql.DuckDbSql;
import dev.pintail.sql.Script;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import org.agrona.UnsafeApi;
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

/** The functions by which a run's query reads a {@link Feed} and writes to a {@link CsvSink}. */
public final class Feeds {
    /** The driver clears a whole vector for each column, however few rows a piece of a wide file has. */
    public static final int MOST_COLUMNS = 1000;

    private static final long CELL_BYTES = 10;

    private final RowIndexes indexes;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Port> ports = new ConcurrentHashMap<>();

    /** A file that one scan reads, and where the scan's rows go if they are written as they come. */
    private static final class Port {
        final Skimming file;
        final List<FedColumns.Extra> extras;
        final OfRun run;
        volatile @Nullable CsvSink sink;

        /** The one skim of the statements that share a sink. */
        volatile @Nullable Skim shared;

        Port(Skimming file, List<FedColumns.Extra> extras, OfRun run) {
            this.extras = extras;
            this.file = file;
            this.run = run;
        }
    }

    /** The feeds of one run. */
    public final class OfRun implements AutoCloseable {
        private volatile DoubleConsumer progress = fraction -> {};
        private volatile @Nullable IOException unwritten;
        private volatile long sessionNumber;

        /** Returns the number by which a query names it. */
        public long add(Skimming file, List<FedColumns.Extra> extras) {
            long id = ids.incrementAndGet();
            ports.put(id, new Port(file, extras, this));
            return id;
        }

        /** Carries out a statement, and returns the number of rows that it has written. */
        public long execute(Session session, Script.Statement statement, DoubleConsumer done) {
            progress = done;
            sessionNumber = session.number();
            Script.Sink to = statement.sink();
            if (to == null) {
                return session.execute(statement.sql(), done);
            }
            try (CsvSink sink = new CsvSink(to)) {
                Port port = port(to.feed());
                Skim skim = port.file.open();
                port.sink = sink;
                port.shared = skim;
                try {
                    session.onEachProcessor(lane -> {
                        // Closing the skim ends the other lanes too.
                        try (skim) {
                            lane.execute(DuckDbFunctions.NO_HOLDING_BACK);
                            lane.execute(statement.sql(), done);
                            lane.execute(DuckDbFunctions.END_HOLDING_NOTHING_BACK);
                        }
                    });
                } catch (EngineException e) {
                    IOException cause = unwritten;
                    if (cause != null) {
                        throw cause;
                    }
                    throw e;
                }
                return sink.rows();
            } catch (IOException e) {
                throw Diagnostic.failed("The output cannot be written: " + Words.cause(e) + ".")
                        .inStep(statement.step())
                        .error();
            }
        }

        @Override
        public void close() {
            ports.values().removeIf(port -> port.run == this);
        }
    }

    Feeds(RowIndexes indexes) {
        this.indexes = indexes;
    }

    public OfRun open() {
        return new OfRun();
    }

    private Port port(long id) {
        return Objects.requireNonNull(ports.get(id));
    }

    void define(Functions functions) {
        functions.define(DuckDbFunctions.READ, function -> {
            try (DuckDBTableFunctionBuilder read = DuckDBFunctions.tableFunction()) {
                read.withName(function.name())
                        .withParameter(DuckDBColumnType.BIGINT)
                        .withProjectionPushdown()
                        .withFunction(new Reading())
                        .register(function.connection());
            }
        });
        functions.define(
                DuckDbFunctions.WRITE,
                function -> function.scalar(
                        true, List.of(Type.INTEGER, Type.INTEGER), Type.TEXT, Type.BOOLEAN, this::write));
    }

    private void write(DuckDBDataChunkReader rows, DuckDBWritableVector unused) {
        Objects.requireNonNull(port(Vector.of(rows.vector(0)).getLong(0)).sink)
                .add(Vector.of(rows.vector(1)), Vector.all(rows, 2), (int) rows.rowCount());
    }

    private Feed.Derived derived(FedColumns.Extra extra, long session) {
        return switch (extra.op()) {
            case PLAIN_NUMBER ->
                new Feed.Derived(PlainNumbers.kernel(extra.type()), extra.constant(), extra.operands());
            case NULL_IF -> new Feed.Derived(Feeds::emptyAsNull, 0, extra.operands());
            default ->
                new Feed.Derived(
                        indexes.kernel(extra.op(), extra.type()),
                        DuckDbFunctions.inSession(session, extra.constant()),
                        extra.operands());
        };
    }

    private static void emptyAsNull(long unused, Vector[] texts, Vector result, int rows) {
        texts[0].emptyTheNulls(rows);
        UnsafeApi.copyMemory(texts[0].data(), result.data(), (long) rows * Vector.TEXT);
        for (int row = 0; row < rows; row++) {
            if (Vector.length(result.text(row)) == 0) {
                result.setNull(row);
            }
        }
    }

    private final class Reading implements DuckDBTableFunction<Port, Feed, Feed.Lane> {
        @Override
        public Port bind(DuckDBTableFunctionBindInfo call) throws SQLException {
            Port port = port(call.getParameter(0).getLong());
            List<Type> types = new ArrayList<>(Collections.nCopies(port.file.width(), Type.TEXT));
            port.extras.forEach(extra -> types.add(extra.type()));
            types.add(Type.INTEGER);
            for (int i = 0; i < types.size(); i++) {
                try (DuckDBLogicalType type = Functions.logical(types.get(i))) {
                    call.addResultColumn(DuckDbSql.loadedColumn(i), type);
                }
            }
            // Without an estimate, DuckDB would plan for a single row.
            call.setCardinality(port.file.file().content().size() / (CELL_BYTES * port.file.width()), false);
            return port;
        }

        @Override
        public Feed init(DuckDBTableFunctionInitInfo scan) {
            Port port = scan.getBindData();
            int[] columns = new int[(int) scan.getColumnCount()];
            Arrays.setAll(columns, i -> (int) scan.getColumnIndex(i));
            scan.setMaxThreads(Runtime.getRuntime().availableProcessors());
            List<Feed.Derived> derived = port.extras.stream()
                    .map(extra -> derived(extra, port.run.sessionNumber))
                    .toList();
            return new Feed(
                    Objects.requireNonNullElseGet(port.shared, port.file::open),
                    port.file.width(),
                    derived,
                    columns,
                    port.sink,
                    port.run.progress);
        }

        @Override
        public Feed.Lane localInit(DuckDBTableFunctionInitInfo scan) {
            return new Feed.Lane();
        }

        @Override
        public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter chunk) throws IOException {
            try {
                return call.<Feed>getInitData().fill(call.<Feed.Lane>getLocalInitData(), chunk);
            } catch (Skim.Odd e) {
                throw EngineException.failedCheck("the file is not as its start is");
            } catch (IOException e) {
                call.<Port>getBindData().run.unwritten = e;
                throw e;
            }
        }
    }
}
