package dev.pintail.format.csv;

import dev.pintail.format.memory.Memory;
import java.nio.charset.CharacterCodingException;

/**
 * Splits a chunk into records and cells. It jumps from mark to mark through well-formed records, and passes the others to
 * the {@link LenientParser}.
 */
final class CsvTokenizer {
    static final int LF = 1;
    static final int CRLF = 2;
    static final int CR = 4;

    private static final int RECORDS_A_CALL = 512;
    private static final int ODD = -1;

    /** Where quotes are common, trying each record as a bare one first would only cost time. */
    private static final int BARE_TO_RESUME = 8;

    private static final byte END_OF_FILE = 0x1a;

    private final CsvChunk chunk;
    final CsvDialect dialect;
    private final boolean byMarks;
    private final DelimiterScanner scanner;
    private final LenientParser lenient;
    private final byte delimiter;
    private final byte quote;

    private int[] marks = {};
    private int width;
    private int lines;
    private int lineEnds;
    private int bareInARow = BARE_TO_RESUME;
    private int end;
    /** The first mark of the latest record that was not strictly formed. */
    private int oddRecord;

    CsvTokenizer(CsvChunk chunk, CsvDialect dialect) {
        this.chunk = chunk;
        this.dialect = dialect;
        this.byMarks = DelimiterScanner.canFind(dialect) && !dialect.spaced();
        this.scanner =
                byMarks ? new DelimiterScanner(dialect.delimiter(), dialect.quote()) : new DelimiterScanner('\n', '"');
        this.lenient = new LenientParser(chunk, dialect);
        this.delimiter = (byte) dialect.delimiter();
        this.quote = (byte) dialect.quote();
    }

    /** The number of lines in the complete records. */
    int lines() {
        return lines;
    }

    /** A bit for each kind of line end that has ended a record. */
    int lineEnds() {
        return lineEnds;
    }

    /** Whether the records follow RFC 4180. */
    boolean isStrict() {
        return lenient.isStrict();
    }

    /** The lines of a last record whose quotes are still open. */
    byte[] unfinished() {
        return chunk.copy(end, chunk.length);
    }

    /**
     * @param usualSize the number of cells that a bare record has
     * @param uncut so many lines are each one cell, whatever their quotes
     */
    void tokenize(int usualSize, long uncut) throws CharacterCodingException, LenientParser.Malformed {
        marks = scanner.find(chunk.address(), chunk.length, usualSize);
        chunk.clearRecords(marks, quote, usualSize);
        lenient.reset();
        width = usualSize;
        lines = 0;
        lineEnds = 0;
        end = 0;
        oddRecord = 0;
        int mark = 1;
        while (end < chunk.length) {
            // An odd record is tried only once, since the attempt has overwritten some of its marks.
            int next = byMarks && lines >= uncut && mark != oddRecord ? takeRecords(mark) : mark;
            if (next == mark) {
                int after = lenient.parse(end, lines, lines < uncut);
                if (after == LenientParser.UNFINISHED) {
                    return;
                }
                lines += lenient.lineBreaks() + 1;
                lineEnds |= lenient.lineEnd();
                while (marks[next] < after) {
                    next++;
                }
            }
            mark = next;
            end = marks[mark - 1] + 1;
        }
    }

    /** Returns the mark after the last record that it has taken. */
    private int takeRecords(int from) {
        int first = from;
        while (first < scanner.count()) {
            int next = bareInARow < BARE_TO_RESUME ? first : takeBare(first);
            if (next == first && (next = takeMarked(first)) == ODD) {
                oddRecord = first;
                break;
            }
            first = next;
        }
        return first;
    }

