package dev.pintail.step;

import dev.pintail.plan.Field;
import org.jspecify.annotations.Nullable;

/**
 * Source text, and the option that holds it, for messages.
 *
 * @param subject the column with whose value a lambda is called; without one it gets the row
 */
public record Code(String source, String option, @Nullable Field subject) {
    public Code(String source, String option) {
        this(source, option, null);
    }

    public Code about(Field field) {
        return new Code(source, option, field);
    }
}
