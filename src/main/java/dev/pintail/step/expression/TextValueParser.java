package dev.pintail.step.expression;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads text as numbers or dates in each of the usual ways, just well enough to tell their order. */
final class TextValueParser {
    private static final String SPACE = "[ \u00a0\u202f]";
    private static final String CURRENCY =
            "(?:[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|kr\\.?|zł|Kč)";
    private static final String NUMBER = "[-+−(]?(?:" + CURRENCY + SPACE + "?)?[-+−]?"
            + "([.,]?[0-9](?:[0-9.,'’ \u00a0\u202f]*[0-9])?)([eE][-+]?[0-9]{1,3})?(?:" + SPACE + "?(?:%|" + CURRENCY
            + "))?[-)]?";

    /** The class of all letters would take the engine long to compile. */
    private static final String WORD = "[A-Za-zÀ-ÿ]{3,9}\\.?";

    private static final String DAY =
            "[0-9]{1,4}[-/.] ?[0-9]{1,2}[-/.] ?[0-9]{1,4}\\.?|[0-9]{4}[-/][0-9]{1,2}|[0-9]{1,2}[-/][0-9]{4}"
                    + "|[0-9]{1,2}(?:st|nd|rd|th)?[-/. ]*" + WORD + "[-/, ]*[0-9]{2,4}"
                    + "|" + WORD + "[- ](?:[0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4}|[0-9]{2}|[0-9]{4})";
    private static final String DATE = "(?:[A-Za-zÀ-ÿ]{2,9}\\.?, )?(" + DAY + ")"
            + "(?:(?:T|,? +)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}(?:\\.[0-9]+)?))? ?([AaPp][Mm])?(?: ?(?:[A-Z]{1,4}|[-+][0-9:]{2,5}))?)?";

    /** What may be a number or a date, in a syntax that Java and the engines share. */
    static final String CANDIDATE = " *(?:" + NUMBER + "|" + DATE + ") *";

    private static final Pattern NUMBER_PARTS = Pattern.compile(NUMBER);
    private static final Pattern DATE_PARTS = Pattern.compile(DATE);
    private static final Pattern ORDINAL = Pattern.compile("(?<=[0-9])(?:st|nd|rd|th)");
    private static final Pattern DAY_PART = Pattern.compile("[0-9]+|[A-Za-zÀ-ÿ]+");
    private static final int MINUTES_PER_DAY = 24 * 60;

    /** Two values in their order as text, of which the first is the greater. The kind is numbers or dates. */
    record Disorder(String kind, String earlier, String later) {}

    private record Reading(String kind, Function<String, Optional<BigDecimal>> value) {
        /** Empty unless it can read them all. */
        Optional<List<BigDecimal>> of(List<String> texts) {
            List<BigDecimal> values = texts.stream()
                    .map(text -> value.apply(text.strip()))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
            return values.size() == texts.size() ? Optional.of(values) : Optional.empty();
        }
    }

    private static final List<Reading> READINGS =
            List.of(numbers('.', ','), numbers(',', '.'), dates("mdy"), dates("dmy"));

    private TextValueParser() {}

    static boolean areNumbersOrDates(List<String> texts) {
        return READINGS.stream().anyMatch(reading -> reading.of(texts).isPresent());
    }

    /** The first two neighbours that some reading of all the texts has the other way round. */
    static Optional<Disorder> disorder(List<String> sorted) {
        for (Reading reading : READINGS) {
            List<BigDecimal> values = reading.of(sorted).orElse(List.of());
            for (int i = 1; i < values.size(); i++) {
                if (values.get(i - 1).compareTo(values.get(i)) > 0) {
                    return Optional.of(new Disorder(reading.kind, sorted.get(i - 1), sorted.get(i)));
                }
            }
        }
        return Optional.empty();
    }

