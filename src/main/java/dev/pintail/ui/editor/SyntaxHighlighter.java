package dev.pintail.ui.editor;

import dev.pintail.formula.FormulaParser;
import dev.pintail.formula.FormulaToken;
import dev.pintail.formula.FormulaTokenizer;
import dev.pintail.python.Placeholders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts source text into the pieces that an editor colours. */
public final class SyntaxHighlighter {
    private static final List<String> STYLES = List.of("comment", "string", "keyword", "number", "function");
    private static final String REST = ")\\b|\\b(?<number>\\d[\\w.]*)|\\b(?<function>[\\p{L}_]\\w*)(?=\\()";
    private static final Pattern PYTHON =
            Pattern.compile("(?<string>\\b[rRbBfFuU]{1,2}(?=['\"])|['\"])|(?<comment>#.*)|\\b(?<keyword>"
                    + "and|or|not|if|elif|else|in|is|for|while|lambda|None|True|False|def|return|import|from|as|try|except|finally|raise|pass|break|continue|del|class|with|yield|global"
                    + REST);
    private static final Pattern JAVASCRIPT =
            Pattern.compile("(?<string>['\"`])|(?<comment>//.*|/\\*(?s:.*?)\\*/)|\\b(?<keyword>"
                    + "function|return|if|else|for|of|in|while|const|let|var|new|null|undefined|true|false|typeof|throw|try|catch|switch|case|break|continue|delete"
                    + REST);
    private static final Pattern SQL = Pattern.compile("(?<comment>--.*)|(?<string>'[^']*')|(?<column>\"[^\"]*\")"
            + "|\\b(?<keyword>[A-Z]{2,})\\b|\\b(?<number>\\d+)\\b|\\b(?<function>[a-z_]+)(?=\\()");
    private static final String BRACKETS = "([{)]}";

    /** @param style string, comment, keyword, number, function or column */
    public record Token(int start, int end, String style) {}

    private SyntaxHighlighter() {}

    /** Of an expression in either language. */
    public static List<Token> expression(String source, Collection<String> columns) {
        if (!FormulaParser.isFormula(source)) {
            return python(source, columns);
        }
        List<Token> tokens = new ArrayList<>();
        for (FormulaToken token : FormulaTokenizer.tokens(source, columns)) {
            String style = switch (token.kind()) {
                case NUMBER -> "number";
                case TEXT, UNCLOSED_TEXT -> "string";
                case COLUMN, CELL, CELL_RANGE, UNCLOSED_COLUMN -> "column";
                case FUNCTION -> "function";
                case ERROR_VALUE -> "keyword";
                case NAME -> token.value().matches("(?i)TRUE|FALSE") ? "keyword" : "";
                case SIGN, END -> "";
            };
            if (!style.isEmpty()) {
                tokens.add(new Token(token.start(), token.end(), style));
            }
        }
        return tokens;
    }

    /** Of a Python expression. */
    public static List<Token> python(String source, Collection<String> columns) {
        List<Token> tokens = new ArrayList<>();
        Placeholders.find(source, columns)
                .cells()
                .forEach((start, name) -> tokens.add(new Token(start, start + name.length() + 2, "column")));
        // Blanked out first, so that a quote in a column's name starts no string.
        tokens.addAll(scan(blanked(source, tokens, ' '), PYTHON));
        tokens.sort(Comparator.comparingInt(Token::start));
        return tokens;
    }

    /** Of a code step's Python, or else its JavaScript or JSON. */
    public static List<Token> code(String source, boolean python) {
        return scan(source, python ? PYTHON : JAVASCRIPT);
    }

    private static List<Token> scan(String source, Pattern language) {
        List<Token> tokens = new ArrayList<>();
        Matcher matcher = language.matcher(source);
        int at = 0;
        while (at < source.length() && matcher.find(at)) {
            String style = style(matcher, STYLES);
            boolean quote = style.equals("string") && !Character.isLetter(source.charAt(matcher.start()));
            at = quote ? Placeholders.endOfString(source, matcher.start()) : matcher.end();
            tokens.add(new Token(matcher.start(), at, style));
        }
        return tokens;
    }

    public static List<Token> sql(String source) {
        List<Token> tokens = new ArrayList<>();
        List<String> styles =
                Stream.concat(Stream.of("column"), STYLES.stream()).toList();
        for (Matcher matcher = SQL.matcher(source); matcher.find(); ) {
            tokens.add(new Token(matcher.start(), matcher.end(), style(matcher, styles)));
        }
        return tokens;
    }

    private static String style(Matcher matcher, List<String> groups) {
        return groups.stream()
                .filter(group -> matcher.group(group) != null)
                .findFirst()
                .orElseThrow();
    }

    /** The source with its strings, comments and columns filled with one character, so that only its structure is left. */
    static String blanked(String source, List<Token> tokens, char fill) {
        char[] text = source.toCharArray();
        tokens.stream()
                .filter(token -> Set.of("string", "comment", "column").contains(token.style))
                .forEach(token -> Arrays.fill(text, token.start, token.end, fill));
        return new String(text);
    }

    /** The bracket beside the caret and its partner, or the bracket alone, as an error, if it has none. */
    public static List<Token> brackets(String source, List<Token> tokens, int caret) {
        String bare = blanked(source, tokens, ' ');
        return IntStream.of(caret - 1, caret)
                .filter(at -> at >= 0 && at < bare.length() && BRACKETS.indexOf(bare.charAt(at)) >= 0)
                .mapToObj(at -> {
                    int partner = partner(bare, at);
                    return partner < 0
                            ? List.of(new Token(at, at + 1, "lone-bracket"))
                            : List.of(new Token(at, at + 1, "bracket"), new Token(partner, partner + 1, "bracket"));
                })
                .findFirst()
                .orElse(List.of());
    }

    /** -1 if there is none of the right kind. */
    static int partner(String bare, int bracket) {
        int kind = BRACKETS.indexOf(bare.charAt(bracket));
        int direction = kind < 3 ? 1 : -1;
        int depth = 0;
        for (int at = bracket; at >= 0 && at < bare.length(); at += direction) {
            int other = BRACKETS.indexOf(bare.charAt(at));
            if (other >= 0) {
                depth += other < 3 ? direction : -direction;
            }
            if (depth == 0) {
                return other % 3 == kind % 3 ? at : -1;
            }
        }
        return -1;
    }
}
