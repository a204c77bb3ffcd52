package dev.pintail.project;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A step as it is stored. Nothing is validated here, so that an unknown or half-set step survives a save.
 *
 * @param input the reference to the port that feeds it, or null if nothing does
 * @param options every other key of the step, as {@link Json} values
 */
public record Step(String id, String type, @Nullable String input, Map<String, @Nullable Object> options) {
    public Step {
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    public Step withId(String changed) {
        return new Step(changed, type, input, options);
    }

    public Step withInput(@Nullable String changed) {
        return new Step(id, type, changed, options);
    }

    public Step withOptions(Map<String, @Nullable Object> changed) {
        return new Step(id, type, input, changed);
    }

    /** Sets one option, or unsets it if the value is null. */
    public Step with(String option, @Nullable Object value) {
        return withOptions(Json.with(options, option, value));
    }
}
