package dev.pintail.engine.output.partition;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.Session;
import dev.pintail.engine.output.partition.ExistingParts.Part;
import dev.pintail.engine.output.partition.Partitions.Range;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.KeyIndexSql;
import dev.pintail.sql.duckdb.PartitionSql;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Merges new rows into existing parts. Both are compared as their format stores them, so an old row is written back as
 * it was, whatever types today's rows have.
 */
final class PartMerger {
    private final Output output;
    private final Session session;
    private final PartReader reader;
    private final Partitions incoming;
    private final Map<String, List<Part>> existing;

    /** A part's number is its index here. */
    private final List<String> labels;

    private final List<Field> stored;
    private final List<String> keyNames;
    private final String key;
    private final String fresh;

    /** The labels whose old files the merge has taken in, also those that have no row left. */
    final Set<String> rewritten = new LinkedHashSet<>();

    PartMerger(
            Output output, Session session, PartReader reader, Partitions incoming, Map<String, List<Part>> existing) {
        this.output = output;
        this.session = session;
        this.reader = reader;
        this.incoming = incoming;
        this.existing = existing;
        incoming.ranges().forEach(range -> rewritten.add(range.label()));
        Set<String> all = new LinkedHashSet<>(rewritten);
        all.addAll(existing.keySet());
        this.labels = List.copyOf(all);
        this.fresh = incoming.table() + "_new";
        this.keyNames =
                output.parts().mergeKeys().stream().map(Output.Parts.Key::name).toList();
        List<String> names = incoming.fields().stream().map(Field::name).toList();
        List<String> keyCells = new ArrayList<>();
        if (output.format() instanceof Output.JsonRecords) {
            this.stored = List.of(text(Output.JsonRecords.VERBATIM));
            keyNames.forEach(name -> keyCells.add(PartitionSql.member(name)));
        } else {
            boolean csv = output.format() instanceof Output.Csv;
            this.stored = csv ? names.stream().map(PartMerger::text).toList() : incoming.fields();
            for (String name : keyNames) {
                keyCells.add(PartitionSql.cell(names.indexOf(names.contains(name) ? name : "'" + name)));
            }
        }
        this.key = PartitionSql.key(output.parts().mergeKeys(), keyCells);
    }

    private static Field text(String name) {
        return new Field(name, Column.root(name, Type.TEXT));
    }

    /**
     * The partitions that change, with all their rows.
     *
     * @param written the new rows as one file
     * @param obsolete the keys whose old rows go, as SQL
     */
    Partitions merge(DataFile written, Optional<String> obsolete, Consumer<Diagnostic> notes) {
        loadNew(written);
        existing.values().forEach(parts -> parts.forEach(this::requireColumns));
        String oldKeys = incoming.table() + "_keys";
        session.execute(PartitionSql.createKeys(oldKeys));
        load(existing.keySet(), (rows, part) -> PartitionSql.insertKeys(oldKeys, rows, part, key));
        obsolete.ifPresent(keys -> {
            counts(KeyIndexSql.partsWith(oldKeys, keys))
                    .forEach(part -> rewritten.add(labels.get(Math.toIntExact(number(part, 0)))));
            session.execute(KeyIndexSql.deleteKeys(oldKeys, keys));
        });
        requireUniqueKeys(oldKeys, "Several rows of earlier runs have ", ", so it is not clear which to update.");
        for (List<@Nullable Object> moved : counts(PartitionSql.movedRows(oldKeys, fresh))) {
            String label = labels.get(Math.toIntExact(number(moved, 0)));
            rewritten.add(label);
            notes.accept(Diagnostic.note("Moved " + Wording.count(number(moved, 1), "row") + " from "
                    + Wording.quote(parts(label).get(0).file().shown())
                    + " to other parts, where the same keys now belong."));
        }
        String old = incoming.table() + "_old";
        PartitionSql.createKeyed(old, stored).forEach(session::execute);
        load(rewritten, (rows, part) -> PartitionSql.insertKeyed(old, rows, part, key));
        obsolete.ifPresent(keys -> session.execute(KeyIndexSql.deleteKeys(old, keys)));
        String merged = incoming.table() + "_merged";
        session.execute(PartitionSql.merge(merged, old, fresh, stored.size()));
        List<Range> ranges = new ArrayList<>();
        long first = 0;
        for (List<@Nullable Object> part : counts(PartitionSql.countByPart(merged))) {
            ranges.add(new Range(labels.get(Math.toIntExact(number(part, 0))), first, number(part, 1)));
            first += number(part, 1);
        }
        return ranges.isEmpty() ? incoming : new Partitions(merged, stored, ranges);
    }

