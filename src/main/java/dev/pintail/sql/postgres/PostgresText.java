package dev.pintail.sql.postgres;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Sha256;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.Quoting;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names, constants and types in PostgreSQL's SQL, and the lines of its text. */
final class PostgresText {
    static final String BY_CODE_POINT = " COLLATE \"C\"";

    /** A comment, a text, a quoted name, a word or a number, white space, or any other character. */
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*+|E?'[^']*+(?:''[^']*+)*+'|\"[^\"]*+(?:\"\"[^\"]*+)*+\"|pg_temp\\.\\w++|\\w++|\\s++|(?s:.)");

    private static final int LONGEST_LINE = 140;
    private static final int WIDEST_MARGIN = 16;
    private static final int LONGEST_TEXT = 100;
    private static final int LONGEST_NAME = 63;
    private static final int HASH_BYTES = 4;

    /** The system columns, and the collation's name, which a printer would take for a column. */
    private static final Set<String> RESERVED = Set.of("C", "tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private PostgresText() {}

    /** One of the script's own names. PostgreSQL would cut a long one, which might then be another's. */
    static String identifier(String name) {
        String plain = name.codePoints()
                .filter(PostgresText::isVisible)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        if (plain.equals(name) && fits(name) && !RESERVED.contains(name)) {
            return Quoting.identifier(name);
        }
        String hash = "_" + HexFormat.of().formatHex(Sha256.of(name), 0, HASH_BYTES);
        while (!fits(plain + hash)) {
            plain = plain.substring(0, plain.offsetByCodePoints(plain.length(), -1));
        }
        return Quoting.identifier(plain + hash);
    }

    private static boolean fits(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length <= LONGEST_NAME;
    }

    /** The name of a table or a column in the database. */
    static String exactName(String name) {
        if (!fits(name)) {
            throw Diagnostic.invalid("The name " + Wording.quote(name) + " is longer than the database's "
                            + LONGEST_NAME + " bytes.")
                    .error();
        } else if (name.codePoints().allMatch(PostgresText::isVisible)) {
            return Quoting.identifier(name);
        }
        return "U&"
                + Quoting.identifier(name.replace("\\", "\\\\")
                        .codePoints()
                        .mapToObj(c -> isVisible(c) ? Character.toString(c) : String.format(Locale.ROOT, "\\+%06x", c))
                        .collect(Collectors.joining()));
    }

    static String exactNames(List<String> names, String separator) {
        return names.stream().map(PostgresText::exactName).collect(Collectors.joining(separator));
    }

    static String texts(List<String> values) {
        return values.stream().map(PostgresText::text).collect(Collectors.joining(", "));
    }

    /** A long one comes in pieces, between which a line may end. */
    static String text(String value) {
        List<String> pieces = pieces(value);
        return pieces.size() == 1 ? pieces.get(0) : "(" + String.join(" || ", pieces) + ")";
    }

    static List<String> pieces(String value) {
        List<String> pieces = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        int width = 0;
        for (int c : value.codePoints().toArray()) {
            if (width >= LONGEST_TEXT) {
                pieces.add(quoted(piece.toString()));
                piece.setLength(0);
                width = 0;
            }
            piece.appendCodePoint(c);
            width += c == '\'' ? 2 : escaped(c).length();
        }
        pieces.add(quoted(piece.toString()));
        return pieces;
    }

    static String quoted(String value) {
        if (value.indexOf(0) >= 0) {
            throw PostgresLimitation.NUL.refusal();
        }
        String quoted = "'" + value.replace("'", "''") + "'";
        return value.codePoints().allMatch(PostgresText::isVisible)
                ? quoted
                : "E" + quoted.codePoints().mapToObj(PostgresText::escaped).collect(Collectors.joining());
    }

    /** As both an E'' text and a pattern spell it. */
    static String escaped(int c) {
        return switch (c) {
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> isVisible(c) ? Character.toString(c) : codePoint(c);
        };
    }

    static String codePoint(int c) {
        return String.format(Locale.ROOT, Character.isBmpCodePoint(c) ? "\\u%04x" : "\\U%08x", c);
    }

    private static boolean isVisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SPACE_SEPARATOR,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.NON_SPACING_MARK,
                    Character.ENCLOSING_MARK,
                    Character.UNASSIGNED,
                    Character.PRIVATE_USE,
                    Character.SURROGATE -> c == ' ';
            default -> true;
        };
    }

    /** A nested value is its JSON text, and a decimal's places are given only where they show. */
    static String type(Type type) {
        return switch (type.kind()) {
            case NONE, TEXT, JSON -> "text";
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case FLOAT -> "float8";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp";
            case LIST -> {
                if (type.item().is(Type.Kind.LIST)) {
                    throw PostgresLimitation.NESTED_LIST.refusal();
                }
                yield type(type.item()) + "[]";
            }
        };
    }

    /** The value, such that it is ordered by code point if it holds text. */
    static String ordered(String value, Type type) {
        return type(type).startsWith("text") ? value + BY_CODE_POINT : value;
    }

    static String constant(Expr expr) {
        return Exprs.constant(expr, String.class).orElseThrow(PostgresLimitation.VARYING_PATTERN::refusal);
    }

    /** Of SQL that this package has printed. */
    static List<String> tokens(String sql) {
        return TOKEN.matcher(sql).results().map(MatchResult::group).toList();
    }

    /** Breaks long lines outside quotes: before a keyword or after a comma if it can, else at a space or after a bracket. */
    static String wrapped(String sql) {
        return sql.lines()
                .map(line -> line.length() <= LONGEST_LINE ? line : wrappedLine(line))
                .collect(Collectors.joining("\n"));
    }

    private static String wrappedLine(String line) {
        String margin = " ".repeat(Math.min(line.length() - line.stripLeading().length(), WIDEST_MARGIN));
        List<String> tokens = tokens(line.strip());
        StringJoiner lines = new StringJoiner("\n  " + margin, margin, "");
        int start = 0;
        while (start < tokens.size()) {
            int end = lineEnd(tokens, start, LONGEST_LINE - margin.length() - 2);
            lines.add(String.join("", tokens.subList(start, end)).strip());
            start = end;
        }
        return lines.toString();
    }

    private static int lineEnd(List<String> tokens, int start, int room) {
        int possible = -1;
        int preferred = -1;
        int width = tokens.get(start).length();
        for (int i = start + 1; i < tokens.size(); i++) {
            String before = tokens.get(i - 1);
            if (before.isBlank() || before.equals("(")) {
                possible = i;
                boolean clause = tokens.get(i).matches("WHEN|THEN|ELSE|FROM|AND|OR")
                        || (i > 1 && tokens.get(i - 2).equals(","));
                preferred = clause && width > room / 2 ? i : preferred;
            }
            width += tokens.get(i).length();
            if (width > room && possible > 0) {
                return preferred > 0 ? preferred : possible;
            }
        }
        return tokens.size();
    }
}
