package dev.pintail.function.text;

import java.util.Map;

/** The constants of Python's {@code string}. */
public final class StringModule {
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String DIGITS = "0123456789";
    private static final String PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    private static final String WHITE_SPACE = " \t\n\r\u000b\f";

    public static final Map<String, String> CONSTANTS = Map.of(
            "string.ascii_lowercase", LOWER,
            "string.ascii_uppercase", UPPER,
            "string.ascii_letters", LOWER + UPPER,
            "string.digits", DIGITS,
            "string.hexdigits", DIGITS + "abcdefABCDEF",
            "string.octdigits", "01234567",
            "string.punctuation", PUNCTUATION,
            "string.whitespace", WHITE_SPACE,
            "string.printable", DIGITS + LOWER + UPPER + PUNCTUATION + WHITE_SPACE);

    private StringModule() {}
}
