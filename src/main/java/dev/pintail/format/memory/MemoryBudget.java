package dev.pintail.format.memory;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much memory a run may use. */
public final class MemoryBudget {
    private static final String VARIABLE = "PINTAIL_MEMORY";

    private MemoryBudget() {}

    /** The bytes that the user has allowed for the whole process. */
    public static OptionalLong given() {
        String given = Objects.requireNonNullElse(System.getenv(VARIABLE), "").strip();
        if (given.isEmpty()) {
            return OptionalLong.empty();
        }
        Matcher size = Pattern.compile("(?i)([0-9]{1,6}(?:\\.[0-9]+)?) ?([MG])(?:i?B)?")
                .matcher(given);
        if (!size.matches()) {
            throw Diagnostic.invalid(VARIABLE + " is " + Wording.quote(given) + ", which is no size.")
                    .withHint("Write it as 2GB or 800MB.")
                    .error();
        }
        return OptionalLong.of(
                (long) (Double.parseDouble(size.group(1)) * (size.group(2).equalsIgnoreCase("G") ? 1e9 : 1e6)));
    }

    /** The bytes for what cannot be spilled to disk: a quarter of all, as Java's heap has by default. */
    public static long unspillable() {
        return Math.min(Runtime.getRuntime().maxMemory(), given().orElse(Long.MAX_VALUE) / 4);
    }
}
