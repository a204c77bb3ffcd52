package dev.pintail.plan;

import dev.pintail.diagnostic.Wording;
import dev.pintail.format.csv.TextTable;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where a scan's rows come from. */
public sealed interface Source {
    /** Equal for sources that give the same rows. */
    String key();

    /** The file behind it, if there is one. */
    default Optional<SourceFile> origin() {
        return Optional.empty();
    }

    /** All the files behind it. */
    default List<SourceFile> files() {
        return origin().stream().toList();
    }

    /** The size of those files. */
    default long bytes() {
        return origin().map(SourceFile::size).orElse(0L);
    }

    /** Whether it gives only the first rows of a large file, for a first look. No run ends on such a source. */
    default boolean isPartial() {
        return false;
    }

    /** A file that the engine reads by itself. */
    sealed interface Direct extends Source {
        SourceFile file();

        /** Where the engine finds it. */
        default Path stored() {
            return file().path();
        }

        @Override
        default Optional<SourceFile> origin() {
            return Optional.of(file());
        }

        @Override
        default String key() {
            return file().key();
        }
    }

    /** Rows that Pintail itself must load into the engine, so that no exported script can get them. */
    sealed interface Loaded extends Source {
        /** The rows, in words that complete "a script cannot get ...". */
        String what();
    }

    /**
     * Files of delimited text with the same columns, or a file of JSON lines, which Pintail's own reader hands to the engine
     * as text. If there are several, two more columns follow: the index of each row's file, and the row's index in that file.
     *
     * @param plain how a script would read them, for showing
     */
    record Delimited(TextTable table, List<SourceFile> files, List<Csv> plain) implements Loaded {
        @Override
        public String key() {
            return files.size() == 1
                    ? files.get(0).key()
                    : files.stream().map(SourceFile::key).toList().toString();
        }

        @Override
        public Optional<SourceFile> origin() {
            return Optional.of(files.get(0));
        }

        @Override
        public long bytes() {
            return table.size();
        }

        @Override
        public String what() {
            return "the rows of " + Wording.quote(files.get(0).shown())
                    + ", which is not plain UTF-8 text with a header, rows of one length and one kind of line end";
        }
    }

    /**
     * Strictly formed UTF-8 text, which a script reads with every cell as text.
     *
     * @param breaksInCells whether some cell has a line break
     * @param skip the lines above the header
     * @param header the header's cells as the file has them; empty if it has none, or if the plan takes it as a row
     * @param above for a script, those of the skipped lines that are not empty
     */
    record Csv(SourceFile file, char quote, boolean breaksInCells, int skip, List<String> header, List<String> above)
            implements Direct {}

    /**
     * For a script, the files of a folder or a pattern, all of one form. A last column has each row's file, from the prefix on.
     *
     * @param files today's
     * @param prefix the folder as the project gives it, with its last slash
     * @param glob the pattern from the prefix on
     * @param takes the condition that a file's name meets
     */
    record FileSet(
            Direct form, List<SourceFile> files, String prefix, String glob, int depth, UnaryOperator<Expr> takes)
            implements Direct {
        @Override
        public SourceFile file() {
            return form.file();
        }

        @Override
        public String key() {
            return prefix + files.stream().map(SourceFile::key).toList();
        }

        @Override
        public long bytes() {
            return files.stream().mapToLong(SourceFile::size).sum();
        }
    }

    /** One column, which holds each record of a JSON array, or of a series of JSON values. */
    record JsonRecords(SourceFile file, Form form) implements Direct {
        public enum Form {
            ARRAY,
            SERIES,
            /** A series with one record to a line, which can be read on all threads. */
            LINES
        }

        public boolean array() {
            return form == Form.ARRAY;
        }
    }

    /** A row for each column of a Parquet file: its name, the engine's name for it, and the engine's type. */
    record ParquetColumns(SourceFile file, Path stored) implements Direct {}

    /**
     * @param stored the file itself, or its copy if it is a member of an archive
     * @param wideAsFloats whether decimals of more digits than any type holds may be read as floats
     */
    record Parquet(SourceFile file, Path stored, List<Stored> columns, boolean wideAsFloats) implements Direct {
        /** A column under the engine's name and type for it, and the type that it is read as. */
        public record Stored(String name, String engineType, Type type) {}
    }

    /**
     * One column with the path of each file below a folder, by which a script finds that there are new ones.
     *
     * @param prefix the folder as the project gives it, with its last slash
     */
    record Listing(String prefix, String glob, int depth, List<String> known) implements Source {
        @Override
        public String key() {
            return toString();
        }
    }

    /** A table that the engine holds, with a rough size by which rewrites tell whether they pay. */
    record Stored(String table, long bytes) implements Source {
        public Stored(String table) {
            this(table, 0);
        }

        @Override
        public String key() {
            return table;
        }
    }

    /**
     * Rows that are made in Java.
     *
     * @param rows hands each row to a receiver; cells have the classes of {@link Expr.Literal}
     */
    record Supplied(
            String key,
            String what,
            Consumer<Consumer<@Nullable Object[]>> rows,
            Optional<SourceFile> origin,
            boolean isPartial)
            implements Loaded {
        public Supplied(String key, String what, Consumer<Consumer<@Nullable Object[]>> rows) {
            this(key, what, rows, Optional.empty(), false);
        }
    }

    /**
     * The result of a query in a database.
     *
     * @param moment tells one reading from the next, since a database has no stamp
     * @param columnsOnly in place of the rows, one for each column: its name, its kind of type and its scale
     */
    record Remote(DatabaseLink link, DatabaseLink.Selection selection, String moment, boolean columnsOnly)
            implements Loaded {
        @Override
        public String key() {
            return toString();
        }

        @Override
        public String what() {
            return "the rows of a database";
        }
    }
}
