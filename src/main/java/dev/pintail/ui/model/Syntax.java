package dev.pintail.ui.model;

import dev.pintail.python.Placeholders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts source text into the pieces that an editor colours. */
public final class Syntax {
    private static final Pattern PYTHON = Pattern.compile("(?<string>\\b[rRbBfFuU]{1,2}(?=['\"])|['\"])|(?<comment>#.*)"
            + "|\\b(?<keyword>and|or|not|if|else|in|is|for|lambda|None|True|False)\\b"
            + "|\\b(?<number>\\d[\\w.]*)|\\b(?<function>[\\p{L}_]\\w*)(?=\\()");
    private static final Pattern SQL = Pattern.compile("(?<comment>--.*)|(?<string>'[^']*')|(?<column>\"[^\"]*\")"
            + "|\\b(?<keyword>[A-Z]{2,})\\b|\\b(?<number>\\d+)\\b|\\b(?<function>[a-z_]+)(?=\\()");

    /** @param style string, comment, keyword, number, function or column */
    public record Token(int start, int end, String style) {}

    private Syntax() {}

    public static List<Token> python(String source, Collection<String> columns) {
        Placeholders placeholders = Placeholders.find(source, columns);
        List<Token> tokens = new ArrayList<>();
        // The placeholders are blanked out in this text, so a quote in a column's name starts no string.
        char[] text = source.toCharArray();
        placeholders.cells().forEach((start, name) -> {
            tokens.add(new Token(start, start + name.length() + 2, "column"));
            Arrays.fill(text, start, start + name.length() + 2, ' ');
        });
        String blanked = new String(text);
        Matcher matcher = PYTHON.matcher(blanked);
        int at = 0;
        while (at < blanked.length() && matcher.find(at)) {
            String style = style(matcher, List.of("string", "comment", "keyword", "number", "function"));
            boolean quote = style.equals("string") && !Character.isLetter(blanked.charAt(matcher.start()));
            at = quote ? Placeholders.endOfString(blanked, matcher.start()) : matcher.end();
            tokens.add(new Token(matcher.start(), at, style));
        }
        tokens.sort(Comparator.comparingInt(Token::start));
        return tokens;
    }

    public static List<Token> sql(String source) {
        List<Token> tokens = new ArrayList<>();
        for (Matcher matcher = SQL.matcher(source); matcher.find(); ) {
            tokens.add(new Token(
                    matcher.start(),
                    matcher.end(),
                    style(matcher, List.of("comment", "string", "column", "keyword", "number", "function"))));
        }
        return tokens;
    }

    private static String style(Matcher matcher, List<String> groups) {
        return groups.stream()
                .filter(group -> matcher.group(group) != null)
                .findFirst()
                .orElseThrow();
    }
}
