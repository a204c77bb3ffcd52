package dev.pintail.plan;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a scan's rows come from. */
public sealed interface Source {
    /** Equal for sources that give the same rows. */
    String key();

    /** The size of the file behind it, if there is one. */
    default long bytes() {
        return 0;
    }

    /** A file that the engine reads by itself. */
    sealed interface Direct extends Source {
        SourceFile file();

        @Override
        default long bytes() {
            return file().size();
        }

        @Override
        default String key() {
            return file().key();
        }
    }

    /**
     * Strictly formed UTF-8 text, read with every cell as text.
     *
     * @param skip the lines above the header
     * @param header the header's cells as the file has them; empty if it has no header
     */
    record Csv(SourceFile file, char quote, int skip, List<String> header) implements Direct {}

    /** One column, which holds each record of a JSON array, or of a series of JSON values. */
    record JsonRecords(SourceFile file, boolean array) implements Direct {}

    /** A table that the engine holds. */
    record Stored(String table) implements Source {
        @Override
        public String key() {
            return table;
        }
    }

    /**
     * Rows that Pintail itself produces, so that no exported script can.
     *
     * @param what the rows, in words that complete "a script cannot get ..."
     * @param rows hands each row, of strings and longs, to a receiver
     */
    record Supplied(String key, String what, Consumer<Consumer<@Nullable Object[]>> rows) implements Source {}
}
