package dev.pintail.workspace.preview;

import dev.pintail.connector.FileVersions;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.remote.RemoteReads;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.QueryRunner.Sampling;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.inspect.ColumnPropagator;
import dev.pintail.workspace.preview.cache.CachedQueryRewriter;
import dev.pintail.workspace.preview.cache.FingerprintCache;
import dev.pintail.workspace.preview.cache.PreviewCache;
import dev.pintail.workspace.preview.cache.TableCache;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A preview's queries. With {@link PreviewCache}, they reuse what earlier versions of the project have worked out. */
public final class PreviewQueries extends QueryRunner {
    private static final AtomicLong RESULTS = new AtomicLong();

    private final Workspace workspace;
    private final Optional<PreviewCache> cache;
    private final FingerprintCache planned;
    private final QueryRunner facts;
    private final boolean firstLook;

    /** Each sample that a step has taken, with the rows that it stands for. */
    private final Map<Rel, Rel> samples = Collections.synchronizedMap(new IdentityHashMap<>());

    private final Map<DataFile, Dependency> dependencies = new ConcurrentHashMap<>();

    public record Answer(List<List<@Nullable Object>> rows) {
        public int cells() {
            return rows.stream().mapToInt(List::size).sum();
        }
    }

    /** @param isWhole whether all of a source is read, and not only its first rows */
    PreviewQueries(
            Workspace workspace,
            Optional<PreviewCache> cache,
            TaskMonitor monitor,
            Function<Rel.Scan, Optional<String>> loaded,
            Predicate<Source> isWhole,
            Sampling sampling) {
        super(
                workspace.database,
                cache.isEmpty() ? workspace.answers : new LruCache(0, answer -> {}),
                monitor,
                loaded,
                sampling);
        this.workspace = workspace;
        this.firstLook = sampling == Sampling.GUESS;
        this.cache = cache;
        this.planned = new FingerprintCache(scan -> isWhole.test(scan.source())
                + scan.source().getClass().getName()
                + scan.source().key());
        this.facts = new QueryRunner(workspace.database, workspace.answers, monitor, loaded, sampling);
    }

    @Override
    public void dependsOn(DataFile path, boolean isData) {
        dependencies.computeIfAbsent(path, unused -> new Dependency(FileVersions.of(path), isData));
    }

    @Override
    public RemoteReads remoteReads() {
        return workspace.remoteReads();
    }

    List<Dependency> dependencies() {
        return List.copyOf(dependencies.values());
    }

    /** Notes the rows as those of a step. */
    void planned(Table table) {
        cache.ifPresent(unused -> planned.of(table.rel()));
    }

    @Override
    public <T> T remember(Object key, Class<T> type, Supplier<T> find) {
        return facts.remember(key, type, find);
    }

    @Override
    public boolean isFirstLookBefore(Object key) {
        return firstLook && !facts.remembers(key);
    }

    @Override
    public <T> T rememberSearch(Object key, Class<T> type, Function<Runnable, T> search) {
        return facts.rememberSearch(key, type, search);
    }

    @Override
    public Table sample(Table table) {
        Table sample = super.sample(table);
        samples.put(sample.rel(), table.rel());
        return sample;
    }

    @Override
    public List<List<@Nullable Object>> rows(Query query) {
        if (cache.isEmpty()) {
            return super.rows(query);
        }
        // An answer from all rows beats a sampled one, and keeps a sample preview's plan like the last full preview's.
        LruCache answers = cache.get().answers;
        FingerprintCache exact = planned.forQuery(rel -> Optional.ofNullable(samples.get(rel)));
        Optional<Answer> known = answers.find(exact.of(query.rel()).of(query), Answer.class);
        if (known.isPresent()) {
            return known.get().rows;
        }
        FingerprintCache prints = ownPrints();
        UUID key = prints.of(query.rel()).of(query);
        return answers.get(key, Answer.class, () -> new Answer(shortened(query, prints, super::rows))).rows;
    }

    /** The table that holds the query's rows in order, for as long as it is among the last few that were asked for. */
    String result(Query query) {
        FingerprintCache prints = ownPrints();
        return workspace.results.get(
                cache.isEmpty() ? sql(query) : prints.of(query.rel()).of(query), String.class, () -> {
                    String table = "result_" + RESULTS.incrementAndGet();
                    shortened(query, prints, shorter -> store(table, shorter));
                    return table;
                });
    }

    /** Keeps the table's rows for the steps after it, if they take work to make and there is room for them. */
    void keep(Table table) {
        Set<Column> columns = new LinkedHashSet<>(table.schema().columns());
        columns.addAll(ColumnPropagator.keys(table));
        Query query = new Query(table.rel(), List.copyOf(columns), List.of());
        PreviewCache kept = cache.orElse(null);
        if (kept != null
                && (kept.eager || Rels.bytes(table.rel()) > SMALL_BYTES)
                && kept.tableCache.hasRoomFor(TableCache.bytes(count(table), columns))) {
            try (TableCache.Lease lease = kept.tableCache.new Lease()) {
                new CachedQueryRewriter(kept, lease, planned, ownPrints(), this, query).keep(table.rel());
            }
        }
    }

    private FingerprintCache ownPrints() {
        return planned.forQuery(rel -> Optional.empty());
    }

    private <T> T shortened(Query query, FingerprintCache prints, Function<Query, T> run) {
        if (cache.isEmpty()) {
            return run.apply(query);
        }
        try (TableCache.Lease lease = cache.get().tableCache.new Lease()) {
            return run.apply(query.over(
                    new CachedQueryRewriter(cache.get(), lease, planned, prints, this, query).rewrite(query.rel())));
        }
    }

    /** Makes a table of the rows, and says how many they are. */
    public long store(String table, Query query) {
        String sql = DuckDbSql.keep(table, sql(query), query.columns().size());
        return on(Rels.scans(List.of(query.rel())), session -> session.execute(sql, fraction -> {}));
    }
}
