package dev.pintail.formula;

import dev.pintail.formula.FormulaToken.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a formula into tokens. It takes any text, since an editor also asks about half-typed formulas. */
public final class FormulaTokenizer {
    private static final String DIGITS = "(?:[0-9]+(?:%1$s[0-9]*)?|\\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?";
    private static final Pattern NUMBER = Pattern.compile(DIGITS.formatted("\\."));
    private static final Pattern COMMA_NUMBER = Pattern.compile(DIGITS.formatted("(?:\\.|,(?=[0-9]))"));
    private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{M}\\p{N}_.$]*+");
    private static final Pattern ERROR_VALUE = Pattern.compile("(?i)#(?:N/A|NAME\\?|(?:DIV/0|VALUE|NUM|REF|NULL)!)");
    private static final Pattern SIGN = Pattern.compile("(?s)<>|<=|>=|==|!=|\\*\\*|&&|\\|\\||.");
    /** The quotes that a word processor puts in count as well. */
    private static final Pattern TEXT = Pattern.compile("\"((?:[^\"]++|\"\")*+)\"|[“„]([^“”\"]*+)[”“\"]");

    private static final Pattern OPENING = Pattern.compile("\\s*\\(");
    private static final Pattern THIS_ROW = Pattern.compile("(?i)\\[(?:@|\\[#This Row][,;] ?)(?=\\[)");
    private static final Pattern ARRAY =
            Pattern.compile("\\{\\s*(?:[\"“„]|(?i:DATE\\(|(?:-?[0-9.]+%?|TRUE|FALSE)\\s*[,;}]))");
    private static final Pattern ESCAPED_NAME = Pattern.compile("((?:'[\\[\\]#'@]|[^\\[\\]])*+)]");

    private final String source;
    private final Collection<String> columns;
    private final boolean decimalCommas;
    private final List<FormulaToken> tokens = new ArrayList<>();
    /** The signs between arguments, which leaves out those within arrays. */
    private final Set<String> separators = new HashSet<>();

    private boolean inArray;
    private int at;

    private FormulaTokenizer(String source, Collection<String> columns, boolean decimalCommas) {
        this.source = source;
        this.columns = columns;
        this.decimalCommas = decimalCommas;
        while (at < source.length()) {
            char next = source.charAt(at);
            if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
                at++;
            } else {
                readToken();
            }
        }
        tokens.add(new FormulaToken(Kind.END, at, at, List.of("")));
    }

    /** @param columns names that are read as they stand, whatever characters they hold */
    public static List<FormulaToken> tokens(String source, Collection<String> columns) {
        // Where only semicolons part the arguments, 1,5 is one number.
        FormulaTokenizer european = new FormulaTokenizer(source, columns, true);
        return european.separators.equals(Set.of(";"))
                ? european.tokens
                : new FormulaTokenizer(source, columns, false).tokens;
    }

    private void readToken() {
        int start = at;
        Matcher found;
        if ((found = take(TEXT)) != null) {
            add(
                    Kind.TEXT,
                    start,
                    found.group(1) == null ? found.group(2) : found.group(1).replace("\"\"", "\""));
        } else if (source.startsWith("\"", at)) {
            unclosed(Kind.UNCLOSED_TEXT, start);
        } else if ((found = take(decimalCommas && !inArray ? COMMA_NUMBER : NUMBER)) != null) {
            add(Kind.NUMBER, start, found.group().replace(',', '.'));
        } else if ((found = take(ERROR_VALUE)) != null) {
            add(Kind.ERROR_VALUE, start, found.group().toUpperCase(Locale.ROOT));
        } else if (source.startsWith("[", at)) {
            readReference(start);
        } else if (source.startsWith("{", at) && (known(at + 1, "}") != null || !sees(ARRAY))) {
            readBraced(start);
        } else if ((found = take(NAME)) != null) {
            if (source.startsWith("[@", at) || sees(THIS_ROW)) {
                // The name of the table, which Excel adds to a formula that is copied.
                readReference(start);
            } else {
                add(sees(OPENING) ? Kind.FUNCTION : Kind.NAME, start, found.group());
            }
        } else {
            String sign = Objects.requireNonNull(take(SIGN)).group();
            inArray = sign.equals("{") || (inArray && !sign.equals("}"));
            if (!inArray && (sign.equals(",") || sign.equals(";"))) {
                separators.add(sign);
            }
            add(Kind.SIGN, start, sign);
        }
    }

    private void readBraced(int start) {
        String name = known(at + 1, "}");
        int close = name == null ? source.indexOf('}', at) : at + 1 + name.length();
        if (close < 0) {
            unclosed(Kind.UNCLOSED_COLUMN, start);
        } else {
            at = close + 1;
            add(Kind.CELL, start, source.substring(start + 1, close));
        }
    }

    private void readReference(int start) {
        boolean plain = known(at + 1, "]") != null;
        boolean thisRow = !plain && (source.startsWith("[@", at) || sees(THIS_ROW));
        List<@Nullable String> names = new ArrayList<>();
        boolean closed = true;
        if (!plain && (take(THIS_ROW) != null || (source.startsWith("[[", at) && skip("[")))) {
            do {
                names.add(skip("[") ? name() : null);
            } while (names.size() < 2 && skip(":"));
            closed = skip("]");
        } else {
            at += thisRow ? 2 : 1;
            names.add(name());
        }
        if (!closed || names.contains(null)) {
            unclosed(Kind.UNCLOSED_COLUMN, start);
        } else {
            Kind single = thisRow ? Kind.CELL : Kind.COLUMN;
            tokens.add(new FormulaToken(
                    names.size() == 2 ? Kind.CELL_RANGE : single,
                    start,
                    at,
                    names.stream().map(String::valueOf).toList()));
        }
    }

    /** Reads up to and past the closing bracket. */
    private @Nullable String name() {
        String name = known(at, "]");
        if (name != null) {
            at += name.length() + 1;
            return name;
        }
        Matcher escaped = take(ESCAPED_NAME);
        return escaped == null ? null : escaped.group(1).replaceAll("'([\\[\\]#'@])", "$1");
    }

    private @Nullable String known(int from, String closing) {
        return columns.stream()
                .filter(name -> !name.isEmpty()
                        && source.startsWith(name, from)
                        && source.startsWith(closing, from + name.length()))
                .max(Comparator.comparingInt(String::length))
                .orElse(null);
    }

    private void unclosed(Kind kind, int start) {
        at = source.length();
        add(kind, start, source.substring(start));
    }

    private void add(Kind kind, int start, String value) {
        tokens.add(new FormulaToken(kind, start, at, List.of(value)));
    }

    private boolean sees(Pattern pattern) {
        return pattern.matcher(source).region(at, source.length()).lookingAt();
    }

    private boolean skip(String sign) {
        boolean there = source.startsWith(sign, at);
        at += there ? sign.length() : 0;
        return there;
    }

    private @Nullable Matcher take(Pattern pattern) {
        Matcher matcher = pattern.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }
}
