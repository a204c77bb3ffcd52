package dev.pintail.step.option;

import dev.pintail.plan.Field;
import org.jspecify.annotations.Nullable;

/**
 * Source text, and the option that holds it, for messages.
 *
 * @param subject the column with whose value a lambda is called; without one it gets the row
 */
public record SourceCode(
        String source, String option, @Nullable Field subject) {
    public SourceCode(String source, String option) {
        this(source, option, null);
    }

    public SourceCode about(Field field) {
        return new SourceCode(source, option, field);
    }
}
