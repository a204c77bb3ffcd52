package dev.pintail.format.csv;

import dev.pintail.format.layout.LayoutDetector;
import dev.pintail.format.layout.TableSection;
import org.jspecify.annotations.Nullable;

/** Hands a file's chunks to a {@link LayoutDetector}: the records that may be no data with their texts, and the others in bulk. */
final class ChunkLayoutAdapter {
    private final LayoutDetector detector;
    private final long uncut;
    private final char delimiter;
    private @Nullable NonDataRowFilter filter;

    /** @param uncut the lines that are skipped */
    ChunkLayoutAdapter(LayoutDetector detector, long uncut, char delimiter) {
        this.delimiter = delimiter;
        this.detector = detector;
        this.uncut = uncut;
    }

    void accept(CsvChunk chunk) {
        int rows = chunk.rows();
        int tail = -1;
        for (int row = 0; row < rows; ) {
            TableSection section = detector.takingPlainRows();
            tail = tail < 0 && section != null ? tail(chunk) : tail;
            int end = section == null || row >= tail ? row : filter(section).next(chunk, row, tail);
            if (end > row) {
                detector.acceptPlain(chunk, row, end);
                row = end;
            } else if (chunk.line(row) <= uncut) {
                detector.skip(chunk.cells(row++));
            } else {
                detector.accept(chunk.cells(row++));
            }
        }
    }

    /** Where the file's last row starts that is plainly data. What may be a total or a footer depends on its texts. */
    private int tail(CsvChunk chunk) {
        int tail = chunk.rows();
        long above = chunk.lastLine(tail - 1) - ChunkReader.TAIL_LINES;
        boolean found = !chunk.endsFile;
        while (!found && tail > 0 && chunk.line(tail - 1) > above) {
            found = detector.isSurelyData(chunk.cells(--tail));
        }
        return tail;
    }

    private NonDataRowFilter filter(TableSection section) {
        if (filter == null || !filter.isFor(section)) {
            filter = new NonDataRowFilter(section, delimiter);
        }
        return filter;
    }
}
