package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.engine.HeldRows;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Column;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.sql.DuckDbSql;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shares out an output's rows among files: by the values of some columns, and by so many rows to a file. */
final class Parting {
    private static final int MOST_FILES = 5_000;
    private static final int LONGEST_VALUE = 80;

    private final Output output;
    private final HeldRows held;
    private final List<Field> fields;
    private final List<Field> keys;
    private final Set<String> taken = new HashSet<>();
    private final List<String> afterLast = new ArrayList<>();

    Parting(Output output, HeldRows held) {
        this.output = output;
        this.held = held;
        List<Field> all = held.fields().stream()
                .map(field -> new Field(field.name(), Column.root(field.name(), field.type())))
                .toList();
        this.fields = all.subList(0, all.size() - output.parts().keys());
        this.keys = all.subList(fields.size(), all.size());
    }

    static Optional<String> table(Rel.Scan scan) {
        return Optional.of(((Source.Stored) scan.source()).table());
    }

    /** An output for each file. */
    List<Output> parts() {
        long size = output.parts().rows();
        List<Column> keyColumns = keys.stream().map(Field::column).toList();
        List<Field> all = Stream.concat(fields.stream(), keys.stream()).toList();
        Table rows = Table.scan(
                output.step(),
                new Source.Stored(held.table()),
                IntStream.range(0, all.size())
                        .mapToObj(i -> new Field("c" + i, all.get(i).column()))
                        .toList(),
                List.of());
        Column place = Carry.keys(rows).get(0);
        Measure count = Measure.of("rows", Measure.Fold.COUNT);
        List<Column> asked =
                Stream.concat(keyColumns.stream(), Stream.of(count.column())).toList();
        List<List<@Nullable Object>> groups = held.session()
                .rows(
                        DuckDbSql.select(
                                rows.aggregate(keys, List.of(count), true)
                                        .query(asked)
                                        .first(MOST_FILES + 1L),
                                Parting::table),
                        asked.stream().map(Column::type).toList());
        List<Output> parts = new ArrayList<>();
        long first = 0;
        for (List<@Nullable Object> group : groups) {
            long length = (Long) Objects.requireNonNull(group.get(keys.size()));
            String label = Words.unused(
                    group.subList(0, keys.size()).stream()
                            .map(value -> "-" + safe(String.valueOf(value)))
                            .collect(Collectors.joining()),
                    wanted -> !taken.add(wanted.toLowerCase(Locale.ROOT)));
            long batches = size == 0 ? 1 : Math.max(1, (length - 1) / size + 1);
            if (parts.size() + batches > MOST_FILES) {
                throw Diagnostic.failed("The rows would go to more than " + Words.count(MOST_FILES, "file") + ".")
                        .withHint("Give 'partition_by' columns with fewer values, or raise 'batch_rows'.")
                        .error();
            }
            for (long batch = 0; batch < batches; batch++) {
                long end = batch == batches - 1 ? length : (batch + 1) * size;
                Table some = rows.filter(
                        Exprs.and(Op.AT_MOST.of(first + batch * size, place), Op.LESS.of(place, first + end)));
                String ending = label + (size == 0 ? "" : number(batch + 1));
                parts.add(new Output(
                        some.withFields(fields), output.format(), path(ending), name(output.shown(), ending)));
            }
            afterLast.add(label + number(batches + 1));
            first += length;
        }
        return parts;
    }

    /** An earlier run's file that would pass for one more batch of this one. */
    Optional<Diagnostic> leftOver() {
        return afterLast.stream()
                .filter(ending -> Files.exists(path(ending)))
                .findFirst()
                .map(ending -> Diagnostic.warning(Words.quote(name(output.shown(), ending))
                                + " is not from this run, which has fewer batches.")
                        .withHint("Remove it, and any later ones.")
                        .inStep(output.step()));
    }

    private static String number(long batch) {
        return String.format(Locale.ROOT, "-%04d", batch);
    }

    /** A value as a part of a file's name, which can lead into no other folder. */
    private static String safe(String value) {
        String plain = value.replaceAll("[^\\p{L}\\p{N}._ +-]", "_");
        return value.isEmpty()
                ? "empty"
                : plain.codePoints()
                        .limit(LONGEST_VALUE)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
    }

    private Path path(String ending) {
        try {
            return output.path()
                    .resolveSibling(name(String.valueOf(output.path().getFileName()), ending));
        } catch (InvalidPathException e) {
            throw Diagnostic.failed(Words.quote(name(output.shown(), ending)) + " is no path on this system.")
                    .error();
        }
    }

    private static String name(String path, String ending) {
        int dot = FileFormat.extensionStart(path);
        return path.substring(0, dot) + ending + path.substring(dot);
    }
}
