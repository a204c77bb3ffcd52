package dev.pintail.format;

import org.jspecify.annotations.Nullable;

/** Hands a file's chunks to a {@link Survey}: the records that may be no data with their texts, and the others in bulk. */
final class CsvSurvey {
    private final Survey survey;
    private final long uncut;
    private @Nullable NonDataRowFilter filter;

    /** @param uncut the lines that are skipped */
    CsvSurvey(Survey survey, long uncut) {
        this.survey = survey;
        this.uncut = uncut;
    }

    void accept(CsvChunk chunk) {
        int rows = chunk.rows();
        int tail = rows;
        while (chunk.endsFile && tail > 0 && chunk.line(tail - 1) > chunk.lastLine(rows - 1) - ChunkReader.TAIL_LINES) {
            tail--;
        }
        for (int row = 0; row < rows; ) {
            Section section = row < tail ? survey.takingPlainRows() : null;
            int end = section == null ? row : filter(section).next(chunk, row, tail);
            if (end > row) {
                survey.acceptPlain(chunk, row, end);
                row = end;
            } else if (chunk.line(row) <= uncut) {
                survey.skip(chunk.cells(row++));
            } else {
                survey.accept(chunk.cells(row++));
            }
        }
    }

    private NonDataRowFilter filter(Section section) {
        if (filter == null || !filter.isFor(section)) {
            filter = new NonDataRowFilter(section);
        }
        return filter;
    }
}