    /**
     * Takes records whose marks are just their delimiters and their end, which is that of the first. Short calls are
     * compiled sooner than one long loop.
     */
    private int takeBare(int from) {
        int[] places = marks;
        int delimiters = width - 1;
        int count = scanner.count();
        int afterFirst = from + delimiters < count ? afterBare(from) : ODD;
        if (afterFirst == ODD) {
            return from;
        }
        long text = chunk.address();
        int stride = afterFirst - from;
        byte ending = at(places[from + delimiters]);
        boolean beforeFeed = stride > width;
        chunk.reserveRecords(RECORDS_A_CALL);
        int[] firsts = chunk.firstMarks;
        int rows = chunk.rows();
        int first = from;
        int taken = 0;
        for (; taken < RECORDS_A_CALL && first + stride <= count; taken++, first += stride) {
            int last = places[first + delimiters];
            if (others(text, places, first, delimiters) != 0
                    || Memory.getByte(text + last) != ending
                    || (ending == '\r' && (Memory.getByte(text + last + 1) == '\n') != beforeFeed)
                    || last - places[first - 1] >= LenientParser.LONGEST_STRICT) {
                break;
            }
            firsts[rows + taken] = first;
        }
        chunk.addBareRecords(taken, lines);
        lines += taken;
        return first;
    }

    private int afterBare(int first) {
        return others(chunk.address(), marks, first, width - 1) == 0 ? afterLineEnd(first + width - 1) : ODD;
    }

    /** Returns 0 if all of these marks are delimiters. */
    private int others(long text, int[] places, int first, int count) {
        int others = 0;
        for (int mark = first; mark < first + count; mark++) {
            others |= Memory.getByte(text + places[mark]) ^ delimiter;
        }
        return others;
    }

    private byte at(int place) {
        return Memory.getByte(chunk.address() + place);
    }

    private int afterLineEnd(int mark) {
        byte found = at(marks[mark]);
        if (found == '\n') {
            lineEnds |= LF;
            return mark + 1;
        } else if (found != '\r') {
            return ODD;
        } else if (at(marks[mark] + 1) == '\n') {
            lineEnds |= CRLF;
            return mark + 2;
        }
        lineEnds |= CR;
        return mark + 1;
    }

    /** Tokenizes a record that may have quotes. Its marks are overwritten with its cells' ends, which are never more. */
    private int takeMarked(int first) {
        int count = scanner.count();
        int start = marks[first - 1] + 1;
        int cellStart = start;
        int cell = first;
        int breaks = 0;
        boolean asWritten = true;
        boolean doubled = false;
        for (int mark = first; mark < count; mark++) {
            int place = marks[mark];
            byte found = at(place);
            if (found == delimiter) {
                marks[cell++] = place;
                cellStart = place + 1;
            } else if (found == quote && place == cellStart) {
                boolean needed = false;
                for (mark++; mark < count; mark++) {
                    found = at(marks[mark]);
                    if (found != quote) {
                        needed |= found == delimiter;
                        breaks += found == '\n' || (found == '\r' && at(marks[mark] + 1) != '\n') ? 1 : 0;
                    } else if (at(marks[mark] + 1) == quote) {
                        doubled = true;
                        mark++;
                    } else {
                        break;
                    }
                }
                asWritten &= needed;
                byte following = mark < count ? at(marks[mark] + 1) : quote;
                if (following != delimiter && following != '\n' && following != '\r') {
                    return ODD;
                }
            } else if (found == '\n' || found == '\r') {
                int size = cell - first + 1;
                if (size > LenientParser.MOST_COLUMNS
                        || breaks >= LenientParser.MOST_LINES_IN_CELL
                        || place - start >= LenientParser.LONGEST_STRICT) {
                    return ODD;
                }
                int next = afterLineEnd(mark);
                marks[cell] = place;
                bareInARow = mark == cell ? bareInARow + 1 : 0;
                if (doubled) {
                    chunk.addEscapedRecord(first, size, lines, breaks);
                } else if (size == width && size > 1 && breaks == 0) {
                    chunk.addRegularRecord(first, lines, asWritten);
                } else {
                    chunk.addMarkedRecord(first, size, lines, breaks);
                }
                lines += breaks + 1;
                return next;
            } else if ((found == quote && at(cellStart) == ' ') || (found == END_OF_FILE && place == start)) {
                return ODD;
            } else {
                asWritten = false;
            }
        }
        return ODD;
    }
}
