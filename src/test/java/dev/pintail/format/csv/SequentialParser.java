package dev.pintail.format.csv;

import dev.pintail.format.RawRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules for cutting delimited text, written plainly over the whole text. The tokenizer must agree with it. */
final class SequentialParser {
    private static final Pattern LINE_END = Pattern.compile("\\r\\n|\\r|\\n");

    private final String text;
    private final char delimiter;
    private final char quote;
    private final boolean spaced;
    private int at;

    /** A quote that nothing closes. */
    static final class Unclosed extends RuntimeException {
        final long line;

        Unclosed(long line) {
            this.line = line;
        }
    }

    SequentialParser(String text, CsvDialect dialect) {
        this.text = text.isEmpty() || text.endsWith("\n") || text.endsWith("\r") ? text : text + "\n";
        this.delimiter = dialect.delimiter();
        this.quote = dialect.quote();
        this.spaced = dialect.spaced();
    }

    List<RawRecord> records() {
        List<RawRecord> records = new ArrayList<>();
        long line = 1;
        while (at < text.length()) {
            int start = at;
            List<String> cells = new ArrayList<>();
            boolean empty = endsLine(at) || (text.charAt(at) == 0x1a && endsLine(++start));
            at = empty ? start : at;
            start = at;
            cells.add(cell());
            while (text.charAt(at) == delimiter) {
                at += spaced && text.charAt(at + 1) == ' ' ? 2 : 1;
                cells.add(cell());
            }
            long last = line + breaks(start, at);
            records.add(new RawRecord(line, last, cells, empty ? Collections.singletonList(null) : cells));
            at += text.startsWith("\r\n", at) ? 2 : 1;
            line = last + 1;
        }
        return records;
    }

    private long breaks(int from, int to) {
        Matcher ends = LINE_END.matcher(text).region(from, to);
        return ends.results().count();
    }

    private boolean endsLine(int place) {
        return text.charAt(place) == '\n' || text.charAt(place) == '\r';
    }

    private boolean endsCell(int place) {
        return endsLine(place) || text.charAt(place) == delimiter;
    }

    private int after(String padding, int from) {
        int end = from;
        while (padding.indexOf(text.charAt(end)) >= 0 && text.charAt(end) != delimiter) {
            end++;
        }
        return end;
    }

    private String cell() {
        int open = after(" ", at);
        int end = at;
        while (!endsCell(end)) {
            end++;
        }
        String plain = text.substring(at, end);
        if (text.charAt(open) == quote) {
            int close = text.indexOf(quote, open + 1);
            while (close >= 0 && text.charAt(close + 1) == quote) {
                close = text.indexOf(quote, close + 2);
            }
            if (close >= 0 && endsCell(after(" \t", close + 1))) {
                at = after(" \t", close + 1);
                return text.substring(open + 1, close).replace(quote + "" + quote, String.valueOf(quote));
            } else if (plain.chars().filter(c -> c == quote).count() % 2 == 1
                    || plain.strip().endsWith(String.valueOf(quote))) {
                return mended(open);
            }
        }
        at = end;
        return plain;
    }

    private String mended(int open) {
        for (int close = open + 1; !endsLine(close); close++) {
            if (text.charAt(close) == quote && endsCell(after(" \t", close + 1)) && text.charAt(close - 1) != '\\') {
                String inner = text.substring(open + 1, close);
                if (inner.contains(delimiter + "" + quote)) {
                    break;
                }
                at = after(" \t", close + 1);
                return inner.replace("\\" + quote, String.valueOf(quote));
            }
        }
        throw new Unclosed(1 + breaks(0, open));
    }
}
