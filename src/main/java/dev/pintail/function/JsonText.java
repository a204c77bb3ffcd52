package dev.pintail.function;

import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Java's maps, lists, texts, numbers and booleans as compact JSON. */
public final class JsonText {
    private JsonText() {}

    public static String of(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(member -> of(String.valueOf(member.getKey())) + ":" + of(member.getValue())).collect(Collectors.joining(",", "{", "}"));
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(JsonText::of).collect(Collectors.joining(",", "[", "]"));
        } else if (value instanceof String text) {
            return '"' + new String(com.fasterxml.jackson.core.io.JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
        }
        return String.valueOf(value);
    }
}
