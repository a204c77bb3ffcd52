package dev.pintail.function.nexla;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.json.PythonJson;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A call's arguments, as {@link PythonJson} parses them. None of them is None. */
public record NexlaArguments(List<Object> values, Environment environment) {
    /** What a project gives the functions. */
    public interface Environment {
        /** Each row as JSON, by its key's text, in the table's order. */
        Map<String, String> lookup(String id);

        Optional<Path> geoDatabase();
    }

    /** The row fails, as it would on an exception in Python. */
    public static final class Refusal extends RuntimeException {
        public Refusal(String reason) {
            super(reason, null, false, false);
        }
    }

    /** Any value by its text, as Python's {@code str} gives it. */
    String text(int index) {
        return textOf(values.get(index));
    }

    static String textOf(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        return PythonJson.of(value);
    }

    List<?> list(int index) {
        if (values.get(index) instanceof List<?> items) {
            return items;
        }
        throw new Refusal(PythonJson.of(values.get(index)) + " is not a list");
    }

    /** A number, or text that spells one. */
    static BigDecimal number(@Nullable Object value) {
        try {
            BigDecimal number = new BigDecimal(textOf(value).strip());
            if (Math.abs(number.scale()) < 400) {
                return number;
            }
        } catch (NumberFormatException e) {
            // Refused below, with the value.
        }
        throw new Refusal(PythonJson.of(value) + " is not a number");
    }

    BigInteger integer(int index) {
        BigDecimal number = number(values.get(index));
        if (number.stripTrailingZeros().scale() > 0) {
            throw new Refusal(text(index) + " is not a whole number");
        }
        return number.toBigInteger();
    }

    /** One of some names, such as the part of a result. */
    <T> T choice(int index, Map<String, T> choices) {
        T chosen = choices.get(text(index).toLowerCase(Locale.ROOT));
        if (chosen == null) {
            throw new Refusal(
                    Wording.quote(text(index)) + " is none of " + Wording.list(new TreeSet<>(choices.keySet())));
        }
        return chosen;
    }
}
