package dev.pintail.step.convert.date;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.time.LocalDateTime;
import java.time.Month;
import java.util.List;
import java.util.Map;

/** A cell taken apart as a date, perhaps with a time, in any of the usual spellings. All parts are named values. */
final class DateText {
    private static final String TIME =
            "(?:t|,? (?:at |à |um |- )?)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,]([0-9]+))?)?"
                    + " ?(?:([ap])\\.? ?m\\.?|uhr)? ?(?:((?:utc|gmt)?[+-][0-9]{1,2}(?::?[0-9]{2})?)(?: \\([^()]*\\))?|(z|[a-z]{3,5}))?$";
    private static final int OFFSET_GROUP = 6;
    private static final int MOST_OFFSET_HOURS = 14;
    private static final int ZONE_GROUP = 7;

    /** As Unix and Java print a time: "Mon Jan 05 01:05:00 PST 2026". */
    private static final String YEAR_LAST = "^(.*[a-z] [0-9]{1,2})( [0-9]{2}:[0-9:]+(?: [^ ]+)?)( [0-9]{4})$";

    /** A weekday before the date; after it a full stop, or the word for year or day. */
    private static final String AROUND = "^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? |(?: ?[гр]\\.?| [dr]\\.|[.日일])$";

    private static final String YEAR = "([0-9]{4}|[0-9]{2})";
    private static final String SLASHED = "([0-9]{1,2})[/-]([0-9]{1,2})[/-]" + YEAR;
    private static final String MONTH = "(" + MonthNames.WORD + ")";
    private static final String ORDINAL = "([0-9]{1,2})(?:st|nd|rd|th|er|º)?";

    /** Each spelling, and how its groups make "year month day". A slashed date is taken to have the day first. */
    private static final List<Map.Entry<String, String>> FORMS = List.of(
            Map.entry(SLASHED, "\\3 \\2 \\1"),
            Map.entry(
                    "([0-9]{4})(?:[-/.年년] ?| | m\\. )([0-9]{1,2}|" + MonthNames.WORD + ")(?:[-/.月월] ?| )([0-9]{1,2})",
                    "\\1 \\2 \\3"),
            Map.entry("([0-9]{4})([0-9]{2})([0-9]{2})", "\\1 \\2 \\3"),
            Map.entry("([0-9]{1,2})\\. ?([0-9]{1,2})\\. ?" + YEAR, "\\3 \\2 \\1"),
            Map.entry(ORDINAL + "(?: of | de | d[’'])?[-/. ]*" + MONTH + "[-/.,॰ ]*(?:del? )?" + YEAR, "\\3 \\2 \\1"),
            Map.entry(MONTH + "[-/. ]*" + ORDINAL + "[-/, ]+" + YEAR, "\\3 \\1 \\2"));

    /** Excel's count of days, from 1927 to 2099. Other numbers are more likely codes. */
    private static final String SERIAL = "[1-7][0-9]{4}(?:[.,][0-9]+)?";

    private static final double LAST_SERIAL = 73_051;
    private static final long SERIAL_OF_1970 = 25_569;

    /** From here on, a year of two digits is in the last century. */
    private static final int PIVOT_YEAR = 50;

    private static final long SECOND = 1_000_000;
    private static final long MINUTE = 60 * SECOND;
    private static final long DAY_SECONDS = 86_400;

    /** Between a day of 1950 to 1999 and the same day a hundred years on. */
    private static final long CENTURY = 36_525 * DAY_SECONDS * SECOND;

    final Expr hasTime;
    final DateWords.InCell words;

    private final Block block;
    private final Expr text;
    private final Expr date;
    private final Expr isSlashed;
    private final Expr parts;
    private final Expr hasClock;
    private final Expr serial;

