package dev.pintail.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * A file that a plan reads.
 *
 * @param shown its path as the project gives it
 * @param stamp changes when the file does
 * @param dialect the settings by which it is cut into records
 * @param delimiter between its cells, or "" if it is not delimited text
 * @param header its columns' names as it spells them; empty if its format has no header
 * @param sheet the one that is read, if it is a workbook
 */
public record SourceFile(
        Path path,
        String shown,
        long size,
        String stamp,
        String dialect,
        String delimiter,
        List<String> header,
        Lines lines,
        String sheet) {
    public SourceFile(
            Path path,
            String shown,
            long size,
            String stamp,
            String dialect,
            String delimiter,
            List<String> header,
            Lines lines) {
        this(path, shown, size, stamp, dialect, delimiter, header, lines, "");
    }

    public SourceFile onSheet(String name) {
        return new SourceFile(path, shown, size, stamp, dialect, delimiter, header, lines, name);
    }

    /** Finds the lines on which the records start. It reads the file, so it is asked only when a line is needed. */
    public interface Lines {
        /** Reports each record's line, in order, for as long as the receiver answers true. */
        void forEach(LongPredicate receiver);
    }

    /** Equal for files that have the same records. */
    public String key() {
        return List.of(path, shown, stamp, dialect).toString();
    }

    /** The line of the record with this index. */
    public long lineOf(long record) {
        long[] index = {0};
        long[] found = {0};
        lines.forEach(line -> {
            found[0] = line;
            return index[0]++ < record;
        });
        return found[0];
    }
}