    private static Reading numbers(char mark, char grouping) {
        String group = "[" + grouping + "'’ \u00a0\u202f]";
        Pattern form = Pattern.compile(
                "([0-9]*|[1-9][0-9]{0,2}(?:" + group + "[0-9]{2,3})*" + group + "[0-9]{3})(?:[" + mark + "]([0-9]+))?");
        return new Reading("numbers", text -> {
            Matcher parts = NUMBER_PARTS.matcher(text);
            Matcher digits = form.matcher(parts.matches() ? parts.group(1) : "none");
            if (!digits.matches()) {
                return Optional.empty();
            }
            BigDecimal size = new BigDecimal("0" + digits.group(1).replaceAll("[^0-9]", "") + "."
                    + Objects.requireNonNullElse(digits.group(2), "0")
                    + Objects.requireNonNullElse(parts.group(2), ""));
            boolean negative = text.substring(0, parts.start(1)).matches(".*[-−(].*") || text.endsWith("-");
            return Optional.of(negative ? size.negate() : size);
        });
    }

    /** @param order of month, day and year, where the text leaves it open */
    private static Reading dates(String order) {
        return new Reading("dates", text -> {
            Matcher parts = DATE_PARTS.matcher(text);
            return parts.matches() ? day(parts.group(1), order).map(day -> seconds(day, parts)) : Optional.empty();
        });
    }

    private static BigDecimal seconds(LocalDate day, Matcher time) {
        if (time.group(2) == null) {
            return BigDecimal.valueOf(day.toEpochDay() * MINUTES_PER_DAY * 60);
        }
        long hour = Long.parseLong(time.group(2));
        if (time.group(5) != null) {
            hour = hour % 12 + (time.group(5).equalsIgnoreCase("pm") ? 12 : 0);
        }
        long minutes = day.toEpochDay() * MINUTES_PER_DAY + hour * 60 + Long.parseLong(time.group(3));
        return BigDecimal.valueOf(minutes * 60).add(new BigDecimal(Objects.requireNonNullElse(time.group(4), "0")));
    }

    private static Optional<LocalDate> day(String text, String usual) {
        List<String> parts = DAY_PART.matcher(ORDINAL.matcher(text).replaceAll(""))
                .results()
                .map(MatchResult::group)
                .toList();
        String order = usual;
        if (Character.isLetter(text.charAt(0))) {
            order = "mdy";
        } else if (parts.get(0).length() == 4) {
            order = "ymd";
        } else if (Character.isLetter(parts.get(1).charAt(0))) {
            order = "dmy";
        }
        if (parts.size() == 2) {
            order = order.replace("d", "");
        }
        String year = parts.get(order.indexOf('y'));
        if (year.length() != 2 && year.length() != 4) {
            return Optional.empty();
        }
        int written = Integer.parseInt(year);
        int century = written < 50 ? 2000 : 1900;
        try {
            return Optional.of(LocalDate.of(
                    year.length() == 2 ? century + written : written,
                    month(parts.get(order.indexOf('m'))),
                    parts.size() == 2 ? 1 : Integer.parseInt(parts.get(order.indexOf('d')))));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    /** 0 for a word that names none. */
    private static int month(String word) {
        if (Character.isDigit(word.charAt(0))) {
            return Integer.parseInt(word);
        }
        String start = word.toLowerCase(Locale.ROOT);
        // English needs no locale data, which takes long to load.
        return Stream.of(Month.values())
                .filter(month -> month.name().toLowerCase(Locale.ROOT).startsWith(start))
                .findFirst()
                .or(() -> Stream.of("de", "fr", "es", "it", "pt", "nl")
                        .map(Locale::forLanguageTag)
                        .flatMap(locale -> Stream.of(Month.values())
                                .filter(month -> month.getDisplayName(TextStyle.FULL_STANDALONE, locale)
                                        .toLowerCase(Locale.ROOT)
                                        .startsWith(start)))
                        .findFirst())
                .map(Month::getValue)
                .orElse(0);
    }
}