    DateText(Block block, Expr cell) {
        this.block = block;
        Expr spaced = Op.TRIM_SPACES.of(Op.REGEX_REPLACE_ALL.of(Op.LOWER.of(cell), "[\\s\\p{Zs}]+", " "));
        text = block.let("text", Op.REGEX_REPLACE_FIRST.of(spaced, YEAR_LAST, "\\1\\3\\2"));
        hasClock = block.let("has_clock", Op.REGEX_SEARCH.of(text, TIME));
        date = block.let("date", Op.REGEX_REPLACE_ALL.of(Op.REGEX_REPLACE_FIRST.of(text, TIME, ""), AROUND, ""));
        isSlashed = block.let("slashed", Op.REGEX_FULL_MATCH.of(date, SLASHED));
        List<Expr.When> spellings = FORMS.stream()
                .map(form -> new Expr.When(
                        Op.REGEX_FULL_MATCH.of(date, form.getKey()),
                        Op.REGEX_REPLACE_FIRST.of(date, "^" + form.getKey() + "$", form.getValue())))
                .toList();
        parts = block.let("parts", Op.SPLIT.of(Exprs.cases(spellings, Exprs.NONE), " "));
        Expr days = block.let(
                "days",
                Exprs.when(
                        Op.REGEX_FULL_MATCH.of(text, SERIAL), Exprs.cast(Op.REPLACE.of(text, ",", "."), Type.FLOAT)));
        serial = block.let("serial", fromSerial(Exprs.when(Op.LESS.of(days, LAST_SERIAL), days)));
        hasTime = block.let("has_time", Exprs.or(hasClock, Exprs.isTrue(Op.LESS.of(Op.FLOOR.of(days), days))));
        Expr month = block.let("month", Op.ITEM.of(parts, 2));
        words = new DateWords.InCell(
                block.let("month_name", Exprs.when(Op.REGEX_SEARCH.of(month, "^[^0-9]"), month)),
                block.let("zone_name", Exprs.when(hasClock, Op.NULL_IF.of(group(ZONE_GROUP), ""))));
    }

    /** To the second, since the fraction of a day is a rounded one. */
    static Expr fromSerial(Expr days) {
        Expr seconds = Exprs.cast(Op.MULTIPLY.of(days, (double) DAY_SECONDS), Type.INTEGER);
        return Op.FROM_EPOCH.of(Op.MULTIPLY.of(Op.SUBTRACT.of(seconds, SERIAL_OF_1970 * DAY_SECONDS), SECOND));
    }

    /** A time that the engine has read with %y, for which its last century starts only with 69. */
    static Expr withCentury(Block block, Expr parsed) {
        Expr time = block.let("time", parsed);
        return Exprs.when(
                Op.LESS.of(time, LocalDateTime.of(2000 + PIVOT_YEAR, 1, 1, 0, 0)),
                time,
                Op.FROM_EPOCH.of(Op.SUBTRACT.of(Op.TO_EPOCH.of(time), CENTURY)));
    }

    /** The day of a cell such as 2026-03-31 or 31.03.2026, at a fraction of the cost; else None. */
    static Expr usual(Block block, Expr cell) {
        List<Expr.When> readings = List.of(
                new Expr.When(Op.NOT_EQUAL.of(Op.BYTE_LENGTH.of(cell), "2026-03-31".length()), Exprs.NONE),
                new Expr.When(Op.CONTAINS.of(cell, "-"), Op.PARSE_TIME.of(cell, "%Y-%m-%d")),
                new Expr.When(Op.CONTAINS.of(cell, "."), Op.PARSE_TIME.of(cell, "%d.%m.%Y")));
        Expr day = block.let("day", Exprs.cases(readings, Exprs.NONE));
        return block.let("day", Exprs.cast(withFullYear(day), Type.DATE));
    }

