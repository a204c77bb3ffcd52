package dev.pintail.format;

import dev.pintail.diagnostic.DiagnosticException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/**
 * A quick pass over a large file whose start is clean, for what DuckDB would read without complaint though it is no
 * data: totals, footers, blank rows, another header. It counts the rows on its way. Whatever is odd ends it, and is left
 * to a {@link Survey}.
 */
final class Skim {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final DelimitedFile file;
    private final boolean thorough;
    private final byte delimiter;
    private final byte quote;
    private final ByteBuffer bytes =
            ByteBuffer.allocateDirect(BUFFER_BYTES + 2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
    private final Suspects suspects;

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
        this.suspects = new Suspects(file, bytes);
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
            return !lastRow.isEmpty() && suspects.endsData(lastRow);
        } catch (IOException | DiagnosticException e) {
            return false;
        }
    }

    /** The place of the next byte that is one of two, eight bytes at a time. There must be one. */
    static int find(ByteBuffer bytes, int from, byte one, byte other) {
        long ones = ONES * (one & 0xff);
        long others = ONES * (other & 0xff);
        for (int at = from; ; at += Long.BYTES) {
            long word = bytes.getLong(at);
            long first = word ^ ones;
            long second = word ^ others;
            long found = (((first - ONES) & ~first) | ((second - ONES) & ~second)) & HIGH_BITS;
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    /** Passes the whole records in the buffer, and returns where the rest starts, or -1 at something odd. */
    private int records(int from, int end) throws CharacterCodingException {
        int start = from;
        lastStart = -1;
        int sampledStart = -1;
        int sampledEnd = 0;
        while (start < end) {
            int stop = thorough ? start : find(bytes, start, (byte) '\n', quote);
            stop = thorough || bytes.get(stop) != '\n' ? cellByCell(start, end) : stop;
            if (stop >= end) {
                break;
            }
            if (lastEnd == start - 1) {
                sampledStart = lastStart;
                sampledEnd = lastEnd;
            }
            if (stop < 0 || !isRow(start, stop)) {
                return -1;
            }
            start = stop + 1;
        }
        if (sampledStart >= 0 && sampledStart != lastStart) {
            suspects.note(sampledStart, sampledEnd);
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

    private boolean isRow(int start, int stop) {
        int returns = stop > start && bytes.get(stop - 1) == '\r' ? 1 : 0;
        carriageReturns = carriageReturns < 0 ? returns : carriageReturns;
        if (returns != carriageReturns) {
            return false;
        } else if (stop - returns == start) {
            blankLines++;
            return true;
        }
        lastStart = start;
        lastEnd = stop;
        return blankLines == 0 && suspects.isData(++rows, start, stop);
    }

    private String text(int start, int stop) throws CharacterCodingException {
        return utf8.decode(bytes.slice(start, stop - start)).toString();
    }
}
