package dev.pintail.diagnostic;

import java.util.List;

/** The characters from {@code start} up to {@code end} of an option's text. */
public record Span(String text, int start, int end) {
    public Span {
        start = Math.max(0, Math.min(start, text.length()));
        end = Math.max(start, Math.min(end, text.length()));
    }

    public String covered() {
        return text.substring(start, end);
    }

    /** The span's first line, and under it a line of carets. */
    public List<String> underlined() {
        int lineStart = text.lastIndexOf('\n', start - 1) + 1;
        int newline = text.indexOf('\n', start);
        int lineEnd = newline < 0 ? text.length() : newline;
        int width = Math.max(1, text.codePointCount(start, Math.min(end, lineEnd)));
        return List.of(
                text.substring(lineStart, lineEnd).replace('\t', ' '),
                " ".repeat(text.codePointCount(lineStart, start)) + "^".repeat(width));
    }
}