    private void loadNew(DataFile written) {
        PartitionSql.createKeyed(fresh, stored).forEach(session::execute);
        String insert = PartitionSql.insertKeyed(fresh, reader.arrangedRows(written), 0, key);
        long loaded = PartReader.reading(written, () -> session.execute(insert, fraction -> {}));
        if (loaded != incoming.ranges().stream().mapToLong(Range::rows).sum()
                || !(output.format() instanceof Output.JsonRecords || reader.hasSameColumns(written))) {
            throw written.failure("cannot be merged into, since its rows could not be read back.")
                    .withHint("Give each column a name on one line.")
                    .error();
        }
        for (Range range : incoming.ranges()) {
            session.execute(PartitionSql.setPart(fresh, labels.indexOf(range.label()), range.first(), range.end()));
        }
        long blank = session.queryLong(PartitionSql.countBlankKeys(fresh));
        if (blank > 0) {
            throw Diagnostic.failed("There is no value for " + Wording.list(keyNames) + " in "
                            + Wording.count(blank, "row") + ", and a merge finds rows by it.")
                    .withHint("Fill it in, or leave such rows out.")
                    .inOption("keys")
                    .error();
        }
        requireUniqueKeys(fresh, "Several rows have ", ", and a merge keeps one row for each key.");
    }

    /** The message has the repeated key between the two texts. */
    private void requireUniqueKeys(String table, String before, String after) {
        List<List<@Nullable Object>> repeated =
                session.rows(PartitionSql.repeatedKey(table, fresh), List.of(Type.listOf(Type.TEXT)));
        if (!repeated.isEmpty()) {
            List<?> cells = (List<?>) Objects.requireNonNull(repeated.get(0).get(0));
            String values = Wording.list(cells.stream().map(String::valueOf).toList());
            throw Diagnostic.failed(before + values + " for " + Wording.list(keyNames) + after)
                    .withHint(
                            "Add the columns that tell them apart to 'keys', those of 'partition_by' too, or remove the duplicates.")
                    .inOption("keys")
                    .because(table.equals(fresh) ? Diagnostic.Cause.REPEATED_KEY : Diagnostic.Cause.OTHER)
                    .error();
        }
    }

    private void requireColumns(Part part) {
        if (output.format() instanceof Output.JsonRecords) {
            return;
        }
        List<String> columns = reader.head(part.file()).columns();
        List<String> names = stored.stream().map(Field::name).toList();
        List<String> lost =
                columns.stream().filter(column -> !names.contains(column)).toList();
        if (!lost.isEmpty() || Set.copyOf(columns).size() < columns.size()) {
            throw part.file()
                    .failure("has the columns " + Wording.list(columns) + ", and a merge of rows with "
                            + Wording.list(names) + " would lose some.")
                    .withHint("Write those columns too, with the same delimiter, or write to another place.")
                    .error();
        }
    }

    private void load(Set<String> wanted, BiFunction<String, Integer, String> insert) {
        for (int part = 0; part < labels.size(); part++) {
            for (Part each : wanted.contains(labels.get(part)) ? parts(labels.get(part)) : List.<Part>of()) {
                String sql = insert.apply(reader.arrangedRows(each.file()), part);
                PartReader.reading(each.file(), () -> session.execute(sql, fraction -> {}));
            }
        }
    }

    private List<Part> parts(String label) {
        return existing.getOrDefault(label, List.of());
    }

    private List<List<@Nullable Object>> counts(String sql) {
        return session.rows(sql, List.of(Type.INTEGER, Type.INTEGER));
    }

    private static long number(List<@Nullable Object> row, int column) {
        return (Long) Objects.requireNonNull(row.get(column));
    }
}
