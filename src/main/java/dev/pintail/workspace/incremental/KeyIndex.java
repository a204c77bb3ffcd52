package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.plan.Output;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.sql.duckdb.KeyIndexSql;
import dev.pintail.workspace.QueryRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Which file has given which keys to which output: in earlier runs, and in this one. The engine holds it, as it may be large. */
final class KeyIndex implements AutoCloseable {
    /** Stands for the file of rows that cannot be traced to one. */
    static final String NO_FILE = "";

    private static final AtomicLong COUNT = new AtomicLong();

    private final String prefix = "key_index_" + COUNT.incrementAndGet();
    private final String earlier = prefix + "_earlier";
    private final String current = prefix + "_current";
    private final String written = prefix + "_written";
    private final QueryRunner queries;

    /** @param key the least of them */
    record FileKeys(String file, String key, long count) {}

    KeyIndex(List<Path> saved, QueryRunner queries) {
        this.queries = queries;
        execute(KeyIndexSql.create(earlier));
        for (Path file : saved) {
            if (!Files.exists(file)) {
                throw Diagnostic.failed(Wording.quote(file.toString())
                                + " is missing, which tells what earlier runs have written.")
                        .withHint("Restore it, or start afresh with 'pintail reset'.")
                        .error();
            }
            execute(KeyIndexSql.load(earlier, file));
        }
    }

    /** Forgets this run's keys, for a new plan. */
    void restart() {
        execute(KeyIndexSql.create(current));
        execute(KeyIndexSql.create(written));
    }

    /** Works out this run's keys, with a pass over its files. */
    void add(Target target, Delivery delivery, Collection<InputFile> files) {
        KeyTracer.Branch whole = new KeyTracer.Branch(delivery.output().table().rel(), Optional.empty());
        delivery.branches().orElse(List.of(whole)).forEach(branch -> insert(current, target, delivery, branch));
        if (hasOwnWritten(delivery)) {
            insert(written, target, delivery, whole);
        }
        files.stream()
                .filter(file -> !file.name().equals(file.file().shown()))
                .forEach(file -> execute(KeyIndexSql.rename(current, file.file().shown(), file.name())));
    }

    /** A step after one that combines rows may drop some of the files' keys. */
    private static boolean hasOwnWritten(Delivery delivery) {
        return delivery.combiner().isPresent() && delivery.branches().isPresent();
    }

    private void insert(String table, Target target, Delivery delivery, KeyTracer.Branch branch) {
        Block block = new Block();
        List<Column> columns = new ArrayList<>();
        boolean asText = delivery.output().format() instanceof Output.Csv;
        delivery.keys()
                .forEach(key -> columns.add(block.define("key", asText ? Exprs.asText(key.column()) : key.column())));
        columns.add(block.define("file", branch.file().orElse(Exprs.expr(NO_FILE))));
        Rel rel = delivery.output().table().withRel(branch.rel()).compute(block).rel();
        List<Output.Parts.Key> keys = delivery.keys().stream()
                .map(key -> new Output.Parts.Key(key.name(), key.type()))
                .toList();
        String insert = KeyIndexSql.insert(table, target.id(), queries.sql(new Query(rel, columns, List.of())), keys);
        queries.on(Rels.scans(List.of(rel)), session -> session.execute(insert, fraction -> {}));
    }

    String earlier(Target target) {
        return KeyIndexSql.rows(earlier, target.id());
    }

    String earlier(Target target, Collection<String> files) {
        return KeyIndexSql.rows(earlier, target.id(), files);
    }

    String current(Target target) {
        return KeyIndexSql.rows(current, target.id());
    }

    String current(Target target, Collection<String> files) {
        return KeyIndexSql.rows(current, target.id(), files);
    }

    /** The keys that reach the output. */
    String written(Target target, Delivery delivery) {
        return KeyIndexSql.rows(hasOwnWritten(delivery) ? written : current, target.id());
    }

    List<FileKeys> byFile(String rows) {
        return queries
                .on(
                        List.of(),
                        session -> session.rows(KeyIndexSql.byFile(rows), List.of(Type.TEXT, Type.TEXT, Type.INTEGER)))
                .stream()
                .map(row -> new FileKeys(String.valueOf(row.get(0)), String.valueOf(row.get(1)), (Long)
                        Objects.requireNonNull(row.get(2))))
                .toList();
    }

    void forget(Target target) {
        execute(KeyIndexSql.delete(earlier, target.id()));
    }

    /** Keeps these rows under a name that no file has, since their file no longer has them. */
    void keepAsEarlierVersion(String rows) {
        execute(KeyIndexSql.insert(earlier, KeyIndexSql.withFileSuffix(rows, " (an earlier version)")));
    }

    /** Puts this run's keys in place of those that the files had. */
    void replace(Target target, Collection<String> files) {
        execute(KeyIndexSql.delete(earlier, target.id(), files));
        execute(KeyIndexSql.insert(earlier, current(target)));
    }

    void save(Path file) {
        try (AtomicFiles files = new AtomicFiles()) {
            execute(KeyIndexSql.save(earlier, files.stage(file)));
            files.commit();
        }
    }

    private void execute(String sql) {
        queries.on(List.of(), session -> session.execute(sql, fraction -> {}));
    }

    @Override
    public void close() {
        // The run's own monitor may have been cancelled.
        QueryRunner own = queries.monitoredBy(new TaskMonitor());
        Stream.of(earlier, current, written)
                .forEach(table -> own.on(List.of(), session -> session.execute(DuckDbSql.drop(table), fraction -> {})));
    }
}
