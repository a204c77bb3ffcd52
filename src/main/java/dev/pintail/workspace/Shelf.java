package dev.pintail.workspace;

import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.plan.Column;
import dev.pintail.plan.Source;
import dev.pintail.sql.DuckDbSql;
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
final class Shelf {
    private static final int MOST_TABLES = 256;
    private static final AtomicLong NAMES = new AtomicLong();

    private final Database database;
    private final long budget;

    /** With the number of queries that are reading each. The least recently used come first. */
    private final Map<Kept, Integer> readers = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<UUID, List<Kept>> byRows = new HashMap<>();

    /** @param columns the place of each in the table */
    record Kept(Source.Stored source, long count, UUID rows, Map<UUID, Integer> columns) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Kept kept && source.equals(kept.source);
        }

        @Override
        public int hashCode() {
            return source.hashCode();
        }
    }

    Shelf(Database database, long budget) {
        this.database = database;
        this.budget = budget;
    }

    static String freshName() {
        return "kept_" + NAMES.incrementAndGet();
    }

    /** Roughly what the engine needs for so many rows. */
    static long bytes(long rows, Collection<Column> columns) {
        return rows
                * columns.stream()
                        .mapToLong(column -> switch (column.type().kind()) {
                            case TEXT -> 24;
                            case LIST, JSON -> 128;
                            default -> 8;
                        })
                        .sum();
    }

    boolean hasRoomFor(long bytes) {
        return bytes <= budget / 2;
    }

    synchronized int size() {
        return readers.size();
    }

    /** Keeps the tables that one query reads from being dropped, until it is closed. */
    final class Loan implements AutoCloseable {
        private final List<Kept> taken = new ArrayList<>();

        Optional<Kept> find(UUID rows, Supplier<Collection<UUID>> columns) {
            synchronized (Shelf.this) {
                if (!byRows.containsKey(rows)) {
                    return Optional.empty();
                }
            }
            Collection<UUID> wanted = columns.get();
            synchronized (Shelf.this) {
                Optional<Kept> found = byRows.getOrDefault(rows, List.of()).stream()
                        .filter(kept -> kept.columns.keySet().containsAll(wanted))
                        .findFirst();
                found.ifPresent(this::take);
                return found;
            }
        }

        void add(Kept kept) {
            synchronized (Shelf.this) {
                byRows.computeIfAbsent(kept.rows, rows -> new ArrayList<>()).add(0, kept);
                take(kept);
            }
        }

        private void take(Kept kept) {
            readers.merge(kept, 1, Integer::sum);
            taken.add(kept);
        }

        @Override
        public void close() {
            List<Kept> surplus = giveBack(taken);
            if (!surplus.isEmpty()) {
                try (Session session = database.session(new Control())) {
                    surplus.forEach(kept -> session.execute(DuckDbSql.drop(kept.source.table())));
                }
            }
        }
    }

    private synchronized List<Kept> giveBack(List<Kept> taken) {
        taken.forEach(kept -> readers.merge(kept, -1, Integer::sum));
        long bytes =
                readers.keySet().stream().mapToLong(kept -> kept.source.bytes()).sum();
        List<Kept> surplus = new ArrayList<>();
        for (Map.Entry<Kept, Integer> entry : readers.entrySet()) {
            if (entry.getValue() == 0 && (bytes > budget || readers.size() - surplus.size() > MOST_TABLES)) {
                surplus.add(entry.getKey());
                bytes -= entry.getKey().source.bytes();
            }
        }
        for (Kept kept : surplus) {
            readers.remove(kept);
            byRows.computeIfPresent(kept.rows, (rows, all) -> all.remove(kept) && all.isEmpty() ? null : all);
        }
        return surplus;
    }
}
