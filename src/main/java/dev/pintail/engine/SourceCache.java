package dev.pintail.engine;

import dev.pintail.engine.vector.CsvFunctions;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.sql.duckdb.DuckDbSql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;

/** Sources loaded into tables, so that a preview does not read a file again for every edit. */
public final class SourceCache {
    /** Kept beyond those in use, so that undoing an edit does not mean loading again. */
    private static final int SPARE = 4;

    private final Database database;
    /** The least recently used come first. */
    private final Map<String, Load> loads = new LinkedHashMap<>(16, 0.75f, true);

    private int tables;

    private record Load(String sourceKey, TaskMonitor monitor, CompletableFuture<String> table) {}

    public SourceCache(Database database) {
        this.database = database;
    }

    /** The table that holds all of the source. A load outlives the caller's cancellation: the next edit needs it too. */
    public String whole(Rel.Scan scan, TaskMonitor waiter) {
        return await(load(scan, OptionalLong.empty()), waiter);
    }

    /** The table that holds the source's first rows. */
    public String head(Rel.Scan scan, TaskMonitor waiter) {
        return await(load(scan, OptionalLong.of(Probe.SAMPLE_ROWS)), waiter);
    }

    public synchronized boolean hasWhole(Source source) {
        Load load = loads.get(key(source, OptionalLong.empty()));
        return load != null && load.table.isDone() && !load.table.isCompletedExceptionally();
    }

    /** Stops and drops what the project no longer reads. */
    public void retain(Set<String> sourceKeys) {
        List<Load> dropped = new ArrayList<>();
        synchronized (this) {
            List<Load> unused = loads.values().stream()
                    .filter(load -> !sourceKeys.contains(load.sourceKey))
                    .toList();
            for (int i = 0; i < unused.size(); i++) {
                if (i < unused.size() - SPARE || !unused.get(i).table.isDone()) {
                    dropped.add(unused.get(i));
                }
            }
            loads.values().removeAll(dropped);
        }
        for (Load load : dropped) {
            load.monitor.cancel();
            CompletableFuture<Void> unused = load.table.thenAccept(table -> {
                try (Session session = database.session(new TaskMonitor())) {
                    session.execute(DuckDbSql.drop(table));
                }
            });
        }
    }

    private static String key(Source source, OptionalLong firstRows) {
        return firstRows + source.key();
    }

    private synchronized Load load(Rel.Scan scan, OptionalLong firstRows) {
        // A database that could not be reached may be there next time.
        String key = key(scan.source(), firstRows);
        Load known = loads.get(key);
        if (known != null && scan.source() instanceof Source.Remote && known.table.isCompletedExceptionally()) {
            loads.remove(key);
        }
        return loads.computeIfAbsent(key, unused -> {
            String table = "source_" + ++tables;
            String activity =
                    "Loading " + scan.source().origin().map(SourceFile::shown).orElse(scan.step());
            TaskMonitor monitor = new TaskMonitor();
            monitor.report(activity, -1);
            return new Load(scan.source().key(), monitor, WorkerThreads.start("load", () -> {
                try (Session session = database.session(monitor)) {
                    DoubleConsumer progress = fraction -> monitor.report(activity, fraction);
                    if (scan.source() instanceof Source.Delimited files) {
                        try (CsvFunctions.RunScope scope =
                                database.csvFunctions().open()) {
                            scope.load(session, table, files.table(), firstRows, progress);
                        }
                    } else {
                        session.load(table, scan, firstRows, progress);
                    }
                    return table;
                } catch (EngineException e) {
                    throw e.explain(List.of(scan)).inStep(scan.step()).error();
                }
            }));
        });
    }

    private static String await(Load load, TaskMonitor waiter) {
        TaskMonitor.Progress before = waiter.progress();
        String table = WorkerThreads.await(load.table, () -> {
            waiter.stopIfCancelled();
            TaskMonitor.Progress now = load.monitor.progress();
            waiter.report(now.activity(), now.fraction());
        });
        waiter.report(before.activity(), before.fraction());
        return table;
    }
}
