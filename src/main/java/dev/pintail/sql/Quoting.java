package dev.pintail.sql;

import static java.util.stream.Collectors.joining;

import dev.pintail.diagnostic.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes users' text into SQL so that it stays text. */
public final class Quoting {
    /** Beyond those of ASCII, which {@link #text} escapes. In a class of its own, so that a run compiles no pattern. */
    static final class Invisible {
        static final Pattern CHARACTER = Pattern.compile("[\\p{Z}\\p{Cf}\\p{Co}\\x7f-\\x9f\\u0300-\\u036f&&[^ ]]");
        static final Pattern IN_PATTERN =
                Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.|(" + CHARACTER.pattern() + ")");

        private Invisible() {}
    }

    private Quoting() {}

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String text(String value) {
        if (value.indexOf(0) >= 0) {
            return Arrays.stream(value.split("\0", -1)).map(Quoting::text).collect(joining(" || chr(0) || ", "(", ")"));
        }
        String quoted = "'" + value.replace("'", "''") + "'";
        if (value.chars().noneMatch(c -> c < ' ')) {
            return quoted;
        }
        // Escaped, so that a script survives having its line ends converted.
        StringBuilder escaped = new StringBuilder("e");
        quoted.chars().forEach(c -> {
            switch (c) {
                case '\\' -> escaped.append("\\\\");
                case '\n' -> escaped.append("\\n");
                case '\t' -> escaped.append("\\t");
                default -> escaped.append(c < ' ' ? String.format(Locale.ROOT, "\\x%02x", c) : (char) c);
            }
        });
        return escaped.toString();
    }

    /** The same for a reader: a character that cannot be seen is given by its number. */
    public static String visibleText(String value) {
        List<String> parts = new ArrayList<>();
        int done = 0;
        for (Matcher found = Invisible.CHARACTER.matcher(value); found.find(); done = found.end()) {
            parts.add(text(value.substring(done, found.start())));
            parts.add("chr(" + found.group().codePointAt(0) + ")");
        }
        if (parts.isEmpty()) {
            return text(value);
        }
        parts.add(text(value.substring(done)));
        return parts.stream().filter(part -> !part.equals("''")).collect(joining(" || ", "(", ")"));
    }

    /** A pattern that matches the same, with each character that cannot be seen as an escape. */
    public static String visiblePattern(String pattern) {
        return Invisible.IN_PATTERN
                .matcher(pattern)
                .replaceAll(found -> found.group(1) == null
                        ? "$0"
                        : "\\\\x{" + Integer.toHexString(found.group().codePointAt(0)) + "}");
    }

    public static String text(char value) {
        return text(String.valueOf(value));
    }

    public static String comment(String text) {
        // Some programs split a script at semicolons before they look for comments.
        return ("-- " + Wording.oneLine(text).replace(';', ',').replace("${", "$ {")).stripTrailing();
    }

    /** Indents all lines but the first. That is safe, since no literal or name holds a line break. */
    public static String indented(String sql) {
        return sql.replace("\n", "\n  ");
    }
}
