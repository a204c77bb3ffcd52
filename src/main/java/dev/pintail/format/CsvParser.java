package dev.pintail.format;

import dev.pintail.diagnostic.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts delimited text into records. It takes what people and careless programs write, such as inch marks, quotes that
 * are not doubled and mixed line ends, and notes whether a strict reader would have cut the text alike.
 */
final class CsvParser implements Cells.Cursor {
    static final int LONGEST_RECORD = 16_000_000;
    static final int MOST_COLUMNS = 20_000;
    private static final int MOST_LINES_IN_CELL = 200_000;

    /** DuckDB takes 2 MB, and a character may need three bytes. */
    private static final int LONGEST_REGULAR = 500_000;

    private final Content content;
    private final Dialect dialect;
    private final Reader source;
    private final char[] buffer;
    private final Deque<Line> unread = new ArrayDeque<>();
    private int position;
    private int limit;
    private long lines;
    private int usualSize;
    private String lineEnd = "";
    private boolean regular = true;

    /** The line being cut, and the place in it. */
    private Line line = new Line("", "");

    private int at;

    private record Line(String text, String end) {}

    CsvParser(Content content, Dialect dialect) {
        this(content, dialect, open(content, dialect.encoding()), new char[1 << 16]);
    }

    /** For a part of the content. */
    CsvParser(Content content, Dialect dialect, String text) {
        this(content, dialect, new StringReader(text), new char[text.length() + 1]);
    }

    private CsvParser(Content content, Dialect dialect, Reader source, char[] buffer) {
        this.buffer = buffer;
        this.content = content;
        this.dialect = dialect;
        this.source = source;
    }

    private static Reader open(Content content, Encoding encoding) {
        try {
            return encoding.open(content);
        } catch (IOException e) {
            throw encoding.unreadable(content, e);
        }
    }

    /** Whether all that has been read so far follows RFC 4180, with one kind of line end. */
    boolean isRegular() {
        return regular;
    }

    /** The next line as it stands, whatever its quotes. */
    @Nullable
    String nextLine() {
        Line next = read();
        regular &= next == null || (next.text.indexOf(dialect.quote()) < 0 && endsAsUsual(next));
        return next == null ? null : next.text;
    }

    @Override
    public @Nullable Cells next() {
        Line first = read();
        if (first == null) {
            return null;
        }
        long start = lines;
        line = first;
        at = 0;
        List<String> cells = new ArrayList<>(usualSize);
        // A DOS program may end its file with Ctrl-Z.
        if (first.text.equals("\u001a")) {
            regular = false;
            line = new Line("", first.end);
        }
        do {
            if (cells.size() == MOST_COLUMNS) {
                throw content.failure(
                                "has more than " + Words.count(MOST_COLUMNS, "column") + " on line " + start + ".")
                        .error();
            }
            boolean spaced = dialect.spaced() && !cells.isEmpty() && line.text.startsWith(" ", at);
            at += spaced ? 1 : 0;
            cells.add(cell());
        } while (at++ < line.text.length());
        usualSize = cells.size();
        regular &= endsAsUsual(line) && line.text.length() < LONGEST_REGULAR;
        return new Cells(start, lines, cells, first.text.isEmpty() ? Collections.singletonList(null) : cells);
    }

    private boolean endsAsUsual(Line ended) {
        lineEnd = lineEnd.isEmpty() ? ended.end : lineEnd;
        return ended.end.isEmpty() || ended.end.equals(lineEnd);
    }

    /** Reads a cell, and stops at the delimiter or the line's end. */
    private String cell() {
        String text = line.text;
        int open = afterSpaces(text, at);
        if (open < text.length() && text.charAt(open) == dialect.quote()) {
            regular &= open == at;
            String quoted = quoted(open);
            if (quoted != null) {
                return quoted;
            }
            regular = false;
            return mended(open);
        }
        int start = at;
        at = nextDelimiter(text, at);
        return text.substring(start, at);
    }

    private int nextDelimiter(String text, int from) {
        int found = text.indexOf(dialect.delimiter(), from);
        return found < 0 ? text.length() : found;
    }

