package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.memory.Memory;
import java.nio.charset.StandardCharsets;

/**
 * Parses one record of a chunk byte by byte. It takes what people and careless programs write, such as inch marks, quotes
 * that are not doubled and spaces around quotes.
 */
final class LenientParser {
    static final int UNFINISHED = -1;
    static final int LONGEST_RECORD = 16_000_000;
    static final int MOST_COLUMNS = 20_000;
    static final int MOST_LINES_IN_CELL = 200_000;
    /** The longest record in bytes for an exported script, where DuckDB's reader takes at most 2 MB. */
    static final int LONGEST_STRICT = 1_500_000;

    private static final int NOT_WELL_FORMED = -2;

    private final CsvChunk chunk;
    private final boolean spaced;
    private final byte[] delimiter;
    private final byte[] quote;
    /** With a character for each byte. */
    private final String quoteText;

    private final String delimiterText;

    private boolean strict;
    private int line;
    private int lineBreaks;
    private int lineEnd;

    /** A malformed record. Its line number is known only once the earlier chunks have been tokenized. */
    static final class Malformed extends Exception {
        private final int linesAbove;
        private final String before;
        private final String after;
        private final boolean aboutQuotes;

        private Malformed(String before, int linesAbove, String after, boolean aboutQuotes) {
            super(null, null, false, false);
            this.linesAbove = linesAbove;
            this.before = before;
            this.after = after;
            this.aboutQuotes = aboutQuotes;
        }

        DiagnosticException in(FileContent content, long firstLine) {
            return content.failure(before + " on line " + (firstLine + linesAbove) + after + ".")
                    .withHint(aboutQuotes ? "Mend it, or set 'quote' to a character that the file does not use." : null)
                    .error();
        }
    }

    LenientParser(CsvChunk chunk, CsvDialect dialect) {
        this.chunk = chunk;
        this.spaced = dialect.spaced();
        this.delimiter = String.valueOf(dialect.delimiter()).getBytes(StandardCharsets.UTF_8);
        this.quote = String.valueOf(dialect.quote()).getBytes(StandardCharsets.UTF_8);
        this.delimiterText = new String(delimiter, StandardCharsets.ISO_8859_1);
        this.quoteText = new String(quote, StandardCharsets.ISO_8859_1);
    }

    void reset() {
        strict = !spaced;
    }

    /** Whether all records since the reset follow RFC 4180. */
    boolean isStrict() {
        return strict;
    }

    /** The number of line breaks inside the latest record's cells. */
    int lineBreaks() {
        return lineBreaks;
    }

    /** How the latest record ends, as one of {@link CsvTokenizer}'s bits. */
    int lineEnd() {
        return lineEnd;
    }

    /**
     * Adds a record to the chunk, and returns where the next one starts, or {@link #UNFINISHED}.
     *
     * @param uncut whether the line is one cell, as it stands
     */
    int parse(int start, int linesAbove, boolean uncut) throws Malformed {
        line = linesAbove;
        lineBreaks = 0;
        int at = endOfLine(start);
        int size = 1;
        if (isLongerThanAllowed(start, at)) {
            throw new Malformed("has more than " + Wording.count(LONGEST_RECORD, "character"), line, "", false);
        } else if (uncut) {
            chunk.addSpan(CsvChunk.span(start, at));
            strict &= !text(start, at).contains(quoteText);
        } else if (at == start + 1 && at(start) == 0x1a) {
            // A DOS program may end its file with Ctrl-Z.
            chunk.addSpan(CsvChunk.span(start, start));
            strict = false;
        } else {
            for (at = cell(start); at != UNFINISHED && has(delimiter, at); size++) {
                if (size == MOST_COLUMNS) {
                    throw new Malformed("has more than " + Wording.count(MOST_COLUMNS, "column"), line, "", false);
                }
                at += delimiter.length;
                at = cell(spaced && at(at) == ' ' ? at + 1 : at);
            }
            if (at == UNFINISHED) {
                return UNFINISHED;
            }
        }
        chunk.addRecordOfSpans(size, line, lineBreaks);
        strict &= at - start < LONGEST_STRICT;
        boolean both = at(at) == '\r' && at + 1 < chunk.length && at(at + 1) == '\n';
        int single = at(at) == '\n' ? CsvTokenizer.LF : CsvTokenizer.CR;
        lineEnd = both ? CsvTokenizer.CRLF : single;
        return at + (both ? 2 : 1);
    }

