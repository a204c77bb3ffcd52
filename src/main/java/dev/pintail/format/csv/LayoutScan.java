package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.layout.ColumnSums.Depth;
import dev.pintail.format.layout.LayoutDetector;
import dev.pintail.format.layout.TableLayout;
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
    private final ChunkLayoutAdapter records;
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
        this.records = new ChunkLayoutAdapter(detector, dialect.uncut(settings), dialect.delimiter());
    }

    @Override
    public final CsvInput input() {
        return input;
    }

    @Override
    public void select(CsvChunk chunk) {
        records.accept(chunk);
        if (chunk.endsFile) {
            TableLayout table = detector.end(chunk.unterminated, dialect.describe());
            boolean regular = input.isStrict() && table.uniform() && detector.topBreaksLinesWith(input.lineEnd());
            file = new CsvFile(content, settings, dialect, table, regular, model, detector.start());
        }
    }

    /** Once the last chunk has passed. */
    final CsvFile file() {
        return Objects.requireNonNull(file);
    }

    final Depth neededDepth() {
        return detector.neededDepth();
    }

    @Override
    public RuntimeException unreadable(IOException e) {
        return dialect.encoding().unreadable(content, e);
    }
}
