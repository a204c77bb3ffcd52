package dev.pintail.format;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What stands at a table's top, and what its first rows show about its columns. Files of one kind share it. */
final class TableStart {
    final List<Cells> titles;
    final @Nullable Header header;
    final int width;
    final AmountColumns columns;
    /** The cells up to the last that has a name. */
    final int named;

    /** Whether rows commonly leave out their last cells. */
    final boolean oftenShort;

    /** The columns whose cell in the header is blank. */
    final int[] unnamed;

    private final List<Cells> rows;
    private @Nullable Tally sample;
    private byte @Nullable [] plainStarts;

    /** @param following some records that follow the header */
    TableStart(List<Cells> titles, @Nullable Header header, int width, List<Cells> following, Reading reading) {
        this.titles = titles;
        this.header = header;
        this.width = width;
        this.rows = following.stream().filter(row -> row.filled() > 1).toList();
        this.named = header == null ? width : header.names().reach();
        this.unnamed = IntStream.range(0, names().size())
                .filter(column -> names().get(column).isBlank())
                .toArray();
        this.columns =
                new AmountColumns(names(), rows, width > 1 && reading.totals() != Reading.Totals.DATA ? width : 0);
        long few = rows.stream().filter(row -> row.size() < named).count();
        this.oftenShort = few > 2 && few * 4 > rows.size();
    }

    /** The header's cells; none if there is no header. */
    List<String> names() {
        return header == null ? List.of() : header.names().texts();
    }

    long headerEnd() {
        return header == null ? 0 : header.names().lastLine();
    }

    /** Whether it has rows enough to speak for other files. */
    boolean canBeFollowed() {
        return header != null && rows.size() >= Tally.SAMPLE_ROWS;
    }

    private synchronized Tally sample() {
        if (sample == null) {
            sample = new Tally();
            rows.stream().limit(Tally.SAMPLE_ROWS).forEach(sample::add);
        }
        return sample;
    }

    /** What {@link NonDataRowFilter} has learnt. Threads may lose each other's entries, which only costs a look. */
    synchronized byte[] plainStarts() {
        if (plainStarts == null) {
            plainStarts = new byte[1 << Short.SIZE];
        }
        return plainStarts;
    }

    /** One with no rows that knows what the columns look like. */
    Tally tally() {
        return sample().withoutRows();
    }

    /** Whether the first rows have this text in the column, and others too. */
    boolean isAValueOf(int column, String text) {
        List<String> values = rows.stream()
                .filter(row -> header == null || !header.isRepeatedBy(row))
                .map(row -> row.text(column))
                .distinct()
                .toList();
        return values.size() > 1 && values.contains(text);
    }

    boolean looksLikeRow(Cells record) {
        Tally usual = sample();
        boolean typed = false;
        for (int column = 0; column < width; column++) {
            if (usual.isTyped(column)) {
                typed = true;
                if (Look.of(record.text(column)) == Look.TEXT) {
                    return false;
                }
            }
        }
        return record.filled() > 1 && !(typed && record.isNames());
    }
}
