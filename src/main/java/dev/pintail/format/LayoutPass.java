package dev.pintail.format;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pass that finds out what each record of a file is. */
class LayoutPass implements CsvScan.FilePass {
    final LayoutDetector detector;

    private final Content content;
    private final Reading reading;
    private final Dialect dialect;
    private final Optional<TableStart> model;
    private final CsvInput input;
    private final ChunkLayout records;
    private @Nullable DelimitedFile file;

    /** @param width the number of cells that a bare record has */
    LayoutPass(
            Content content,
            Reading reading,
            Dialect dialect,
            Optional<TableStart> model,
            Sums.Depth depth,
            int width) {
        this.content = content;
        this.reading = reading;
        this.dialect = dialect;
        this.input = new CsvInput(content, dialect, width, dialect.uncut(reading));
        this.detector = new LayoutDetector(content, reading, String.valueOf(dialect.delimiter()), depth);
        this.model = model;
        model.ifPresent(detector::follow);
        this.records = new ChunkLayout(detector, dialect.uncut(reading), dialect.delimiter());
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
            file = new DelimitedFile(
                    content,
                    reading,
                    dialect,
                    table,
                    input.isStrict() && table.uniform() && detector.topBreaksLinesWith(input.lineEnd()),
                    model,
                    detector.start());
        }
    }

    /** Once the last chunk has passed. */
    final DelimitedFile file() {
        return Objects.requireNonNull(file);
    }

    final Sums.Depth neededDepth() {
        return detector.neededDepth();
    }

    @Override
    public RuntimeException unreadable(IOException e) {
        return dialect.encoding().unreadable(content, e);
    }
}
