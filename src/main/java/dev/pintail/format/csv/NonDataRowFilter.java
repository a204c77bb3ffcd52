package dev.pintail.format.csv;

import dev.pintail.format.RawRecord;
import dev.pintail.format.layout.TableSection;
import dev.pintail.format.layout.TotalLabels;
import dev.pintail.format.memory.Memory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A byte-level prefilter for records that may not be data: blank lines, titles, comments, totals, repeated headers and rows
 * of another length. False positives are harmless.
 */
public final class NonDataRowFilter {
    private static final KeywordMatcher STARTS = new KeywordMatcher(TotalLabels.WORDS.stream(), false);
    private static final KeywordMatcher ENDS = new KeywordMatcher(TotalLabels.endings(), true);
    private static final boolean[] ALPHANUMERIC = new boolean[256];
    /** Also the first bytes of other scripts' letters, but for the blocks that hold spaces. */
    private static final boolean[] STARTS_WORD = new boolean[256];

    private static final int LONGEST_PLACEHOLDER = 4;
    private static final int ROWS_A_CALL = 512;

    static {
        for (byte code = 1; code > 0; code++) {
            ALPHANUMERIC[code] = KeywordMatcher.isAlphanumeric(code);
        }
        for (int code = 0; code < STARTS_WORD.length; code++) {
            STARTS_WORD[code] = ALPHANUMERIC[code] || (code >= 0xc3 && (code < 0xe1 || code > 0xe3));
        }
    }

    private final TableSection section;
    private final char delimiter;
    private final int width;
    private final int fewestCells;
    /** The second cell of each of the header's rows. The first may start with a byte order mark where it is repeated. */
    private final List<byte[]> secondNames = new ArrayList<>();

    /** A bit for each of their lengths, and for each of their first bytes, modulo 64. */
    private long nameLengths;

    private long nameStarts;

    /** Indexed by a cell's first two bytes: bit 0 if they are known to start plain data in column 1, bit 1 in column 2. */
    private final byte[] plainStarts;

    /** The columns that have no name, and so are shown only if some row has something in them. */
    private int[] unused;

    NonDataRowFilter(TableSection section, char delimiter) {
        this.delimiter = delimiter;
        this.section = section;
        this.width = section.width();
        this.fewestCells = Math.min(width, section.lengths.usualSize());
        for (RawRecord row : section.header == null ? List.<RawRecord>of() : section.header.rows()) {
            byte[] name = row.text(1).getBytes(StandardCharsets.UTF_8);
            secondNames.add(name);
            nameLengths |= 1L << name.length;
            nameStarts |= name.length == 0 ? 0 : 1L << name[0];
        }
        this.unused = section.start.unnamed;
        this.plainStarts = section.start.plainStarts();
    }

    boolean isFor(TableSection other) {
        return other == section;
    }

    /** The index of the first suspect record in the range, or the range's end. */
    int next(CsvChunk chunk, int from, int to) {
        if (unused.length > 0) {
            unused = IntStream.of(unused)
                    .filter(column -> !section.statistics.isUsed(column))
                    .toArray();
        }
        int row = from;
        // In short calls, which the compiler optimises much sooner than one long loop.
        for (int end = from; row == end && row < to; ) {
            end = Math.min(to, row + ROWS_A_CALL);
            row = nextInBatch(chunk, row, end);
        }
        return row;
    }

    private int nextInBatch(CsvChunk chunk, int from, int to) {
        int row = from;
        while (row < to) {
            if (width > 1 && unused.length == 0) {
                row = afterPlainStarts(chunk, row, Math.min(to, chunk.nextMarked(row)));
            }
            if (row == to || !isData(chunk, row)) {
                break;
            }
            row++;
        }
        return row;
    }

