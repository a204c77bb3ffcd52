package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.layout.ColumnSums.Depth;
import dev.pintail.format.layout.LayoutDetector;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.format.layout.TableSection;
import dev.pintail.format.layout.TableStart;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pass that finds out what each record of a file is. */
class LayoutScan implements CsvScan.FilePass {
    final LayoutDetector detector;

    private final FileContent content;
    private final ReadSettings settings;
    private final CsvDialect dialect;
    private final Optional<TableStart> model;
    private final CsvInput input;
    private @Nullable NonDataRowFilter filter;
    private @Nullable CsvFile file;

    /** @param width the number of cells that a bare record has */
    LayoutScan(
            FileContent content,
            ReadSettings settings,
            CsvDialect dialect,
            Optional<TableStart> model,
            Depth depth,
            int width) {
        this.content = content;
        this.settings = settings;
        this.dialect = dialect;
        this.input = new CsvInput(content, dialect, width, dialect.uncut(settings));
        this.detector = new LayoutDetector(content, settings, String.valueOf(dialect.delimiter()), depth);
        this.model = model;
        model.ifPresent(detector::follow);
    }

    @Override
    public final CsvInput input() {
        return input;
    }

    @Override
    public void select(CsvChunk chunk) {
        classify(chunk);
        if (chunk.endsFile) {
            TableLayout table = detector.end(chunk.unterminated, dialect.describe());
            boolean regular = input.isStrict() && detector.topBreaksLinesWith(input.lineEnd());
            file = new CsvFile(content, settings, dialect, table, regular, model, detector.start());
        }
    }

    /** The detected file, available after the last chunk. */
    final CsvFile file() {
        return Objects.requireNonNull(file);
    }

    @Override
    public RuntimeException unreadable(IOException e) {
        return dialect.encoding().unreadable(content, e);
    }

    /** Passes suspect records to the detector one by one with their texts, and all others in bulk. */
    private void classify(CsvChunk chunk) {
        long uncut = dialect.uncut(settings);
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

    /** The index of the file's last row that is plainly data. The rows after it may be totals or footers. */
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
            filter = new NonDataRowFilter(section, dialect.delimiter());
        }
        return filter;
    }
}
