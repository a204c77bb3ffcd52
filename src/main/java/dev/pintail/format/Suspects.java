package dev.pintail.format;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.UnsafeApi;

/** Picks, from the bytes of a large file's rows, those that a {@link Survey} might not take for data. */
final class Suspects {
    private static final int FIRST_ROWS = 200;
    private static final int LONGEST_PLACEHOLDER = 4;
    private static final int ROWS_A_CALL = 1024;
    private static final int SAMPLED_IN_A_PIECE = 4;
    private static final int PIECES_IN_SAMPLE = 16;

    private final DelimitedFile file;

    private final int width;
    private final byte delimiter;
    private final byte quote;
    private final boolean[] padding = new boolean[256];
    private final boolean[] plain = new boolean[256];
    private final Telltales starts;
    private final Telltales ends = new Telltales(Labels.endings(), true);
    /** The first rows, and one from each of the first pieces. */
    private final Tally sample = new Tally();

    private final BitSet negative = new BitSet();
    /** More rows for the sample, which are parsed only if the last row may hold the sums. */
    private final List<String> forSums = new ArrayList<>();

    private boolean belowTitle;
    private String lastRow = "";

    /** Holds the rows that are being looked at, each with a line feed after it. */
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    Suspects(DelimitedFile file) {
        this.file = file;

        this.width = file.table().names().size();
        char between = file.dialect().delimiter();
        this.delimiter = (byte) between;
        this.quote = (byte) file.dialect().quote();
        for (char c : (" \t\r-=" + between + file.dialect().quote()).toCharArray()) {
            padding[c & 0xff] = true;
        }
        for (byte code = 1; code > 0; code++) {
            plain[code] = Telltales.isAlphanumeric(code) && !padding[code];
        }
        String name = file.table().header().stream()
                .map(text -> text.replaceFirst("^[\\s=-]+", ""))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("#");
        this.starts = new Telltales(
                Stream.concat(
                        Labels.WORDS.stream(),
                        Stream.of(name + between, name + file.dialect().quote(), "\ufeff", "# ", "##", "#" + between)),
                false);
    }

    /** Whether the piece's rows are data, whatever stands below them. */
    boolean areData(Piece piece) {
        long rowsAbove = piece.firstRow();
        bytes = piece.bytes;
        int rows = piece.rows();
        for (int row = 0; row < rows; row++) {
            if (rowsAbove + row >= FIRST_ROWS && !belowTitle) {
                row = nextUnusual(piece, row, Math.min(rows - 1, row + ROWS_A_CALL));
            }
            if (!isDataOnCloserLook(rowsAbove + row + 1, piece.startOf(row), piece.startOf(row + 1) - 1)) {
                return false;
            }
        }
        // Never the last, which may be the file's.
        int apart = Math.max(1, rows / SAMPLED_IN_A_PIECE);
        for (int row = rows - 2; row >= 0 && rowsAbove + row >= FIRST_ROWS; row -= apart) {
            String record = text(piece.startOf(row), piece.startOf(row + 1) - 1);
            if (row == rows - 2 && piece.number() < PIECES_IN_SAMPLE) {
                note(record);
            } else {
                forSums.add(record);
            }
        }
        lastRow = rows == 0 ? lastRow : text(piece.startOf(rows - 1), piece.startOf(rows) - 1);
        return true;
    }

    private int nextUnusual(Piece piece, int from, int last) {
        int row = from;
        while (row < last && startsPlainly(piece.address(), piece.startOf(row), piece.firstEnd(row))) {
            row++;
        }
        return row;
    }

    /** True of nearly every row, and so kept short: the edges of its first cell and the start of its second say nothing. */
    private boolean startsPlainly(long address, int cellStart, int cellEnd) {
        int quoted = UnsafeApi.getByte(address + cellStart) == quote ? 1 : 0;
        int start = cellStart + quoted;
        int end = cellEnd - quoted;
        if (end < 3) {
            return false;
        }
        int head = UnsafeApi.getInt(address + start);
        int tail = UnsafeApi.getInt(address + end - 3);
        long next = address + cellEnd + 1;
        int second = UnsafeApi.getInt(UnsafeApi.getByte(next) == quote ? next + 1 : next);
        return plain[head & 0xff]
                && plain[(tail >>> 16) & 0xff]
                && plain[second & 0xff]
                && !starts.mayShow(head)
                && !ends.mayShow(tail)
                && !starts.mayShow(second)
                && (((head | ' ') & 0xff) != 'n' || !isPlaceholder(start, end));
    }