    /** Skips regular rows whose first bytes are cached as plain, which most are. */
    private int afterPlainStarts(CsvChunk chunk, int from, int to) {
        long text = chunk.address();
        int[] marks = chunk.marks;
        int[] firsts = chunk.firstMarks;
        byte[] starts = plainStarts;
        int row = from;
        for (; row < to; row++) {
            int mark = firsts[row];
            int start = marks[mark - 1] + 1;
            int second = marks[mark] + 1;
            int quotes = chunk.quotesAt(start);
            int end = second - 1 - quotes;
            int head = Memory.getShort(text + start + quotes) & 0xffff;
            int next = Memory.getShort(text + second + chunk.quotesAt(second)) & 0xffff;
            if ((starts[head] & (starts[next] >> 1) & 1) == 0 || end < 3 || !endsPlainly(text + end)) {
                if (!startsPlainly(chunk, row) || isName(text, chunk.text(row, 1))) {
                    break;
                }
                learn(head, next);
            }
        }
        return row;
    }

    /** Caches the first two bytes of a row's first and second cells, if no label can start that way. */
    private void learn(int head, int next) {
        plainStarts[head] |= (byte) (startsNoLabel(head) && ((head | ' ') & 0xff) != 'n' ? 1 : 0);
        plainStarts[next] |= (byte) (startsNoLabel(next) && ((nameStarts >>> next) & 1) == 0 ? 2 : 0);
    }

    private static boolean startsNoLabel(int twoBytes) {
        return (twoBytes & 0xff) != ' ' && !STARTS.mayShow(twoBytes);
    }

    private static boolean endsPlainly(long end) {
        int tail = Memory.getInt(end - 3);
        return ALPHANUMERIC[(tail >>> 16) & 0xff] && !ENDS.mayShow(tail);
    }

    private boolean isData(CsvChunk chunk, int row) {
        if (chunk.size(row) != width && !hasUsualLength(chunk, row)) {
            return false;
        } else if (width == 1) {
            return CsvChunk.length(chunk.text(row, 0)) > 0;
        } else if (chunk.lastLine(row) > chunk.line(row) && mayBeSeveralRows(chunk, row)) {
            return false;
        }
        for (int column : unused) {
            if (CsvChunk.length(chunk.text(row, column)) > 0) {
                return false;
            }
        }
        long second = chunk.text(row, 1);
        return !isName(chunk.address(), second) && (startsPlainly(chunk, row) || isDataOnCloserLook(chunk, row));
    }

    /** Whether its cells hold as many delimiters as its further lines would have as rows. */
    private boolean mayBeSeveralRows(CsvChunk chunk, int row) {
        long delimiters = chunk.size(row) - 1L;
        for (int cell = 0; cell < chunk.size(row); cell++) {
            long span = chunk.text(row, cell);
            for (int at = 0; at < CsvChunk.length(span); at++) {
                delimiters += Memory.getByte(chunk.address() + CsvChunk.start(span) + at) == delimiter ? 1 : 0;
            }
        }
        return delimiter > Byte.MAX_VALUE || delimiters == (width - 1) * (chunk.lastLine(row) - chunk.line(row) + 1);
    }

    private boolean hasUsualLength(CsvChunk chunk, int row) {
        for (int cell = width; cell < chunk.size(row); cell++) {
            if (CsvChunk.length(chunk.text(row, cell)) > 0) {
                return false;
            }
        }
        return width > 1 && chunk.size(row) >= Math.max(2, fewestCells);
    }

    private boolean isName(long text, long span) {
        if (((nameStarts >>> Memory.getByte(text + CsvChunk.start(span))) & (nameLengths >>> CsvChunk.length(span)) & 1)
                == 0) {
            return false;
        }
        for (byte[] name : secondNames) {
            int same = 0;
            while (same < name.length
                    && same < CsvChunk.length(span)
                    && name[same] == Memory.getByte(text + CsvChunk.start(span) + same)) {
                same++;
            }
            if (same == name.length && same == CsvChunk.length(span) && same > 0) {
                return true;
            }
        }
        return false;
    }

    /** The fast test that nearly every row passes: neither of its first two cells can be a label. */
    private static boolean startsPlainly(CsvChunk chunk, int row) {
        long first = chunk.text(row, 0);
        int end = CsvChunk.start(first) + CsvChunk.length(first);
        return end >= 3
                && startsWithWord(chunk, first, LONGEST_PLACEHOLDER)
                && endsPlainly(chunk.address() + end)
                && startsWithWord(chunk, chunk.text(row, 1), 0);
    }

