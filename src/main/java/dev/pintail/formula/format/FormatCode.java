package dev.pintail.formula.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of Excel's format codes, such as #,##0.00;(#,##0.00) or d mmm yyyy, cut into sections and tokens. */
public record FormatCode(List<Section> sections) {
    private static final int MOST_SECTIONS = 4;
    private static final Pattern TOKEN =
            Pattern.compile("(?is)\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|General|AM/PM|A/P|E[+-]|y+|m+|d+|h+|s+|.");
    private static final Pattern CONDITION = Pattern.compile("\\[(<=|>=|<>|[<>=]) *(-?[0-9]+(?:\\.[0-9]+)?)]");
    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^-]*)(?:-(.*))?]");
    private static final String COLOUR = "(?i)\\[(?:Black|Blue|Cyan|Green|Magenta|Red|White|Yellow|Color ?[0-9]+)]";
    /** The locale codes of English end in 09. */
    private static final String ENGLISH = "(?i)[0-9a-f]*09|en-.*";

    public enum Kind {
        LITERAL,
        /** 0, # or ?. */
        DIGIT,
        POINT,
        COMMA,
        PERCENT,
        /** E+ or E-. */
        EXPONENT,
        GENERAL,
        /** The @ that stands for a text. */
        TEXT,
        /** A run of y, m, d, h or s, in lower case. Minutes are given as n, to tell them from months. */
        DATE,
        /** Hours, minutes or seconds in all, as h, m or s without their brackets. */
        ELAPSED,
        AM_PM
    }

    public record Token(Kind kind, String text) {}

    /** @param operator as a formula writes it */
    public record Condition(String operator, BigDecimal bound) {}

    public record Section(@Nullable Condition condition, List<Token> tokens) {
        public boolean has(Kind kind) {
            return tokens.stream().anyMatch(token -> token.kind == kind);
        }

        public boolean isDate() {
            return has(Kind.DATE) || has(Kind.ELAPSED) || has(Kind.AM_PM);
        }
    }

    /** Throws a diagnostic for a code that is not valid, or that needs another language than English. */
    public static FormatCode parse(String code) {
        List<Section> sections = new ArrayList<>();
        List<String> parts = new ArrayList<>();
        for (Matcher found = TOKEN.matcher(code); found.find(); ) {
            if (found.group().equals(";")) {
                sections.add(section(code, parts));
                parts.clear();
            } else {
                parts.add(found.group());
            }
        }
        sections.add(section(code, parts));
        if (sections.size() > MOST_SECTIONS) {
            throw refusal(code, "has more than four sections", null);
        }
        return new FormatCode(List.copyOf(sections));
    }

    private static Section section(String code, List<String> parts) {
        Condition condition = null;
        List<Token> tokens = new ArrayList<>();
        for (String part : parts) {
            Matcher bound = CONDITION.matcher(part);
            Matcher currency = CURRENCY.matcher(part);
            if (bound.matches()) {
                condition = new Condition(bound.group(1), new BigDecimal(bound.group(2)));
            } else if (currency.matches()) {
                boolean hasNames = parts.stream().anyMatch(other -> other.matches("(?i)m{3,}|d{3,}"));
                if (hasNames && currency.group(2) != null && !currency.group(2).matches(ENGLISH)) {
                    throw refusal(
                            code,
                            "asks for names of months or days in another language than English",
                            "Use CHOOSE(MONTH(...), ...).");
                }
                tokens.add(new Token(Kind.LITERAL, currency.group(1)));
            } else if (!part.matches(COLOUR) && !part.matches("(?s)\\*.")) {
                tokens.add(token(code, part));
            }
        }
        return new Section(condition, withMinutes(tokens));
    }

    private static Token token(String code, String part) {
        String lower = part.toLowerCase(Locale.ROOT);
        if (part.matches("[\"\\[\\\\_*]") || (part.startsWith("[") && !lower.matches("\\[(?:h+|m+|s+)]"))) {
            throw refusal(code, "is not valid at " + Wording.quote(part), "Put plain text in it in double quotes.");
        }
        return switch (lower.charAt(0)) {
            case '"' -> new Token(Kind.LITERAL, part.substring(1, part.length() - 1));
            case '\\' -> new Token(Kind.LITERAL, part.substring(1));
            case '_' -> new Token(Kind.LITERAL, " ");
            case '[' -> new Token(Kind.ELAPSED, lower.substring(1, part.length() - 1));
            case '0', '#', '?' -> new Token(Kind.DIGIT, part);
            case '.' -> new Token(Kind.POINT, part);
            case ',' -> new Token(Kind.COMMA, part);
            case '%' -> new Token(Kind.PERCENT, part);
            case '@' -> new Token(Kind.TEXT, part);
            case 'y', 'm', 'd', 'h', 's' -> new Token(Kind.DATE, lower);
            case 'a' -> new Token(part.length() > 1 ? Kind.AM_PM : Kind.LITERAL, part);
            case 'e' -> new Token(part.length() > 1 ? Kind.EXPONENT : Kind.LITERAL, part);
            case 'g' -> new Token(part.length() > 1 ? Kind.GENERAL : Kind.LITERAL, part);
            default -> new Token(Kind.LITERAL, part);
        };
    }

    /** An m or mm means minutes after hours or before seconds. */
    private static List<Token> withMinutes(List<Token> tokens) {
        List<Integer> times = IntStream.range(0, tokens.size())
                .filter(i -> tokens.get(i).kind == Kind.DATE || tokens.get(i).kind == Kind.ELAPSED)
                .boxed()
                .toList();
        for (int i = 0; i < times.size(); i++) {
            Token token = tokens.get(times.get(i));
            boolean afterHours = i > 0 && tokens.get(times.get(i - 1)).text.startsWith("h");
            boolean beforeSeconds =
                    i + 1 < times.size() && tokens.get(times.get(i + 1)).text.startsWith("s");
            if (token.kind == Kind.DATE && token.text.matches("mm?") && (afterHours || beforeSeconds)) {
                tokens.set(times.get(i), new Token(Kind.DATE, token.text.replace('m', 'n')));
            }
        }
        return List.copyOf(tokens);
    }

    static DiagnosticException refusal(String code, String problem, @Nullable String hint) {
        return Diagnostic.invalid("The format " + Wording.quote(code) + " " + problem + ".")
                .withHint(hint)
                .error();
    }
}
