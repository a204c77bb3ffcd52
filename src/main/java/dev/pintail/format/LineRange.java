package dev.pintail.format;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;

/** Some lines of a text, counted as {@link CsvParser} counts them, with their line ends as they are. */
final class LineRange {
    private final long after;
    private final long last;
    private long line = 1;
    private char previous;

    LineRange(long after, long last) {
        this.after = after;
        this.last = last;
    }

    void copy(Reader text, Writer copy) throws IOException {
        char[] buffer = new char[1 << 16];
        for (int count = text.read(buffer); count >= 0 && line <= last; count = text.read(buffer)) {
            int from = passTo(after, buffer, 0, count);
            int to = last == Long.MAX_VALUE ? count : passTo(last, buffer, from, count);
            copy.write(buffer, from, to - from);
        }
    }

    /** Returns where the line after this one starts, or else the end. */
    private int passTo(long wanted, char[] text, int from, int end) {
        int at = from;
        for (; at < end && line <= wanted; at++) {
            // Only the next character tells whether a carriage return has ended its line.
            if (previous == '\r' && text[at] != '\n' && ++line > wanted) {
                previous = 0;
                break;
            }
            previous = text[at];
            line += previous == '\n' ? 1 : 0;
        }
        return at;
    }
}
