package dev.pintail.engine.output.partition;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.Session;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.format.workbook.RawWorkbook;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.JsonRecords;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.PartitionSql;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads files as an output writes them. Unlike a read step it detects nothing, so that no row is set aside. */
final class PartReader {
    /** An earlier run may have written so many columns more. */
    private static final int SPARE_COLUMNS = 16;

    private final Output output;
    private final Session session;
    private final AtomicFiles files;
    private final List<String> names;
    private final Map<Path, Path> decoded = new HashMap<>();
    private final Map<Path, Head> heads = new HashMap<>();

    /** @param cells the first row's texts by column; empty if there is no row */
    record Head(List<String> columns, Map<String, String> cells) {
        static Head of(List<List<String>> rows) {
            Map<String, String> cells = new HashMap<>();
            for (int i = 0; rows.size() > 1 && i < rows.get(0).size(); i++) {
                cells.put(
                        rows.get(0).get(i), i < rows.get(1).size() ? rows.get(1).get(i) : "");
            }
            return new Head(rows.isEmpty() ? List.of() : rows.get(0), cells);
        }

        /** The formula guard may have put ' before the name. */
        Optional<String> cell(String column) {
            return Optional.ofNullable(cells.getOrDefault(column, cells.get("'" + column)));
        }
    }

    PartReader(Output output, List<Field> fields, Session session, AtomicFiles files) {
        this.output = output;
        this.session = session;
        this.files = files;
        this.names = fields.stream().map(Field::name).toList();
    }

    /** Runs the work, and reports an engine error as a fault of this file. */
    static <T> T reading(DataFile file, Supplier<T> work) {
        try {
            return work.get();
        } catch (EngineException e) {
            if (String.valueOf(e.getMessage()).startsWith("Out of Memory")) {
                throw e;
            }
            throw unreadable(file);
        }
    }

    static DiagnosticException unreadable(DataFile file) {
        return file.failure("is damaged, or is not in the format that this step writes.")
                .withHint("Mend it, or move it away.")
                .error();
    }

    /** One with no columns, if the file is not in the output's format. */
    Head head(DataFile file) {
        return heads.computeIfAbsent(file.path(), unused -> {
            try {
                return reading(file, () -> readHead(file));
            } catch (DiagnosticException otherFormat) {
                return Head.of(List.of());
            }
        });
    }

    private Head readHead(DataFile file) {
        List<List<String>> rows = new ArrayList<>();
        if (output.format() instanceof Output.Csv csv) {
            int width = names.size() + SPARE_COLUMNS;
            rows.addAll(texts(
                    PartitionSql.firstRows(PartitionSql.lines(plain(file), csv.delimiter(), width, false), 2), width));
            while (!rows.isEmpty() && width > 1 && rows.get(0).get(width - 1).isEmpty()) {
                rows.set(0, rows.get(0).subList(0, --width));
            }
        } else if (output.format() instanceof JsonRecords json) {
            Stream<String> keys = output.parts().keys().stream().map(Output.Parts.Key::name);
            List<String> wanted = Stream.concat(names.stream(), keys).distinct().toList();
            String objects = PartitionSql.objects(plain(file), json.array());
            rows.add(wanted);
            rows.addAll(texts(PartitionSql.firstRows(PartitionSql.members(objects, wanted), 1), wanted.size()));
            List<List<String>> found = texts(PartitionSql.firstNames(objects), 1);
            return new Head(found.stream().map(row -> row.get(0)).toList(), Head.of(rows).cells);
        } else if (output.format() instanceof Output.Parquet) {
            rows.add(List.copyOf(types(session, file).keySet()));
            int width = rows.get(0).size();
            rows.addAll(texts(PartitionSql.firstRows(PartitionSql.parquet(file.path(), width), 1), width));
        } else {
            sheetRows(file, row -> rows.add(row.stream().map(RawWorkbook::text).toList()) && rows.size() < 2);
        }
        return Head.of(rows);
    }

    private void sheetRows(DataFile file, Predicate<List<@Nullable Object>> receiver) {
        try (RawWorkbook workbook = new RawWorkbook(file)) {
            workbook.sheets().stream()
                    .filter(output.sheet()::equalsIgnoreCase)
                    .findFirst()
                    .ifPresent(sheet -> workbook.rows(sheet, receiver));
        }
    }

