package dev.pintail.sql;

import static java.util.stream.Collectors.joining;

import dev.pintail.diagnostic.Wording;
import java.util.Arrays;
import java.util.Locale;

/** Writes users' text into SQL so that it stays text. */
public final class Quoting {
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
