package dev.pintail.workspace;

import dev.pintail.engine.Database;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.plan.CodeExecutor;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Probe.Facts;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import dev.pintail.plan.optimize.Optimizer;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.step.InputTables;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers queries from the engine, and remembers the answers. As a probe, it notes whether a step has guessed. */
public class QueryRunner implements Probe {
    public enum Sampling {
        GUESS,
        EXACT,
        EXPORT
    }

    private record Rows(List<List<@Nullable Object>> rows) {}

    private static final int SEARCHES_KEPT = 16;

    private final Database database;
    private final LruCache memo;
    private final TaskMonitor monitor;
    private final Function<Rel.Scan, Optional<String>> loaded;
    private final Sampling sampling;
    private volatile boolean guessed;
    private Set<Room> room = Set.of();
    private Consumer<Query> observer = query -> {};
    private Consumer<String> contactGuard = place -> {};
    private Consumer<DatabaseLink> databaseGuard = link -> {};

    /** @param loaded the table to read a scan's source from; without one, the file is read */
    public QueryRunner(
            Database database,
            LruCache memo,
            TaskMonitor monitor,
            Function<Rel.Scan, Optional<String>> loaded,
            Sampling sampling) {
        this.database = database;
        this.memo = memo;
        this.monitor = monitor;
        this.loaded = loaded;
        this.sampling = sampling;
    }

    /** The observer sees each query that is asked from now on. */
    public void observe(Consumer<Query> queries) {
        observer = queries;
    }

    /** @param guard throws for a place that must not be contacted */
    public void guardContacts(Consumer<String> guard) {
        contactGuard = guard;
    }

    @Override
    public void contact(String place) {
        InputTables.of(this).contact(place);
        contactGuard.accept(place);
    }

    /** @param guard throws for a database that must not be contacted */
    public void guardDatabases(Consumer<DatabaseLink> guard) {
        databaseGuard = guard;
    }

    @Override
    public void contact(DatabaseLink link) {
        databaseGuard.accept(link);
        contact(link.describe());
    }

    @Override
    public void progress(String activity, double fraction) {
        monitor.stopIfCancelled();
        monitor.report(activity, fraction);
    }

    @Override
    public CodeExecutor scripting() {
        return new EngineCodeExecutor(database, this, monitor);
    }

    @Override
    public Path temporaryFile() {
        return database.temporaryFile();
    }

    public boolean guessed() {
        return guessed;
    }

    @Override
    public boolean guesses(long bytes) {
        boolean guesses = sampling == Sampling.GUESS && bytes > SMALL_BYTES;
        guessed |= guesses;
        return guesses;
    }

    @Override
    public boolean isForExport() {
        return sampling == Sampling.EXPORT;
    }

    /** For the plans that are made from now on. */
    public void leave(Set<Room> wanted) {
        room = wanted;
    }

    @Override
    public boolean leaves(Room wanted) {
        return room.contains(wanted);
    }

    public String sql(Query query) {
        Query optimized = new Optimizer(this::rows, Optimizer.RULES).optimize(query);
        return DuckDbSql.select(optimized, tablesFor(optimized));
    }

    /** Where each of the query's scans is read from. */
    protected Function<Rel.Scan, Optional<String>> tablesFor(Query query) {
        return loaded;
    }

    /** Answers from the same rows, for work that is cancelled by itself. */
    public QueryRunner monitoredBy(TaskMonitor other) {
        return new QueryRunner(database, memo, other, loaded, sampling);
    }

    @Override
    public List<List<@Nullable Object>> rows(Query query) {
        observer.accept(query);
        String sql = sql(query);
        List<Rel.Scan> scans = Rels.scans(List.of(query.rel()));
        List<Object> question =
                List.of(sql, scans.stream().map(scan -> scan.source().key()).toList());
        List<Type> types = query.columns().stream().map(Column::type).toList();
        return memo.get(question, Rows.class, () -> new Rows(on(scans, session -> session.rows(sql, types)))).rows;
    }

    public long count(Table table) {
        AggregateCall count = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        return (Long) Objects.requireNonNull(totals(table, List.of(count)).get(count.column()));
    }

    /** Measures over all the rows. */
    public Facts totals(Table table, List<AggregateCall> measures) {
        List<Column> columns = measures.stream().map(AggregateCall::column).toList();
        return facts(table.aggregate(List.of(), measures, true), columns).get(0);
    }

    /** How many rows meet each condition. They are keys, so that {@link PreAggregateBySourceColumns} tests each distinct value once. */
    public List<Long> counts(Table table, List<Expr> conditions) {
        if (conditions.isEmpty()) {
            return List.of();
        }
        Block block = new Block();
        List<Column> met = conditions.stream()
                .map(condition -> block.define("met", condition))
                .toList();
        AggregateCall rows = AggregateCall.of("rows", AggregateCall.AggregateFunction.COUNT);
        List<AggregateCall> sums = met.stream()
                .map(test -> AggregateCall.of("rows", AggregateCall.AggregateFunction.SUM, rows.column())
                        .where(test))
                .toList();
        Rel groups = new Rel.Aggregate(table.step(), table.compute(block).rel(), met, List.of(rows));
        return totals(table.withRel(groups), sums).values().stream()
                .<Long>map(sum -> sum instanceof Number number ? number.longValue() : 0L)
                .toList();
    }

    public <T> T on(List<Rel.Scan> scans, Function<Session, T> work) {
        try (Session session = database.session(monitor)) {
            return work.apply(session);
        } catch (EngineException e) {
            throw e.explain(scans).error();
        }
    }

    @Override
    public <T> T remember(Object key, Class<T> type, Supplier<T> find) {
        // Shared while it is being found, since the next edit would otherwise start the same search again.
        CompletableFuture<?> fact = memo.get(key, CompletableFuture.class, () -> WorkerThreads.start("detect", find));
        return type.cast(WorkerThreads.await(fact, monitor::stopIfCancelled));
    }

    public boolean remembers(Object key) {
        return memo.find(key, CompletableFuture.class)
                .filter(fact -> fact.isDone())
                .isPresent();
    }

    @Override
    public <T> T rememberSearch(Object key, Class<T> type, Function<Runnable, T> search) {
        // Their results are large, so fewer are kept than of other answers.
        LruCache searches = memo.get("searches", LruCache.class, () -> new LruCache(SEARCHES_KEPT, result -> {}));
        return searches.get(key, type, () -> search.apply(monitor::stopIfCancelled));
    }
}
