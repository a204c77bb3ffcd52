package dev.pintail.format;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What the values of a partition add to an output's path: "-DE" before the extension, or in the hive layout "country=DE/"
 * before the name. The patterns are public, since scripts spell the same rule in SQL.
 */
public final class PartLabels {
    public static final int LONGEST_VALUE = 80;

    /** Leaves the rest of a name some room within the 255 bytes that file systems allow. */
    public static final int LONGEST_VALUE_BYTES = 200;

    public static final String EMPTY = "empty";
    public static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    public static final String UNSAFE = "[^\\p{L}\\p{N}._ +-]";
    public static final String HIVE_UNSAFE = "[^\\p{L}\\p{N}._ -]";

    private PartLabels() {}

    public static String flat(List<String> values) {
        return values.stream().map(value -> "-" + safe(value)).collect(Collectors.joining());
    }

    /** A value as a part of a file's name, which can lead into no other folder. */
    public static String safe(String value) {
        int[] plain =
                value.replaceAll(UNSAFE, "_").codePoints().limit(LONGEST_VALUE).toArray();
        int length = plain.length;
        while (new String(plain, 0, length).getBytes(StandardCharsets.UTF_8).length > LONGEST_VALUE_BYTES) {
            length--;
        }
        return value.isEmpty() ? EMPTY : new String(plain, 0, length);
    }

    /** @param inFull whether every character is escaped, which tells values apart that differ only by case */
    public static String hiveFolder(String column, String value, boolean inFull) {
        String escaped = inFull || value.equals(HIVE_NULL) ? percent(value) : escaped(value);
        return hivePrefix(column) + (value.isEmpty() ? HIVE_NULL : escaped) + "/";
    }

    public static String hivePrefix(String column) {
        // A folder that starts with a dot would be hidden.
        return escaped(column).replaceFirst("^\\.", "%2E") + "=";
    }

    private static String escaped(String text) {
        // Windows drops a dot or a space at the end of a name.
        return Pattern.compile(HIVE_UNSAFE + "|[. ]\\z").matcher(text).replaceAll(found -> percent(found.group()));
    }

    private static String percent(String text) {
        return HexFormat.of().withPrefix("%").withUpperCase().formatHex(text.getBytes(StandardCharsets.UTF_8));
    }
}