    private boolean isDataOnCloserLook(long number, int start, int stop) {
        int first = afterPadding(start);
        if (first >= stop) {
            return false;
        } else if (number <= FIRST_ROWS) {
            note(text(start, stop));
        }
        int end = cellEnd(start, first, stop);
        int next = afterPadding(end);
        boolean mayBeHeader = belowTitle;
        belowTitle = next >= stop && width > 1;
        boolean suspect = mayBeHeader || isLabelled(first, end, stop);
        // A label may follow a date, or cells such as "n/a".
        while (!suspect && next < stop && (isPlaceholder(first, end) || isDigit(bytes.get(first)))) {
            if (isDigit(bytes.get(first))) {
                suspect = starts.show(bytes, next, stop);
                break;
            }
            first = next;
            end = cellEnd(start, first, stop);
            next = afterPadding(end);
            suspect = isLabelled(first, end, stop);
        }
        return !suspect || isPlain(parse(text(start, stop)), mayBeHeader);
    }

    private static boolean isDigit(byte code) {
        return code >= '0' && code <= '9';
    }

    private boolean isPlaceholder(int first, int end) {
        return (bytes.get(first) < 0 || (bytes.get(first) | ' ') == 'n') && end - first <= LONGEST_PLACEHOLDER;
    }

    private int afterPadding(int from) {
        int at = from;
        while (true) {
            byte next = bytes.get(at);
            if (padding[next & 0xff]) {
                at++;
            } else if (next < 0 && isWideSpace(bytes.getInt(at) & 0xffffff)) {
                at += 3;
            } else {
                return at;
            }
        }
    }

    /** U+3000, or U+2000 to U+200A, with the first byte lowest. */
    private static boolean isWideSpace(int threeBytes) {
        return threeBytes == 0x8080e3 || ((threeBytes & 0xffff) == 0x80e2 && threeBytes >>> 16 <= 0x8a);
    }

    private int cellEnd(int start, int first, int stop) {
        int before = first - 1;
        while (before >= start && bytes.get(before) != quote && bytes.get(before) != delimiter) {
            before--;
        }
        byte closing = before >= start && bytes.get(before) == quote ? quote : delimiter;
        int end = first;
        while (end < stop && bytes.get(end) != closing && bytes.get(end) != '\n') {
            end++;
        }
        return end;
    }

    private boolean isLabelled(int first, int end, int stop) {
        int last = end;
        while (last > first && (padding[bytes.get(last - 1) & 0xff] || bytes.get(last - 1) == ':')) {
            last--;
        }
        return starts.show(bytes, first, stop) || ends.show(bytes, first, last);
    }

    /** Takes a row into the sample. */
    private void note(String record) {
        Cells row = parse(record);
        sample.add(row);
        for (int column = 0; column < row.size(); column++) {
            if (Look.amount(row.text(column), '.') < 0 || Look.amount(row.text(column), ',') < 0) {
                negative.set(column);
            }
        }
    }

    private String text(int start, int stop) {
        return StandardCharsets.UTF_8.decode(bytes.slice(start, stop - start)).toString();
    }

    private Cells parse(String record) {
        try (CsvParser parser = new CsvParser(file.content(), file.dialect(), record)) {
            return Objects.requireNonNull(parser.next());
        }
    }

    /** Only the sums could tell "North total" from "Total Energies", and they are not taken here. */
    private boolean isPlain(Cells row, boolean mayBeHeader) {
        Labels.Total label = Labels.total(row);
        return (label == Labels.Total.NONE
                        || (label == Labels.Total.PARTIAL && (row.count(Look.TEXT) > 1 || row.count(Look.NUMBER) == 0)))
                && !(mayBeHeader && row.isNames() && IntStream.range(0, width).anyMatch(this::holdsValues))
                && !row.isComment(0)
                && !row.text(0).startsWith("\ufeff")
                && !row.texts().equals(file.table().header());
    }

    private boolean holdsValues(int column) {
        return sample.look(column) == Look.NUMBER || sample.look(column) == Look.DATE;
    }

    /** Judges the file's last row, which has not been noted. */
    boolean endsInData() {
        if (lastRow.isEmpty()) {
            return false;
        }
        Cells row = parse(lastRow);
        return row.filled() > 1
                && !Look.isEmpty(row.text(0))
                && !(Look.of(row.text(0)) == Look.TEXT && holdsValues(0))
                && !new Trailer(sample, width).isSuspect(row, false)
                && !Labels.isBalance(row)
                && !mayHoldTheSums(row);
    }

    /** Under a label that is not known. A figure below the sum of some positive ones is no sum of them all. */
    private boolean mayHoldTheSums(Cells row) {
        if (row.count(Look.TEXT) != 1 || row.count(Look.NUMBER) < 2) {
            return false;
        }
        forSums.forEach(this::note);
        return IntStream.range(0, width)
                .noneMatch(column -> !negative.get(column) && sample.exceeds(column, row.text(column)));
    }
}
