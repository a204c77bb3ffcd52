package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.NonDataRowFilter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What stands at a table's top, and what its first rows show about its columns. Files of one kind share it. */
public final class TableStart {
    final List<RawRecord> titles;
    final @Nullable Header header;
    public final int width;
    final AmountColumns columns;
    /** The cells up to the last that has a name. */
    public final int named;

    /** Whether rows commonly leave out their last cells. */
    public final boolean oftenShort;

    /** The columns whose cell in the header is blank. */
    public final int[] unnamed;

    private final List<RawRecord> rows;
    private @Nullable ColumnStatistics sample;
    private byte @Nullable [] plainStarts;

    /** @param following some records that follow the header */
    TableStart(
            List<RawRecord> titles,
            @Nullable Header header,
            int width,
            List<RawRecord> following,
            ReadSettings settings) {
        this.titles = titles;
        this.header = header;
        this.width = width;
        this.rows = following.stream().filter(row -> row.filled() > 1).toList();
        this.named = header == null ? width : header.names().reach();
        this.unnamed = IntStream.range(0, names().size())
                .filter(column -> names().get(column).isBlank())
                .toArray();
        this.columns = new AmountColumns(
                names(), rows, width > 1 && settings.totals() != ReadSettings.Totals.DATA ? width : 0);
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
        return header != null && rows.size() >= ColumnStatistics.SAMPLE_ROWS;
    }

    private synchronized ColumnStatistics sample() {
        if (sample == null) {
            sample = new ColumnStatistics();
            rows.stream().limit(ColumnStatistics.SAMPLE_ROWS).forEach(sample::add);
        }
        return sample;
    }

    /** What {@link NonDataRowFilter} has learnt. Threads may lose each other's entries, which only costs a look. */
    public synchronized byte[] plainStarts() {
        if (plainStarts == null) {
            plainStarts = new byte[1 << Short.SIZE];
        }
        return plainStarts;
    }

    /** One with no rows that knows what the columns look like. */
    ColumnStatistics statistics() {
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

    boolean looksLikeRow(RawRecord record) {
        ColumnStatistics usual = sample();
        boolean typed = false;
        for (int column = 0; column < width; column++) {
            if (usual.isTyped(column)) {
                typed = true;
                if (record.shape(column) == CellShape.TEXT) {
                    return false;
                }
            }
        }
        return record.filled() > 1 && !(typed && record.isNames());
    }
}
