package dev.pintail.workspace.schedule;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.format.TextStyle;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * When a job runs, in the computer's time zone.
 *
 * @param time an hourly job uses only its minute
 * @param day of a weekly job
 */
public record Timing(Frequency frequency, LocalTime time, DayOfWeek day) {
    public enum Frequency {
        HOURLY("Every hour"),
        DAILY("Every day"),
        WEEKDAYS("Monday to Friday"),
        WEEKLY("Every week");

        public final String label;

        Frequency(String label) {
            this.label = label;
        }
    }

    /** @param time such as 6:30 */
    public static Timing of(Frequency frequency, String time, DayOfWeek day) {
        Matcher parts = Pattern.compile("([01]?\\d|2[0-3])[:.]([0-5]\\d)").matcher(time.strip());
        if (!parts.matches()) {
            throw Diagnostic.invalid(Wording.quote(time) + " is no time of day.")
                    .withHint("Write it like 06:30 or 22:00.")
                    .error();
        }
        return new Timing(
                frequency, LocalTime.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))), day);
    }

    /** Empty for every day. */
    List<DayOfWeek> days() {
        return switch (frequency) {
            case HOURLY, DAILY -> List.of();
            case WEEKDAYS -> List.copyOf(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));
            case WEEKLY -> List.of(day);
        };
    }

    boolean isHourly() {
        return frequency == Frequency.HOURLY;
    }

    public static String name(DayOfWeek day) {
        return day.getDisplayName(TextStyle.FULL, Locale.ENGLISH);
    }

    public String describe() {
        if (isHourly()) {
            return frequency.label + " at minute " + time.getMinute();
        }
        return (frequency == Frequency.WEEKLY ? "Every " + name(day) : frequency.label) + " at " + time;
    }
}
