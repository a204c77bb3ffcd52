package dev.pintail.step.option;

import dev.pintail.project.Json;
import java.util.LinkedHashMap;
import java.util.Map;

/** An object, in its stored order. */
public record MapType<K, V>(OptionType<K> key, OptionType<V> value) implements OptionType<Map<K, V>> {
    @Override
    public Map<K, V> read(Object stored, ReadContext context) {
        if (!(stored instanceof Map)) {
            throw BasicType.mismatch(this, stored);
        }
        Map<K, V> entries = new LinkedHashMap<>();
        Json.members(stored)
                .forEach((name, member) ->
                        entries.put(key.read(name, context), BasicType.entry(this, value, member, context)));
        return entries;
    }

    @Override
    public String describe() {
        return "an object from " + key.describe() + " to " + value.describe();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
