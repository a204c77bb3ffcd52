package dev.pintail.step.option;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One setting of a step.
 *
 * @param name its key in the project file
 * @param fallback the stored value that applies when it is not set, if any does
 * @param prominent whether a form shows it before it is unfolded, as it does every required option
 * @param relevant says from the stored options beside it whether a form should offer it
 */
public record Option<T>(
        String name,
        String label,
        OptionType<T> type,
        String help,
        boolean required,
        @Nullable Object fallback,
        boolean prominent,
        Predicate<Map<String, @Nullable Object>> relevant) {
    /** A required option. */
    public static <T> Option<T> of(String name, String label, OptionType<T> type, String help) {
        return new Option<>(name, label, type, help, true, null, false, stored -> true);
    }

    /** An option that may be left out, and has no default. */
    public static <T> Option<T> optional(String name, String label, OptionType<T> type, String help) {
        return of(name, label, type, help).optional();
    }

    /** An option that is off unless set. */
    public static Option<Boolean> flag(String name, String label, String help) {
        return of(name, label, OptionType.FLAG, help).orElse(false);
    }

    public Option<T> optional() {
        return new Option<>(name, label, type, help, false, null, prominent, relevant);
    }

    public Option<T> orElse(Object stored) {
        return new Option<>(name, label, type, help, false, stored, prominent, relevant);
    }

    public Option<T> shownFirst() {
        return new Option<>(name, label, type, help, required, fallback, true, relevant);
    }

    /** Offered only while another option has one of these values. */
    public Option<T> onlyWith(Option<String> other, String... values) {
        Predicate<Map<String, @Nullable Object>> chosen =
                stored -> Arrays.asList(values).contains(stored.getOrDefault(other.name, other.fallback));
        return new Option<>(name, label, type, help, required, fallback, prominent, chosen);
    }

    /** Whether it is a test that a row passes or fails, or a list of them. Such an option is named where or condition. */
    public boolean isCondition() {
        OptionType<?> single = type instanceof ListType<?> list ? list.item() : type;
        return single == OptionType.EXPRESSION && (name.equals(RowMatch.WHERE) || name.equals("condition"));
    }

    /** Offered only while another option is not set. */
    public Option<T> onlyWithout(Option<?> other) {
        return new Option<>(
                name, label, type, help, required, fallback, prominent, stored -> stored.get(other.name) == null);
    }

    /** By name alone: hashing every component would link a method for each option type at start-up. */
    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