    /** The engine's type of each column of a Parquet file. */
    static Map<String, String> types(Session session, DataFile parquet) {
        Map<String, String> types = new LinkedHashMap<>();
        reading(parquet, () -> session.rows(PartitionSql.describe(parquet.path()), List.of(Type.TEXT, Type.TEXT)))
                .forEach(row -> types.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
        return types;
    }

    private List<List<String>> texts(String sql, int width) {
        return session.rows(sql, Collections.nCopies(width, Type.TEXT)).stream()
                .map(row -> row.stream().map(cell -> Objects.toString(cell, "")).toList())
                .toList();
    }

    boolean hasSameColumns(DataFile file) {
        return head(file).columns.equals(names);
    }

    /** The texts of the columns that have one value throughout. */
    List<String> constants(DataFile file) {
        if (output.format() instanceof Output.Sheet) {
            return List.of();
        }
        String rows = output.format() instanceof JsonRecords ? PartitionSql.members(rows(file), names) : rows(file);
        return reading(file, () -> texts(PartitionSql.constants(rows), names.size())).get(0).stream()
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** As SQL, with the file's own columns. Not for a workbook. */
    String rows(DataFile file) {
        int width = head(file).columns.size();
        if (output.format() instanceof JsonRecords json) {
            return PartitionSql.subquery(PartitionSql.objects(plain(file), json.array()));
        } else if (width == 0) {
            throw unreadable(file);
        }
        return output.format() instanceof Output.Csv csv
                ? PartitionSql.withoutHeader(PartitionSql.lines(plain(file), csv.delimiter(), width, true))
                : PartitionSql.subquery(PartitionSql.parquet(file.path(), width));
    }

    /** The same with the output's columns. Those that the file lacks are empty. */
    String arrangedRows(DataFile file) {
        if (output.format() instanceof JsonRecords) {
            return rows(file);
        }
        List<String> own = head(file).columns;
        return PartitionSql.arranged(
                rows(file), names.stream().map(own::indexOf).toList());
    }

    /** The same for any format, and with a column for each of the output's. */
    String cells(DataFile file) {
        if (output.format() instanceof JsonRecords) {
            return PartitionSql.members(rows(file), names);
        } else if (!(output.format() instanceof Output.Sheet)) {
            return arrangedRows(file);
        }
        List<Integer> places = names.stream().map(head(file).columns::indexOf).toList();
        List<List<String>> rows = new ArrayList<>();
        sheetRows(file, row -> {
            Stream<String> cells =
                    places.stream().map(i -> i < 0 || i >= row.size() ? "" : RawWorkbook.text(row.get(i)));
            return row.stream().allMatch(Objects::isNull) || rows.add(cells.toList());
        });
        return PartitionSql.withoutHeader(PartitionSql.values(rows));
    }

    long count(DataFile file) {
        if (output.format() instanceof Output.Sheet) {
            long[] rows = {-1};
            sheetRows(file, row -> {
                rows[0] += row.stream().anyMatch(Objects::nonNull) ? 1 : 0;
                return true;
            });
            return rows[0];
        }
        return reading(file, () -> session.queryLong(PartitionSql.count(rows(file))));
    }

    /** The file as UTF-8, and not compressed. The engine would not notice a gzip file that is cut short. */
    private Path plain(DataFile file) {
        if (!output.isGzipped() && output.foreignCharset().isEmpty()) {
            return file.path();
        }
        return decoded.computeIfAbsent(file.path(), path -> {
            Path copy = files.scratch(output.path());
            Charset charset = output.foreignCharset().orElse(StandardCharsets.UTF_8);
            try (InputStream bytes = Files.newInputStream(path);
                    Reader text = new InputStreamReader(
                            output.isGzipped() ? new GZIPInputStream(bytes) : bytes, charset.newDecoder());
                    Writer plain = Files.newBufferedWriter(copy)) {
                text.transferTo(plain);
            } catch (IOException e) {
                throw file.failure("cannot be read: " + Wording.cause(e) + ".").error();
            }
            return copy;
        });
    }
}