    private byte at(int place) {
        return Memory.getByte(chunk.address() + place);
    }

    private boolean has(byte[] character, int place) {
        for (int i = 0; i < character.length; i++) {
            if (at(place + i) != character[i]) {
                return false;
            }
        }
        return true;
    }

    private boolean endsLine(int place) {
        return at(place) == '\n' || at(place) == '\r';
    }

    private int endOfLine(int from) {
        int end = from;
        while (!endsLine(end)) {
            end++;
        }
        return end;
    }

    private boolean isLongerThanAllowed(int from, int to) {
        int characters = to - from;
        for (int place = from; place < to && characters > LONGEST_RECORD; place++) {
            characters -= (at(place) & 0xc0) == 0x80 ? 1 : 0;
        }
        return characters > LONGEST_RECORD;
    }

    private boolean endsCell(int place) {
        return endsLine(place) || has(delimiter, place);
    }

    private int endOfPlainCell(int from) {
        int end = from;
        while (!endsCell(end)) {
            end++;
        }
        return end;
    }

    /** Banks put a tab after an amount's closing quote, to keep Excel from reading it. */
    private int afterPadding(int from, boolean tabsToo) {
        int after = from;
        while ((at(after) == ' ' || (tabsToo && at(after) == '\t')) && !has(delimiter, after)) {
            after++;
        }
        return after;
    }

    /** Adds a cell's span, and returns the place of the delimiter or the line end after it. */
    private int cell(int start) throws Malformed {
        int open = afterPadding(start, false);
        if (!has(quote, open)) {
            return plain(start);
        }
        int end = quoted(open + quote.length);
        strict &= open == start && end != NOT_WELL_FORMED;
        return end == NOT_WELL_FORMED ? mended(start, open + quote.length) : end;
    }

    private int plain(int start) {
        int end = endOfPlainCell(start);
        chunk.addSpan(CsvChunk.span(start, end));
        return end;
    }

    private int quoted(int from) {
        boolean doubled = false;
        int breaks = 0;
        for (int place = from; place < chunk.length && breaks < MOST_LINES_IN_CELL; place++) {
            if (!has(quote, place)) {
                breaks += at(place) == '\n' || (at(place) == '\r' && at(place + 1) != '\n') ? 1 : 0;
            } else if (has(quote, place + quote.length)) {
                doubled = true;
                place += 2 * quote.length - 1;
            } else {
                int end = afterPadding(place + quote.length, true);
                if (!endsCell(end) || isLongerThanAllowed(from, place)) {
                    return NOT_WELL_FORMED;
                }
                strict &= end == place + quote.length;
                lineBreaks += breaks;
                chunk.addSpan(doubled ? unescaped(from, place, quoteText) : CsvChunk.span(from, place));
                return end;
            }
        }
        return chunk.endsFile || breaks >= MOST_LINES_IN_CELL || isLongerThanAllowed(from, chunk.length)
                ? NOT_WELL_FORMED
                : UNFINISHED;
    }

    /** A cell on one line whose quotes are part of its text: {@code "Best" shoes}, {@code "a "b" c"}, {@code "a \"b\""}. */
    private int mended(int start, int from) throws Malformed {
        String plain = text(start, endOfPlainCell(start));
        int quotes = (plain.length() - plain.replace(quoteText, "").length()) / quote.length;
        if (quotes % 2 == 0 && !plain.strip().endsWith(quoteText)) {
            return plain(start);
        }
        for (int close = from; !endsLine(close); close++) {
            int end = has(quote, close) ? afterPadding(close + quote.length, true) : close;
            if (end > close && endsCell(end) && at(close - 1) != '\\') {
                if (text(from, close).contains(delimiterText + quoteText)) {
                    break;
                }
                chunk.addSpan(unescaped(from, close, "\\"));
                return end;
            }
        }
        throw new Malformed("has a quote", line + lineBreaks, " that is not closed", true);
    }

    private long unescaped(int from, int to, String escape) {
        return chunk.store(text(from, to).replace(escape + quoteText, quoteText).getBytes(StandardCharsets.ISO_8859_1));
    }

    private String text(int from, int to) {
        return new String(chunk.copy(from, to), StandardCharsets.ISO_8859_1);
    }
}
