package dev.pintail.diagnostic;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value for an option that would settle a diagnostic.
 *
 * @param value null to unset the option
 * @param others further options that change with it
 * @param setting the keys that lead to the options in the project's settings; empty if they are the step's
 */
public record Fix(
        String label,
        String option,
        @Nullable Object value,
        Map<String, @Nullable Object> others,
        List<String> setting) {
    /** A value that replaces one expression of the step, however deep in its options that stands. */
    public record NewExpression(String old, String wanted) {}

    public Fix(String label, String option, @Nullable Object value) {
        this(label, option, value, Map.of(), List.of());
    }

    /** Sets several options at once. */
    public static Fix of(String label, Map<String, @Nullable Object> changes) {
        Map<String, @Nullable Object> others = new LinkedHashMap<>(changes);
        String first = others.keySet().iterator().next();
        Object value = others.remove(first);
        return new Fix(label, first, value, Collections.unmodifiableMap(others), List.of());
    }

    public Fix inSetting(List<String> keys) {
        return new Fix(label, option, value, others, keys);
    }

    /** All the options that it sets. */
    public Map<String, @Nullable Object> changes() {
        Map<String, @Nullable Object> changes = new LinkedHashMap<>();
        changes.put(option, value);
        changes.putAll(others);
        return changes;
    }
}
