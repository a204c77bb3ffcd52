package dev.pintail.plan;

import dev.pintail.connector.saved.SavedConnection;
import dev.pintail.format.workbook.CellFormat;
import dev.pintail.plan.expr.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * A file, or a table in a database, that a run writes.
 *
 * @param shown its path as the project gives it
 * @param connection by which it is uploaded, if it is a remote file
 */
public record Output(
        Table table, Format format, Path path, String shown, Parts parts, Optional<SavedConnection> connection) {
    public sealed interface Format {}

    /** @param marked whether UTF-8 starts with a byte order mark */
    public record Csv(char delimiter, Charset charset, boolean marked) implements Format {}

    /** An object per row: in one array, or one to a line. */
    public record JsonRecords(boolean array) implements Format {
        /** The name of a lone column that holds each object's text, which is written as it stands. */
        public static final String VERBATIM = "\0record";
    }

    public record Parquet() implements Format {}

    /**
     * Outputs with one path and different sheets share the file.
     *
     * @param formats Excel's format codes, by column
     * @param chosen the columns whose formats the user has set, the latest last; the others' are proposed
     * @param table whether a new sheet gets an Excel table
     * @param totals what the total row shows, by column; empty for no such row
     */
    public record Sheet(
            String name, Map<String, CellFormat> formats, List<String> chosen, boolean table, Map<String, Total> totals)
            implements Format {
        public enum Total {
            SUM,
            AVERAGE,
            COUNT,
            MIN,
            MAX
        }
    }

    /**
     * @param keys the columns by which an upsert finds a row
     * @param places the file and line of the row with an index, for a message
     */
    public record DatabaseTable(
            DatabaseLink link,
            String name,
            Mode mode,
            List<String> keys,
            ReplaceScope replacement,
            LongFunction<Optional<String>> places)
            implements Format {
        public enum Mode {
            CREATE,
            REPLACE,
            APPEND,
            UPSERT
        }
    }

    /**
     * How the rows are shared out among files.
     *
     * @param keys choose a row's file; their texts are the table's last columns, which are not written and by which it is sorted
     * @param rows the most in one file, or 0
     * @param hive whether each key is a folder such as day=2026-03-01, and not a part of the file's name
     * @param mergeKeys the columns by which a merge finds a row
     * @param series the path as a pattern with * for each parameter, if it has any; else empty
     * @param today for a script, the number of files that today's rows make; else 0
     */
    public record Parts(
            List<Key> keys,
            long rows,
            boolean hive,
            Existing existing,
            List<Key> mergeKeys,
            String series,
            boolean allowEmpty,
            long today) {
        public static final Parts ONE_FILE = new Parts(List.of(), 0, false, Existing.ASK, List.of(), "", false, 0);

        /** A column as the step's input has it, before it is fitted to the format. */
        public record Key(String name, Type type) {}

        /** What becomes of the parts of an earlier run. */
        public enum Existing {
            ASK,
            REPLACE,
            KEEP,
            MERGE
        }

        /** Whether the files' names come from the rows. */
        public boolean isSplit() {
            return !keys.isEmpty() || rows > 0;
        }

        public boolean merges() {
            return existing == Existing.MERGE;
        }

        /** The same files, in a folder where no earlier run counts. */
        public Parts fresh() {
            return new Parts(keys, rows, hive, Existing.REPLACE, List.of(), "", true, today);
        }
    }

    public Output(Table table, Format format, Path path, String shown) {
        this(table, format, path, shown, Parts.ONE_FILE);
    }

    public Output(Table table, Format format, Path path, String shown, Parts parts) {
        this(table, format, path, shown, parts, Optional.empty());
    }

    public Output at(Path place) {
        return new Output(table, format, place, shown, parts, connection);
    }

    public String step() {
        return table.step();
    }

    /** The table's columns, without the texts of the keys of its parts. */
    public List<Field> writtenFields() {
        List<Field> fields = table.schema().fields();
        return fields.subList(0, fields.size() - parts.keys().size());
    }

    /** Empty unless it is a workbook. */
    public String sheet() {
        return format instanceof Sheet sheet ? sheet.name : "";
    }

    public boolean isGzipped() {
        return shown.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Whether the engine keeps the rows in a table, from which Pintail itself delivers them. */
    public boolean isHeld() {
        return parts.isSplit() || parts.merges() || format instanceof Sheet || format instanceof DatabaseTable;
    }

    /** The encoding, if it is one that the engine cannot write. */
    public Optional<Charset> foreignCharset() {
        return format instanceof Csv csv && !csv.charset.equals(StandardCharsets.UTF_8)
                ? Optional.of(csv.charset)
                : Optional.empty();
    }

    /** What keeps a script from writing it, in words that complete "a script cannot write ...". */
    public Optional<String> refusal() {
        if (connection.isPresent()) {
            return Optional.of("to a server");
        } else if (format instanceof Sheet) {
            return Optional.of("a workbook");
        } else if (format instanceof DatabaseTable) {
            return Optional.of("to another database");
        } else if (isHeld()) {
            return Optional.of(parts.isSplit() ? "files by 'partition_by' or 'batch_rows'" : "into an existing file");
        }
        return foreignCharset().map(charset -> "text in " + charset);
    }

    public Output over(Rel rel) {
        return of(table.withRel(rel));
    }

    public Output of(Table changed) {
        return new Output(changed, format, path, shown, parts, connection);
    }
}
