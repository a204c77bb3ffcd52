package dev.pintail.format;

import dev.pintail.diagnostic.DiagnosticException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A quick pass over a large file whose start is clean, for what DuckDB would read without complaint though it is no
 * data: totals, footers, blank rows, another header. It counts the rows on its way. Whatever is odd ends it, and is left
 * to a {@link Survey}.
 */
final class Skim {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int LOWER_CASE = 0x20202020;
    private static final int ANY = -1;

    private final DelimitedFile file;
    private final boolean thorough;
    private final byte delimiter;
    private final byte quote;
    private final ByteBuffer bytes =
            ByteBuffer.allocateDirect(BUFFER_BYTES + 2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();

    /** The starts of a row's first filled cell that call for a closer look, by their first two bytes in lower case. */
    private final int[] alarming = new int[1 << 16];

    private final boolean[] padding = new boolean[256];
    private long rows;
    private long lineBreaksInCells;
    private long blankLines;
    private int carriageReturns = -1;
    private int lastStart = -1;
    private int lastEnd;
    private String lastRow = "";

    Skim(DelimitedFile file, boolean thorough) {
        this.file = file;
        this.thorough = thorough;
        this.delimiter = (byte) file.dialect().delimiter();
        this.quote = (byte) file.dialect().quote();
        for (char c : (" \t\r-=" + file.dialect().delimiter() + file.dialect().quote()).toCharArray()) {
            padding[c] = true;
        }
        String firstName = file.table().header().stream()
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElse("# ");
        Stream.of(firstName + file.dialect().delimiter(), "\ufeff", "tota", "subt", "grand", "gesa", "zwis", "# ", "##")
                .map(start -> start.getBytes(StandardCharsets.UTF_8))
                .forEach(this::watchFor);
    }

    /** Notes the two bytes that follow the first two, or that any may. */
    private void watchFor(byte[] start) {
        int word = ByteBuffer.wrap(Arrays.copyOf(start, Integer.BYTES))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getInt()
                | LOWER_CASE;
        alarming[word & 0xffff] = start.length < Integer.BYTES || alarming[word & 0xffff] != 0 ? ANY : word >>> 16;
    }

    long rows() {
        return rows;
    }

    long dataLines() {
        return rows + lineBreaksInCells;
    }

    long blankLines() {
        return blankLines;
    }

    boolean findsOnlyRows() {
        try (ReadableByteChannel channel = file.content().channel()) {
            long above = file.table().headerEnd();
            for (boolean more = true; more; ) {
                bytes.limit(BUFFER_BYTES);
                while (more && bytes.hasRemaining()) {
                    more = channel.read(bytes) >= 0;
                }
                int end = bytes.position();
                bytes.clear();
                if (!more && end > 0 && bytes.get(end - 1) != '\n') {
                    if (carriageReturns == 1) {
                        bytes.put(end++, (byte) '\r');
                    }
                    bytes.put(end++, (byte) '\n');
                }
                // Stops the search for a line's end without a test in the loop.
                bytes.put(end, (byte) '\n');
                int start = 0;
                for (; above > 0 && start < end; start++) {
                    above -= bytes.get(start) == '\n' ? 1 : 0;
                }
                int done = records(start, end);
                if (done < 0 || (more ? done == 0 : done < end)) {
                    return false;
                }
                bytes.limit(end).position(done).compact();
            }
            return !lastRow.isEmpty() && isPlainLastRow(parse(lastRow));
        } catch (IOException | DiagnosticException e) {
            return false;
        }
    }

    /** Passes the whole records in the buffer, and returns where the rest starts, or -1 at something odd. */
    private int records(int from, int end) throws CharacterCodingException {
        long quotes = ONES * (quote & 0xff);
        int start = from;
        lastStart = -1;
        while (start < end) {
            int at = start;
            long found = 0;
            while (!thorough) {
                long word = bytes.getLong(at);
                long newline = word ^ (ONES * '\n');
                long quoted = word ^ quotes;
                found = (((newline - ONES) & ~newline) | ((quoted - ONES) & ~quoted)) & HIGH_BITS;
                if (found != 0) {
                    break;
                }
                at += Long.BYTES;
            }
            int stop = thorough ? start : at + (Long.numberOfTrailingZeros(found) >>> 3);
            stop = thorough || bytes.get(stop) != '\n' ? cellByCell(start, end) : stop;
            if (stop >= end) {
                break;
            } else if (stop < 0 || !isRow(start, stop)) {
                return -1;
            }
            start = stop + 1;
        }
        if (lastStart >= 0) {
            lastRow = text(lastStart, lastEnd);
        }
        return start;
    }

    /** The line end of a record whose quotes and cells are as they should be, or the buffer's end, or -1. */
    private int cellByCell(int start, int end) throws CharacterCodingException {
        int cells = 1;
        int breaks = 0;
        int high = 0;
        int cellStart = start;
        int at = start;
        for (byte next = bytes.get(at); next != '\n'; next = bytes.get(++at)) {
            high |= next;
            if (next == delimiter) {
                cells++;
                cellStart = at + 1;
            } else if (next == '\r' && bytes.get(at + 1) != '\n') {
                return -1;
            } else if (next == quote && at == cellStart) {
                for (at++; at < end && (bytes.get(at) != quote || bytes.get(++at) == quote); at++) {
                    high |= bytes.get(at);
                    breaks += bytes.get(at) == '\n' ? 1 : 0;
                }
                if (at >= end) {
                    return end;
                } else if (bytes.get(at) != delimiter && bytes.get(at) != '\n' && bytes.get(at) != '\r') {
                    return -1;
                }
                at--;
            } else if (next == quote && bytes.get(cellStart) == ' ') {
                return -1;
            }
        }
        if (at >= end) {
            return end;
        } else if (high < 0 && thorough) {
            text(start, at);
        }
        lineBreaksInCells += breaks;
        return cells == file.table().names().size() || at == start || bytes.get(start) == '\r' ? at : -1;
    }

    private boolean isRow(int start, int stop) throws CharacterCodingException {
        int returns = stop > start && bytes.get(stop - 1) == '\r' ? 1 : 0;
        carriageReturns = carriageReturns < 0 ? returns : carriageReturns;
        if (returns != carriageReturns) {
            return false;
        } else if (stop - returns == start) {
            blankLines++;
            return true;
        }
        int first = start;
        while (padding[bytes.get(first) & 0xff]) {
            first++;
        }
        if (first >= stop || blankLines > 0 || isPaddedTitle(stop - returns)) {
            return false;
        }
        rows++;
        lastStart = start;
        lastEnd = stop;
        int word = bytes.getInt(first) | LOWER_CASE;
        int alarm = alarming[word & 0xffff];
        return (alarm != ANY && alarm != word >>> 16) || isPlain(parse(text(start, stop)));
    }

    /** One cell, and then two or more empty ones up to the row's end. */
    private boolean isPaddedTitle(int end) {
        int empty = 0;
        while (empty < end && bytes.get(end - 1 - empty) == delimiter) {
            empty++;
        }
        return empty > 1 && empty == file.table().names().size() - 1;
    }

    private String text(int start, int stop) throws CharacterCodingException {
        return utf8.decode(bytes.slice(start, stop - start)).toString();
    }

    private Cells parse(String record) {
        try (CsvParser parser = new CsvParser(file.content(), file.dialect(), record)) {
            return Objects.requireNonNull(parser.next());
        }
    }

    private boolean isPlain(Cells row) {
        Labels.Total label = Labels.total(row);
        return (label == Labels.Total.NONE || label == Labels.Total.PARTIAL)
                && !row.isComment(row.size())
                && !row.text(0).startsWith("\ufeff")
                && !row.texts().equals(file.table().header());
    }

    /** A total is known by its sums, which are not taken here; so a last row must have its names and be no remark. */
    private boolean isPlainLastRow(Cells row) {
        int named = file.table().firstText();
        return row.filled() > 1
                && Labels.total(row) == Labels.Total.NONE
                && !Look.isEmpty(row.text(0))
                && (named == 0 || Look.of(row.text(0)) != Look.TEXT)
                && (named < 0 || !Look.isEmpty(row.text(named)))
                && row.size() == file.table().names().size()
                && !Labels.isBalance(row);
    }
}