    /** The engine also takes 25 as a year, and the word infinity as a time. */
    static Expr withFullYear(Expr time) {
        return Exprs.when(
                Exprs.and(
                        Op.AT_MOST.of(LocalDateTime.of(1000, 1, 1, 0, 0), time),
                        Op.LESS.of(time, LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_000))),
                time);
    }

    /** None if it is no day. */
    Expr day(boolean dayFirst, DateWords known) {
        Expr second = Exprs.coalesce(part(2), known.month(words.month(), Month::getValue));
        Expr third = part(3);
        Expr day = dayFirst
                ? day(1, second, third)
                : day(1, Exprs.when(isSlashed, third, second), Exprs.when(isSlashed, part(2), third));
        return block.let("day", Exprs.coalesce(day, Exprs.cast(serial, Type.DATE)));
    }

    private Expr day(int yearPart, Expr month, Expr day) {
        Expr year = block.let("year", part(yearPart));
        Expr century = Exprs.when(
                Op.LESS.of(2, Op.LENGTH.of(Op.ITEM.of(parts, yearPart))),
                Exprs.when(Op.LESS.of(0, year), 0),
                Exprs.when(Op.LESS.of(year, PIVOT_YEAR), 2000, 1900));
        return Op.MAKE_DATE.of(Op.ADD.of(century, year), month, day);
    }

    /** Whether it is three numbers of which none has four digits. */
    Expr hasShortYear() {
        return Op.REGEX_FULL_MATCH.of(date, "[0-9]{1,2}[-/.] ?[0-9]{1,2}[-/.] ?[0-9]{2}");
    }

    /** The day of such a date if its first number is the year; else None. */
    Expr yearFirst() {
        return Exprs.when(Op.EQUAL.of(Op.LENGTH.of(Op.ITEM.of(parts, 3)), 2), day(3, part(2), part(1)));
    }

    Expr isDotted() {
        return Op.REGEX_SEARCH.of(date, "^[0-9]{1,2}\\. ?[0-9]");
    }

    /** The day of a dotted date if, against custom, it has the month first; else None. */
    Expr dottedMonthFirst() {
        return block.let("day", Exprs.when(isDotted(), day(1, part(3), part(2))));
    }

    /** The day with its time. One that has an offset is moved to the zone; None if the clock has no such time. */
    Expr time(Expr day, String zone, DateWords known) {
        Expr hour = block.let("hour", whole(group(1)));
        Expr half = block.let("half", group(5));
        Expr afternoon = Exprs.when(Op.EQUAL.of(half, "p"), 12, 0);
        Expr ofHalf = Exprs.when(Op.AT_MOST.of(hour, 12), Op.ADD.of(Op.REMAINDER.of(hour, 12), afternoon));
        Expr hours = Exprs.when(Op.EQUAL.of(half, ""), hour, ofHalf);
        Expr seconds = Exprs.coalesce(Op.NULL_IF.of(group(3), ""), "00");
        Expr clock = Exprs.concat(day, " ", hours, ":", group(2), ":", seconds, ".", group(4), "0");
        Expr local = block.let("time", Exprs.cast(clock, Type.TIMESTAMP));
        Expr offset = block.let(
                "offset", Exprs.when(Exprs.isNull(words.zone()), group(OFFSET_GROUP), known.offset(words.zone())));

        Expr offsetHours =
                Exprs.coalesce(whole(Op.REGEX_GROUP.of(offset, "[+-]([0-9]{2}|[0-9])(?::?[0-9]{2})?$", 1)), 0);
        Expr offsetMinutes = Exprs.coalesce(whole(Op.REGEX_GROUP.of(offset, "[0-9]:?([0-9]{2})$", 1)), 0);
        Expr minutes = Op.ADD.of(Op.MULTIPLY.of(offsetHours, 60), offsetMinutes);
        Expr utc = Op.FROM_EPOCH.of(Op.ADD.of(
                Op.TO_EPOCH.of(local),
                Op.MULTIPLY.of(minutes, Exprs.when(Op.CONTAINS.of(offset, "-"), MINUTE, -MINUTE))));
        return Exprs.when(
                hasClock,
                Exprs.when(
                        Op.EQUAL.of(offset, ""),
                        local,
                        Exprs.when(
                                Exprs.and(
                                        Exprs.notNull(offset),
                                        Op.AT_MOST.of(offsetHours, MOST_OFFSET_HOURS),
                                        Op.LESS.of(offsetMinutes, 60)),
                                inZone(utc, zone))),
                Exprs.coalesce(serial, Exprs.cast(day, Type.TIMESTAMP)));
    }

    static Expr inZone(Expr utc, String zone) {
        return zone.equals("UTC") ? utc : Op.UTC_TO_ZONE.of(utc, zone);
    }

    private Expr part(int number) {
        return whole(Op.ITEM.of(parts, number));
    }

    private Expr group(int number) {
        return Op.REGEX_GROUP.of(text, TIME, number);
    }

    private static Expr whole(Expr digits) {
        return Exprs.cast(digits, Type.INTEGER);
    }
}