    /** Whether the cell starts, after at most one space, with a word that is no label and no placeholder of that length. */
    private static boolean startsWithWord(CsvChunk chunk, long span, int placeholder) {
        int to = CsvChunk.start(span) + CsvChunk.length(span);
        int from = CsvChunk.start(span) + (Memory.getByte(chunk.address() + CsvChunk.start(span)) == ' ' ? 1 : 0);
        int head = Memory.getInt(chunk.address() + from);
        return from < to
                && STARTS_WORD[head & 0xff]
                && !(STARTS.mayShow(head) && STARTS.show(chunk.bytes, from, to))
                && (((head | ' ') & 0xff) != 'n' || to - from > placeholder);
    }

    /** A label stands in the first cell that says something, or in the next after a date. */
    private boolean isDataOnCloserLook(CsvChunk chunk, int row) {
        int filled = 0;
        int labelsLeft = Integer.MAX_VALUE;
        for (int cell = 0; cell < chunk.size(row) && (filled < 2 || labelsLeft > 0); cell++, labelsLeft--) {
            long span = chunk.text(row, cell);
            int from = CsvChunk.start(span);
            int to = from + CsvChunk.length(span);
            if (from < to && cell == 0 && isCommentSign(chunk, from, to, row)) {
                return false;
            }
            while (from < to && isPadding(chunk.bytes.get(from))) {
                from++;
            }
            while (from < to && (isPadding(chunk.bytes.get(to - 1)) || chunk.bytes.get(to - 1) == ':')) {
                to--;
            }
            if (from < to && labelsLeft > 0 && mayBeLabel(chunk, from, to)) {
                return false;
            } else if (hasContent(chunk, from, to)) {
                filled++;
                boolean placeholder = to - from <= LONGEST_PLACEHOLDER && (chunk.bytes.get(from) | ' ') == 'n';
                labelsLeft = placeholder ? labelsLeft : Math.min(labelsLeft, 2);
            }
        }
        return filled > 1 && !repeatsHeaderWithGap(chunk, row);
    }

    /** Whether the row repeats a header whose second cell is empty, which the usual test on that cell misses. */
    private boolean repeatsHeaderWithGap(CsvChunk chunk, int row) {
        return (nameLengths & 1) != 0
                && CsvChunk.length(chunk.text(row, 1)) == 0
                && section.repeatsHeader(chunk.cells(row));
    }

    private boolean isCommentSign(CsvChunk chunk, int from, int to, int row) {
        return chunk.bytes.get(from) == '#' && (chunk.size(row) != width || to - from == 1);
    }

    private static boolean isPadding(byte code) {
        return code >= 0 && code <= ' ';
    }

    private static boolean mayBeLabel(CsvChunk chunk, int from, int to) {
        return STARTS.show(chunk.bytes, from, to)
                || ENDS.show(chunk.bytes, from, to)
                || isWideSpace(chunk, from)
                || (to - from >= 3 && isWideSpace(chunk, to - 3));
    }

    /** Whether the character here is in a Unicode block that holds non-ASCII spaces. */
    private static boolean isWideSpace(CsvChunk chunk, int place) {
        int start = chunk.bytes.getShort(place) & 0xffff;
        return start == 0x80e3 || start == 0x80e2 || start == 0x81e2 || start == 0x9ae1;
    }

    /** Whether the bytes hold a letter or digit, and so are neither blank nor a ruled line. */
    private static boolean hasContent(CsvChunk chunk, int from, int to) {
        for (int place = from; place < to; place++) {
            int code = chunk.bytes.get(place) & 0xff;
            if ((ALPHANUMERIC[code] && chunk.bytes.get(from) != '`') || (code >= 0xc3 && !isWideSpace(chunk, place))) {
                return true;
            }
        }
        return false;
    }
}
