package dev.pintail.workspace.history;

import dev.pintail.project.Json;
import dev.pintail.workspace.inspect.PortTotals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run, as the history keeps it.
 *
 * @param message the first error, or what was written
 * @param parameters see {@link StateFolder#parameters}
 * @param pinned the column that is summed at each step, or empty
 * @param rows by step, for those that were counted
 * @param checked the figures of the drift checks, by step and name
 */
public record RunRecord(
        Instant time,
        Outcome outcome,
        long millis,
        String message,
        String parameters,
        String pinned,
        Map<String, BigDecimal> rows,
        Map<String, BigDecimal> sums,
        Map<String, BigDecimal> checked) {
    public enum Outcome {
        SUCCEEDED("Succeeded"),
        IDLE("Nothing new"),
        FAILED("Failed"),
        DRIFTED("Stopped by a check"),
        /** It had drifted, and the user has taken its figures as the ones to compare with. */
        ACCEPTED("Stopped, then accepted");

        public final String label;

        Outcome(String label) {
            this.label = label;
        }
    }

    /** Whether a drift check compares with it. */
    boolean isBaseline() {
        return (outcome == Outcome.SUCCEEDED || outcome == Outcome.ACCEPTED) && !checked.isEmpty();
    }

    RunRecord accepted() {
        return new RunRecord(time, Outcome.ACCEPTED, millis, message, parameters, pinned, rows, sums, checked);
    }

    Map<String, Object> stored() {
        return new TreeMap<>(Map.of(
                "time",
                time.toString(),
                "outcome",
                outcome.name().toLowerCase(Locale.ROOT),
                "milliseconds",
                millis,
                "message",
                message,
                "parameters",
                parameters,
                "pinned",
                pinned,
                "rows",
                rows,
                "sums",
                sums,
                "checked",
                checked));
    }

    /** Empty if it is no record of this version's. */
    static Optional<RunRecord> of(Map<String, @Nullable Object> stored) {
        Function<String, String> text = key -> Objects.toString(stored.get(key), "");
        try {
            return Optional.of(new RunRecord(
                    Instant.parse(text.apply("time")),
                    Outcome.valueOf(text.apply("outcome").toUpperCase(Locale.ROOT)),
                    Long.parseLong(text.apply("milliseconds")),
                    text.apply("message"),
                    text.apply("parameters"),
                    text.apply("pinned"),
                    numbers(stored.get("rows")),
                    numbers(stored.get("sums")),
                    numbers(stored.get("checked"))));
        } catch (DateTimeParseException | IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Map<String, BigDecimal> numbers(@Nullable Object stored) {
        Map<String, BigDecimal> numbers = new LinkedHashMap<>();
        Json.members(stored).forEach((key, value) -> numbers.put(key, new BigDecimal(String.valueOf(value))));
        return numbers;
    }

    /** Such as "+12.5%", or empty if the earlier figure is zero. */
    public static Optional<String> change(BigDecimal before, BigDecimal now) {
        if (before.signum() == 0) {
            return Optional.empty();
        }
        BigDecimal percent = now.subtract(before).movePointRight(2).divide(before.abs(), 1, RoundingMode.UP);
        return Optional.of((percent.signum() > 0 ? "+" : "") + PortTotals.spell(percent.stripTrailingZeros()) + "%");
    }
}
