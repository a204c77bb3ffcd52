package dev.pintail.workspace;

import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.Session;
import dev.pintail.engine.Threads;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Expr;
import dev.pintail.plan.GroupFirst;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Scripting;
import dev.pintail.plan.Table;
import dev.pintail.sql.DuckDbSql;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers queries from the engine, and remembers the answers. As a probe, it notes whether a step has guessed. */
class Queries implements Probe {
    enum Care {
        GUESS,
        EXACT,
        EXPORT
    }

    private record Rows(List<List<@Nullable Object>> rows) {}

    private final Database database;
    private final Memo memo;
    private final Control control;
    private final Function<Rel.Scan, Optional<String>> loaded;
    private final Care care;
    private volatile boolean guessed;
    private Consumer<String> contactGuard = place -> {};
    private Consumer<DatabaseLink> databaseGuard = link -> {};

    /** @param loaded the table to read a scan's source from; without one, the file is read */
    Queries(Database database, Memo memo, Control control, Function<Rel.Scan, Optional<String>> loaded, Care care) {
        this.database = database;
        this.memo = memo;
        this.control = control;
        this.loaded = loaded;
        this.care = care;
    }

    /** @param guard throws for a place that must not be contacted */
    void guardContacts(Consumer<String> guard) {
        contactGuard = guard;
    }

    @Override
    public void contact(String place) {
        contactGuard.accept(place);
    }

    /** @param guard throws for a database that must not be contacted */
    void guardDatabases(Consumer<DatabaseLink> guard) {
        databaseGuard = guard;
    }

    @Override
    public void contact(DatabaseLink link) {
        databaseGuard.accept(link);
        contact(link.describe());
    }

    @Override
    public Scripting scripting() {
        return new EngineScripting(database, this, control);
    }

    @Override
    public Path temporaryFile() {
        return database.temporaryFile();
    }

    boolean guessed() {
        return guessed;
    }

    @Override
    public boolean guesses(long bytes) {
        boolean guesses = care == Care.GUESS && bytes > SMALL_BYTES;
        guessed |= guesses;
        return guesses;
    }

    @Override
    public boolean isForExport() {
        return care == Care.EXPORT;
    }

    String sql(Query query) {
        return DuckDbSql.select(
                GroupFirst.apply(List.of(query), check -> false, this::rows).get(0), loaded);
    }

    @Override
    public List<List<@Nullable Object>> rows(Query query) {
        String sql = sql(query);
        List<Rel.Scan> scans = Rels.scans(List.of(query.rel()));
        List<Object> question =
                List.of(sql, scans.stream().map(scan -> scan.source().key()).toList());
        return memo.get(
                        question,
                        Rows.class,
                        () -> new Rows(on(
                                scans,
                                session -> session.rows(
                                        sql,
                                        query.columns().stream()
                                                .map(Column::type)
                                                .toList()))))
                .rows;
    }

    long count(Table table) {
        Measure count = Measure.of("rows", Measure.Fold.COUNT);
        return (Long) Objects.requireNonNull(
                rows(table.aggregate(List.of(), List.of(count), true).query(List.of(count.column())))
                        .get(0)
                        .get(0));
    }

    /** Measures over all the rows. */
    Facts totals(Table table, List<Measure> measures) {
        return facts(
                        table.aggregate(List.of(), measures, true),
                        measures.stream().map(Measure::column).toList())
                .get(0);
    }

    /** How many rows meet each condition. They are keys, so that {@link GroupFirst} tests each distinct value once. */
    List<Long> counts(Table table, List<Expr> conditions) {
        if (conditions.isEmpty()) {
            return List.of();
        }
        Block block = new Block();
        List<Column> met = conditions.stream()
                .map(condition -> block.define("met", condition))
                .toList();
        Measure rows = Measure.of("rows", Measure.Fold.COUNT);
        List<Measure> sums = met.stream()
                .map(test -> Measure.of("rows", Measure.Fold.SUM, rows.column()).where(test))
                .toList();
        Rel groups = new Rel.Aggregate(table.step(), table.compute(block).rel(), met, List.of(rows));
        return totals(table.withRel(groups), sums).values().stream()
                .<Long>map(sum -> sum instanceof Number number ? number.longValue() : 0L)
                .toList();
    }

    <T> T on(List<Rel.Scan> scans, Function<Session, T> work) {
        try (Session session = database.session(control)) {
            return work.apply(session);
        } catch (EngineException e) {
            throw e.explain(scans).error();
        }
    }

    @Override
    public <T> T remember(Object key, Class<T> type, Supplier<T> find) {
        // Shared while it is being found, since the next edit would otherwise start the same search again.
        CompletableFuture<?> fact = memo.get(key, CompletableFuture.class, () -> Threads.start("survey", find));
        return type.cast(Threads.await(fact, control::stopIfCancelled));
    }
}
