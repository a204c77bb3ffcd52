package dev.pintail.step.convert;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A cell taken apart as a date, perhaps with a time, in any of the usual spellings. All parts are named values. */
final class DateText {
    private static final String TIME =
            "(?:t|,? (?:at |- )?)([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,]([0-9]+))?)? ?(?:([ap])\\.?m\\.?)? ?"
                    + "(z|utc|gmt|(?:utc|gmt)?[+-][0-9]{1,2}(?::?[0-9]{2})?)?$";
    private static final String WEEKDAY = "^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ";
    private static final String YEAR = "([0-9]{4}|[0-9]{2})";
    private static final String SLASHED = "([0-9]{1,2})[/-]([0-9]{1,2})[/-]" + YEAR;

    /** Each spelling, and how its groups make "year month day". */
    private static final List<Map.Entry<String, String>> FORMS = List.of(
            Map.entry("([0-9]{4})[-/.]([0-9]{1,2}|\\pL+)[-/.]([0-9]{1,2})", "\\1 \\2 \\3"),
            Map.entry("([0-9]{4})([0-9]{2})([0-9]{2})", "\\1 \\2 \\3"),
            Map.entry("([0-9]{1,2})\\. ?([0-9]{1,2})\\. ?" + YEAR, "\\3 \\2 \\1"),
            Map.entry("([0-9]{1,2})(?:st|nd|rd|th)?(?: of)?[-/. ]*(\\pL+)[-/., ]*" + YEAR, "\\3 \\2 \\1"),
            Map.entry("(\\pL+)[-/. ]*([0-9]{1,2})(?:st|nd|rd|th)?[-/, ]+" + YEAR, "\\3 \\1 \\2"));

    /** Twelve at a time: English in full and short, then German. */
    private static final List<String> MONTHS =
            List.of(("january february march april may june july august september october november december "
                            + "jan feb mar apr may jun jul aug sep oct nov dec "
                            + "januar februar märz april mai juni juli august sept oktober november dezember "
                            + "jän feb mär apr mai jun jul aug sep okt nov dez")
                    .split(" "));

    /** Python's rule for a year of two digits: from here on it is in the last century. */
    private static final int PIVOT_YEAR = 69;

    private static final long MINUTE = 60_000_000;

    final Expr hasTime;
    final Expr isSlashed;

    private final Block block;
    private final Expr text;
    private final Expr date;

    DateText(Block block, Expr cell) {
        this.block = block;
        text = block.let("text", Op.TRIM_SPACES.of(Op.REGEX_REPLACE_ALL.of(Op.LOWER.of(cell), "[\\s\\p{Zs}]+", " ")));
        hasTime = block.let("has_time", Op.REGEX_SEARCH.of(text, TIME));
        date = block.let("date", Op.REGEX_REPLACE_FIRST.of(Op.REGEX_REPLACE_FIRST.of(text, TIME, ""), WEEKDAY, ""));
        isSlashed = block.let("slashed", Op.REGEX_FULL_MATCH.of(date, SLASHED));
    }

