package dev.pintail.python;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@code {Column Name}} placeholders of an expression, and tells them from Python's own braces.
 *
 * @param python the expression as plain Python on one logical line, with every character in its old place
 * @param cells the placeholders, by the place of their opening brace
 */
public record Placeholders(String python, NavigableMap<Integer, String> cells) {
    /** How a set or a dict starts, where a column's name would not. */
    private static final Pattern LITERAL = Pattern.compile(
            "(?s)\\s*(?:$|[rRbBfFuU]{0,2}['\"]|[(\\[*]|(?:-?[\\d.]+|None|True|False)\\s*[,:])|.*(?:\\{|\\sfor\\s.*\\sin\\b)");

    private static final Pattern AFTER_IN = Pattern.compile("\\bin\\s*$");

    /** A name in {@code columns} is a placeholder whatever characters it holds. */
    public static Placeholders find(String source, Collection<String> columns) {
        char[] python = source.toCharArray();
        NavigableMap<Integer, String> cells = new TreeMap<>();
        int at = 0;
        while (at < python.length) {
            int end = at + 1;
            char c = python[at];
            if (c == '\'' || c == '"') {
                end = endOfString(source, at);
            } else if (c == '#') {
                end = (source + "\n").indexOf('\n', at);
                Arrays.fill(python, at, end, ' ');
            } else if (c == '\n' || c == '\r' || c == '\ufeff' || (c == '\\' && source.startsWith("\n", end))) {
                python[at] = ' ';
            } else if (c == '{') {
                String name = columnAt(source, at, columns);
                if (name != null) {
                    cells.put(at, name);
                    end = at + name.length() + 2;
                    // In brackets, so that the name cannot run into a keyword beside it.
                    Arrays.fill(python, at, end, '_');
                    python[at] = '(';
                    python[end - 1] = ')';
                }
            }
            at = end;
        }
        return new Placeholders(new String(python), cells);
    }

    private static @Nullable String columnAt(String source, int brace, Collection<String> columns) {
        Optional<String> known = columns.stream()
                .filter(name -> !name.isEmpty()
                        && source.startsWith(name, brace + 1)
                        && source.startsWith("}", brace + 1 + name.length()))
                .max(Comparator.comparingInt(String::length));
        int close = source.indexOf('}', brace);
        if (known.isPresent() || close < 0) {
            return known.orElse(null);
        }
        String inside = source.substring(brace + 1, close);
        boolean setOfOneNumber = inside.matches("\\s*-?[\\d.]+\\s*")
                && AFTER_IN.matcher(source).region(0, brace).find();
        return setOfOneNumber || LITERAL.matcher(inside).lookingAt() ? null : inside;
    }

    /** The place after the string literal whose first quote is at {@code start}. */
    public static int endOfString(String source, int start) {
        String single = source.substring(start, start + 1);
        String quote = source.startsWith(single.repeat(3), start) ? single.repeat(3) : single;
        int at = start + quote.length();
        while (at < source.length() && !source.startsWith(quote, at)) {
            at += source.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(source.length(), at + quote.length());
    }
}