    private int afterSpaces(String text, int from) {
        int after = from;
        while (after < text.length() && text.charAt(after) == ' ' && dialect.delimiter() != ' ') {
            after++;
        }
        return after;
    }

    private boolean endsCell(String text, int from) {
        int after = afterSpaces(text, from);
        return after == text.length() || text.charAt(after) == dialect.delimiter();
    }

    /** A well-formed quoted cell; or null, with nothing consumed. */
    private @Nullable String quoted(int open) {
        StringBuilder cell = new StringBuilder();
        List<Line> further = new ArrayList<>(0);
        Line current = line;
        int from = open + 1;
        while (current != null && cell.length() <= LONGEST_RECORD && further.size() < MOST_LINES_IN_CELL) {
            String text = current.text;
            int quote = text.indexOf(dialect.quote(), from);
            if (quote < 0) {
                cell.append(text, from, text.length()).append(current.end);
                current = read();
                Optional.ofNullable(current).ifPresent(further::add);
                from = 0;
            } else if (quote + 1 < text.length() && text.charAt(quote + 1) == dialect.quote()) {
                cell.append(text, from, quote + 1);
                from = quote + 2;
            } else if (endsCell(text, quote + 1)) {
                line = current;
                at = afterSpaces(text, quote + 1);
                regular &= at == quote + 1 && cell.length() < LONGEST_REGULAR;
                return cell.append(text, from, quote).toString();
            } else {
                break;
            }
        }
        for (int i = further.size() - 1; i >= 0; i--) {
            unread.push(further.get(i));
            lines--;
        }
        return null;
    }

    /** A cell on one line whose quotes are part of its text: {@code "Best" shoes}, {@code "a "b" c"}, {@code "a \"b\""}. */
    private String mended(int open) {
        String text = line.text;
        String quote = String.valueOf(dialect.quote());
        String plain = text.substring(at, nextDelimiter(text, at));
        if (plain.chars().filter(c -> c == dialect.quote()).count() % 2 == 0
                && !plain.strip().endsWith(quote)) {
            at += plain.length();
            return plain;
        }
        for (int close = text.indexOf(quote, open + 1); close >= 0; close = text.indexOf(quote, close + 1)) {
            if (endsCell(text, close + 1) && text.charAt(close - 1) != '\\') {
                String inner = text.substring(open + 1, close);
                if (inner.contains(dialect.delimiter() + quote)) {
                    break;
                }
                at = afterSpaces(text, close + 1);
                return inner.replace("\\" + quote, quote);
            }
        }
        throw content.failure("has a quote on line " + lines + " that is not closed.")
                .withHint("Mend it, or set 'quote' to a character that the file does not use.")
                .error();
    }

    private @Nullable Line read() {
        Line next = unread.isEmpty() ? fetch() : unread.pop();
        lines += next == null ? 0 : 1;
        return next;
    }

    private @Nullable Line fetch() {
        StringBuilder begun = null;
        while (fill()) {
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            if (position < limit) {
                String text = begun == null
                        ? new String(buffer, start, position - start)
                        : begun.append(buffer, start, position - start).toString();
                if (buffer[position++] == '\n') {
                    return new Line(text, "\n");
                }
                boolean both = fill() && buffer[position] == '\n';
                position += both ? 1 : 0;
                return new Line(text, both ? "\r\n" : "\r");
            }
            begun = (begun == null ? new StringBuilder() : begun).append(buffer, start, position - start);
            if (begun.length() > LONGEST_RECORD) {
                throw content.failure("has more than " + Words.count(LONGEST_RECORD, "character") + " on line "
                                + (lines + 1) + ".")
                        .error();
            }
        }
        return begun == null ? null : new Line(begun.toString(), "");
    }

    private boolean fill() {
        try {
            if (position == limit) {
                position = 0;
                limit = Math.max(0, source.read(buffer));
            }
            return limit > 0;
        } catch (IOException e) {
            throw dialect.encoding().unreadable(content, e);
        }
    }

    @Override
    public void close() {
        try {
            source.close();
        } catch (IOException e) {
            throw content.unreadable(e);
        }
    }
}