    /** The day of a cell such as 2026-03-31 or 31.03.2026, at a fraction of the cost; else None. */
    static Expr usual(Block block, Expr cell) {
        Expr day = block.let(
                "day",
                Exprs.cases(
                        List.of(
                                new Expr.When(
                                        Op.NOT_EQUAL.of(Op.BYTE_LENGTH.of(cell), "2026-03-31".length()), Exprs.NONE),
                                new Expr.When(Op.CONTAINS.of(cell, "-"), Op.PARSE_TIME.of(cell, "%Y-%m-%d")),
                                new Expr.When(Op.CONTAINS.of(cell, "."), Op.PARSE_TIME.of(cell, "%d.%m.%Y"))),
                        Exprs.NONE));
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
    Expr day(boolean dayFirst) {
        List<Expr.When> spellings = Stream.concat(
                        Stream.of(Map.entry(SLASHED, dayFirst ? "\\3 \\2 \\1" : "\\3 \\1 \\2")), FORMS.stream())
                .map(form -> new Expr.When(
                        Op.REGEX_FULL_MATCH.of(date, form.getKey()),
                        Op.REGEX_REPLACE_FIRST.of(date, "^" + form.getKey() + "$", form.getValue())))
                .toList();
        Expr parts = block.let("parts", Op.SPLIT.of(Exprs.cases(spellings, Exprs.NONE), " "));
        Expr year = block.let("year", whole(Op.ITEM.of(parts, 1)));
        Expr century = Exprs.when(
                Op.LESS.of(2, Op.LENGTH.of(Op.ITEM.of(parts, 1))),
                Exprs.when(Op.LESS.of(0, year), 0),
                Exprs.when(Op.LESS.of(year, PIVOT_YEAR), 2000, 1900));
        Expr named = Op.ADD.of(
                Op.REMAINDER.of(Op.SUBTRACT.of(Op.LIST_POSITION.of(Exprs.texts(MONTHS), Op.ITEM.of(parts, 2)), 1), 12),
                1);
        return block.let(
                "day",
                Op.MAKE_DATE.of(
                        Op.ADD.of(century, year),
                        Exprs.coalesce(whole(Op.ITEM.of(parts, 2)), named),
                        whole(Op.ITEM.of(parts, 3))));
    }

    /** The day with its time. One that has an offset is moved to the zone; None if the clock has no such time. */
    Expr time(Expr day, String zone) {
        Expr hour = block.let("hour", whole(group(1)));
        Expr half = block.let("half", group(5));
        Expr hours = Exprs.when(
                Op.EQUAL.of(half, ""),
                hour,
                Exprs.when(
                        Op.AT_MOST.of(hour, 12),
                        Op.ADD.of(Op.REMAINDER.of(hour, 12), Exprs.when(Op.EQUAL.of(half, "p"), 12, 0))));
        Expr clock = Exprs.concat(
                day,
                " ",
                hours,
                ":",
                group(2),
                ":",
                Exprs.coalesce(Op.NULL_IF.of(group(3), ""), "00"),
                ".",
                group(4),
                "0");
        Expr local = block.let("time", Exprs.cast(clock, Type.TIMESTAMP));
        Expr offset = block.let("offset", group(6));

        Expr minutes = Op.ADD.of(
                Op.MULTIPLY.of(
                        Exprs.coalesce(whole(Op.REGEX_GROUP.of(offset, "[+-]([0-9]{2}|[0-9])(?::?[0-9]{2})?$", 1)), 0),
                        60),
                Exprs.coalesce(whole(Op.REGEX_GROUP.of(offset, "[0-9]:?([0-9]{2})$", 1)), 0));
        Expr utc = Op.FROM_EPOCH.of(Op.ADD.of(
                Op.TO_EPOCH.of(local),
                Op.MULTIPLY.of(minutes, Exprs.when(Op.CONTAINS.of(offset, "-"), MINUTE, -MINUTE))));
        return Exprs.when(
                hasTime,
                Exprs.when(Op.EQUAL.of(offset, ""), local, inZone(utc, zone)),
                Exprs.cast(day, Type.TIMESTAMP));
    }

    static Expr inZone(Expr utc, String zone) {
        return zone.equals("UTC") ? utc : Op.UTC_TO_ZONE.of(utc, zone);
    }

    /** Whether a slashed date is a day only if it is read this way. */
    Expr proves(Expr thisWay, Expr otherWay) {
        return Exprs.and(isSlashed, Exprs.notNull(thisWay), Exprs.isNull(otherWay));
    }

    private Expr group(int number) {
        return Op.REGEX_GROUP.of(text, TIME, number);
    }

    private static Expr whole(Expr digits) {
        return Exprs.cast(digits, Type.INTEGER);
    }
}
