package dev.pintail.workspace.preview.cache;

import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tables that hold intermediate results. Past its budget it drops those that have gone unused longest. */
public final class TableCache {
    private static final int MOST_TABLES = 256;
    private static final AtomicLong NAMES = new AtomicLong();

    private final Database database;
    private final long budget;

    /** With the number of queries that are reading each. The least recently used come first. */
    private final Map<Entry, Integer> readers = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<UUID, List<Entry>> byRows = new HashMap<>();

    /** @param columns the place of each in the table */
    record Entry(Source.Stored source, long count, UUID rows, Map<UUID, Integer> columns) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry cached && source.equals(cached.source);
        }

        @Override
        public int hashCode() {
            return source.hashCode();
        }
    }

    TableCache(Database database, long budget) {
        this.database = database;
        this.budget = budget;
    }

    static String freshName() {
        return "kept_" + NAMES.incrementAndGet();
    }

    /** Roughly what the engine needs for so many rows. */
    public static long bytes(long rows, Collection<Column> columns) {
        return rows
                * columns.stream()
                        .mapToLong(column -> switch (column.type().kind()) {
                            case TEXT -> 24;
                            case LIST, JSON -> 128;
                            default -> 8;
                        })
                        .sum();
    }

    public boolean hasRoomFor(long bytes) {
        return bytes <= budget / 2;
    }

    synchronized int size() {
        return readers.size();
    }

    /** Keeps the tables that one query reads from being dropped, until it is closed. */
    public final class Lease implements AutoCloseable {
        private final List<Entry> taken = new ArrayList<>();

        Optional<Entry> find(UUID rows, Supplier<Collection<UUID>> columns) {
            synchronized (TableCache.this) {
                if (!byRows.containsKey(rows)) {
                    return Optional.empty();
                }
            }
            Collection<UUID> wanted = columns.get();
            synchronized (TableCache.this) {
                Optional<Entry> found = byRows.getOrDefault(rows, List.of()).stream()
                        .filter(cached -> cached.columns.keySet().containsAll(wanted))
                        .findFirst();
                found.ifPresent(this::take);
                return found;
            }
        }

        void add(Entry cached) {
            synchronized (TableCache.this) {
                byRows.computeIfAbsent(cached.rows, rows -> new ArrayList<>()).add(0, cached);
                take(cached);
            }
        }

        private void take(Entry cached) {
            readers.merge(cached, 1, Integer::sum);
            taken.add(cached);
        }

        @Override
        public void close() {
            List<Entry> surplus = giveBack(taken);
            if (!surplus.isEmpty()) {
                try (Session session = database.session(new TaskMonitor())) {
                    surplus.forEach(cached -> session.execute(DuckDbSql.drop(cached.source.table())));
                }
            }
        }
    }

    private synchronized List<Entry> giveBack(List<Entry> taken) {
        taken.forEach(cached -> readers.merge(cached, -1, Integer::sum));
        long bytes = readers.keySet().stream()
                .mapToLong(cached -> cached.source.bytes())
                .sum();
        List<Entry> surplus = new ArrayList<>();
        for (Map.Entry<Entry, Integer> entry : readers.entrySet()) {
            if (entry.getValue() == 0 && (bytes > budget || readers.size() - surplus.size() > MOST_TABLES)) {
                surplus.add(entry.getKey());
                bytes -= entry.getKey().source.bytes();
            }
        }
        for (Entry cached : surplus) {
            readers.remove(cached);
            byRows.computeIfPresent(cached.rows, (rows, all) -> all.remove(cached) && all.isEmpty() ? null : all);
        }
        return surplus;
    }
}
