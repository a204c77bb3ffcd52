package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.NonDataRowFilter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's titles and header, and the statistics of its first rows. Files with the same layout share one. */
public final class TableStart {
    final List<RawRecord> titles;
    final @Nullable Header header;
    public final int width;
    final AmountColumns columns;
    /** The number of header cells up to the last that has a name. */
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

    /** Whether its sample is large enough to stand for other files. */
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

    /** The cache of {@link NonDataRowFilter}. A race may lose an entry, which only costs a second check. */
    public synchronized byte[] plainStarts() {
        if (plainStarts == null) {
            plainStarts = new byte[1 << Short.SIZE];
        }
        return plainStarts;
    }

    /** Statistics with the sample's column shapes and a row count of zero. */
    ColumnStatistics statistics() {
        return sample().withoutRows();
    }

    /** Whether this text is one of several values that the column has in the sample. */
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
