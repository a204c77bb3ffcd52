package dev.pintail.step.io;

import dev.pintail.project.Json;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.ReadContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags of a stream or an extract: a list of names, or an object of names and values. A bare name has the value true. */
public record Tags() implements OptionType.Custom<Map<String, @Nullable Object>> {
    /** The option type that a stored value has. */
    public static OptionType<?> typeOf(@Nullable Object stored) {
        return stored instanceof Map ? new MapType<>(OptionType.TEXT, OptionType.CONSTANT) : OptionType.TEXTS;
    }

    @Override
    public Map<String, @Nullable Object> read(Object stored, ReadContext context) {
        if (!(stored instanceof Map)) {
            return of(OptionType.TEXTS.read(stored, context));
        }
        Map<String, @Nullable Object> tags = of(stored);
        tags.replaceAll((name, value) -> context.parameters().value(value));
        return tags;
    }

    @Override
    public String describe() {
        return "a list of tags, or an object of tags and their values";
    }

    static Map<String, @Nullable Object> of(@Nullable Object stored) {
        if (stored instanceof Map) {
            return Json.members(stored);
        }
        Map<String, @Nullable Object> tags = new LinkedHashMap<>();
        Json.items(stored).forEach(name -> tags.put(String.valueOf(name), true));
        return tags;
    }

    /** As metadata: a list, unless some tag has a value. */
    static Object asMeta(Map<String, @Nullable Object> tags) {
        return tags.values().stream().allMatch(Boolean.TRUE::equals) ? List.copyOf(tags.keySet()) : tags;
    }

    /** What picks an extract that has these tags: each name, and each name=value. */
    static List<String> selectors(Map<String, @Nullable Object> tags) {
        return tags.entrySet().stream()
                .flatMap(tag -> Stream.of(tag.getKey(), tag.getKey() + "=" + tag.getValue()))
                .toList();
    }
}
