package dev.pintail.function.nexla;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One function of {@code nexla_fn}, with its entry in the reference.
 *
 * @param signature its name and its arguments
 * @param example the arguments of a call that needs nothing of the project, as Python, or ""
 * @param result that call's value, as Python writes it
 */
public record NexlaFunction(
        String signature, String help, String example, String result, Function<NexlaArguments, @Nullable Object> body) {
    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    /** Whether it takes so many arguments. One in square brackets may be left out. */
    public boolean takes(int count) {
        int all = signature.split(",", -1).length;
        return count == all || (count == all - 1 && signature.contains("["));
    }

    @Override
    public String toString() {
        return name();
    }
}
