package dev.pintail.function.nexla;

import dev.pintail.diagnostic.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates and times in the spellings that records have. */
final class DateFunctions {
    private static final String CLOCK =
            "(?:[T ,]+(?<hour>\\d{1,2}):(?<minute>\\d{2})(?::(?<second>\\d{2})(?:[.,](?<fraction>\\d{1,9}))?)? ?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|[+-]\\d{2}(?::?\\d{2})?)?)?";
    private static final String WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?";
    private static final List<Pattern> SPELLINGS = Stream.of(
                    "(?<year>\\d{4})[-/.](?<month>\\d{1,2})[-/.](?<day>\\d{1,2})",
                    "(?<year>\\d{4})(?<month>\\d{2})(?<day>\\d{2})",
                    "(?<day>\\d{1,2})\\.(?<month>\\d{1,2})\\.(?<year>\\d{4})",
                    WEEKDAY + "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?[- ](?<month>[a-z]{3,9})\\.?[-, ]+(?<year>\\d{4})",
                    WEEKDAY + "(?<month>[a-z]{3,9})\\.? (?<day>\\d{1,2})(?:st|nd|rd|th)?,? (?<year>\\d{4})",
                    "(?<day>\\d{1,2})[-/](?<month>\\d{1,2})[-/](?<year>\\d{4})")
            .map(day -> Pattern.compile(day + CLOCK, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Map<String, Long> UNITS =
            Map.of("sss", 1L, "ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L, "w", 604_800_000L);

    private DateFunctions() {}

    /** @param zone of a time that names none */
    static ZonedDateTime read(String text, ZoneId zone) {
        return read(text, zone, false);
    }

    /** @param monthFirst whether 09/08/2017 is in September, and not refused */
    static ZonedDateTime read(String text, ZoneId zone, boolean monthFirst) {
        for (Pattern spelling : SPELLINGS) {
            Matcher parts = spelling.matcher(text.strip());
            if (parts.matches()) {
                boolean eitherOrder = spelling.equals(SPELLINGS.get(SPELLINGS.size() - 1));
                String given = parts.group("zone");
                return within(
                        "is no date",
                        text,
                        () -> day(parts, eitherOrder, monthFirst)
                                .atTime(clock(parts))
                                .atZone(given == null ? zone : ZoneId.of(given.toUpperCase(Locale.ROOT))));
            }
        }
        throw new NexlaArguments.Refusal(Wording.quote(text) + " is no date");
    }

    private static LocalDate day(Matcher parts, boolean eitherOrder, boolean monthFirst) {
        int year = Integer.parseInt(parts.group("year"));
        int day = Integer.parseInt(parts.group("day"));
        String name = parts.group("month").toUpperCase(Locale.ROOT);
        int month = Character.isDigit(name.charAt(0))
                ? Integer.parseInt(name)
                : Arrays.stream(Month.values())
                        .filter(each -> each.name().startsWith(name))
                        .mapToInt(Month::getValue)
                        .findFirst()
                        .orElse(0);
        if (eitherOrder && monthFirst && day > 12) {
            // Taking it day-first would leave the column's other dates wrong.
            throw new NexlaArguments.Refusal(Wording.quote(parts.group()) + " does not start with a month");
        } else if (eitherOrder && monthFirst) {
            return LocalDate.of(year, day, month);
        } else if (eitherOrder && day != month && Math.max(day, month) <= 12) {
            throw new NexlaArguments.Refusal(Wording.quote(parts.group()) + " could be day-first or month-first");
        }
        return eitherOrder && month > 12 ? LocalDate.of(year, day, month) : LocalDate.of(year, month, day);
    }

    private static LocalTime clock(Matcher parts) {
        ToIntFunction<String> number = name -> Integer.parseInt(Objects.requireNonNullElse(parts.group(name), "0"));
        int hour = number.applyAsInt("hour");
        String half = parts.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        }
        int nanos = Integer.parseInt(
                (Objects.requireNonNullElse(parts.group("fraction"), "") + "000000000").substring(0, 9));
        return LocalTime.of(hour, number.applyAsInt("minute"), number.applyAsInt("second"), nanos);
    }

    static ZoneId zone(String name) {
        return within("is no time zone", name, () -> ZoneId.of(name, ZoneId.SHORT_IDS));
    }

    static String inZone(ZonedDateTime time, ZoneId zone) {
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                time.withZoneSameInstant(zone).truncatedTo(ChronoUnit.SECONDS));
    }

    static String fromEpoch(BigDecimal seconds) {
        return within("is too many seconds for a date", seconds.toPlainString(), () -> {
            ZonedDateTime time = Instant.ofEpochSecond(
                            seconds.setScale(0, RoundingMode.FLOOR).longValueExact())
                    .atZone(ZoneOffset.UTC);
            if (time.getYear() < 1 || time.getYear() > 9999) {
                throw new DateTimeException("not a year of four digits");
            }
            return inZone(time, ZoneOffset.UTC);
        });
    }

    static String format(String pattern, ZonedDateTime time) {
        return within(
                "is no date pattern",
                pattern,
                () -> DateTimeFormatter.ofPattern(pattern, Locale.US).format(time));
    }

    static long difference(NexlaArguments given) {
        Duration span = Duration.between(read(given.text(1), ZoneOffset.UTC), read(given.text(2), ZoneOffset.UTC));
        return span.abs().toMillis() / given.choice(0, UNITS);
    }

    private static <T> T within(String complaint, String subject, Supplier<T> work) {
        try {
            return work.get();
        } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
            throw new NexlaArguments.Refusal(Wording.quote(subject) + " " + complaint);
        }
    }
}
