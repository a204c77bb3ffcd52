package dev.pintail.diagnostic;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The way that names, counts and causes are written in messages. */
public final class Wording {
    private static final Pattern THOUSANDS = Pattern.compile("\\d(?=(\\d{3})+$)");

    private Wording() {}

    public static String quote(String name) {
        return "'" + name + "'";
    }

    public static String list(Collection<String> names) {
        return names.stream().map(Wording::quote).collect(Collectors.joining(", "));
    }

    public static String number(long number) {
        // String.format would load the locale data, in every run.
        return THOUSANDS.matcher(Long.toString(number)).replaceAll("$0,");
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** The wanted name, or if that is taken the first of {@code name_2}, {@code name_3} and so on that is not. */
    public static String unused(String wanted, Predicate<String> taken) {
        String name = wanted;
        for (int n = 2; taken.test(name); n++) {
            name = wanted + "_" + n;
        }
        return name;
    }

    /** A JSON parser's complaint, without its remarks on its own settings. A line of 0 is unknown. */
    public static Diagnostic brokenJson(Severity severity, String subject, long line, long column, String complaint) {
        String cause = complaint
                .replaceAll("(?s)\\s*\\((start marker|for \\w+ starting) at \\[Source.*", "")
                .replaceAll("(?s)(: enable `|, from `| \\(not recognized as one since).*", "")
                .replaceAll(" \\(code \\d+[^)]*\\)", "");
        String place = line > 0 ? " at line " + line + ", column " + column : "";
        return Diagnostic.of(severity, subject + " is not valid JSON" + place + ": " + cause + ".")
                .withHint("Look there for a missing or surplus comma, quote or bracket.");
    }

    /** Spells out control characters, so that data cannot break a line or steer a terminal. */
    public static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        text.chars().forEach(c -> {
            switch (c) {
                case '\n' -> line.append("\\n");
                case '\r' -> line.append("\\r");
                case '\t' -> line.append("\\t");
                default -> line.append(Character.isISOControl(c) ? String.format(Locale.ROOT, "\\x%02x", c) : (char) c);
            }
        });
        return line.toString();
    }

    /** Why a file could not be used, without Java's class names. */
    public static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "there is no such file";
        } else if (e instanceof AccessDeniedException) {
            return "permission is denied";
        } else if (e instanceof FileAlreadyExistsException blocked) {
            return quote(String.valueOf(blocked.getFile())) + " is in the way";
        } else if (e instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        }
        String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
        return reason == null ? "the system refused" : reason;
    }
}
