package dev.pintail.step.convert.date;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One exact spelling of a date or a time, which the engine reads many times faster than {@link DateText} does, and to
 * the same value.
 */
record QuickDate(String pattern, String format) {
    private static final String DAY = "[0-9]{1,2}";
    private static final String YEAR = "[1-9][0-9]{3}";
    private static final String HOUR = "(?:[01]?[0-9]|2[0-3])";
    private static final String SIXTY = ":[0-5][0-9]";

    private static final Map<String, String> CODES = Map.ofEntries(
            Map.entry("%Y", YEAR),
            Map.entry("%y", "[0-9]{2}"),
            Map.entry("%m", DAY),
            Map.entry("%d", DAY),
            Map.entry("%b", "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"),
            Map.entry(
                    "%B", "(?:January|February|March|April|May|June|July|August|September|October|November|December)"),
            Map.entry("%H", HOUR),
            Map.entry("%I", "(?:0?[1-9]|1[0-2])"),
            Map.entry(":%M", SIXTY),
            Map.entry(":%S", SIXTY),
            Map.entry("%f", "[0-9]{1,6}"),
            Map.entry("%p", "[AP]M"),
            Map.entry("%z", "[+-](?:0[0-9]|1[0-4]):?[0-5][0-9]"),
            Map.entry(".", "[.]"));

    private static final List<String> DAYS = List.of(
            "%Y-%m-%d",
            "%Y/%m/%d",
            "%d.%m.%Y",
            "%d.%m.%y",
            "%b %d, %Y",
            "%B %d, %Y",
            "%d %b %Y",
            "%d %B %Y",
            "%d-%b-%Y",
            "%d-%b-%y");
    private static final List<String> CLOCKS = List.of("%H:%M:%S", "%H:%M", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p");
    private static final List<String> ZONES = List.of("Z", "%z", " %z", " UTC");

    private static QuickDate of(String format) {
        return new QuickDate(
                Pattern.compile(":?%.|\\.").matcher(format).replaceAll(code -> CODES.get(code.group())), format);
    }

    /** The spelling that an example has, if it is one of them. */
    static Optional<QuickDate> of(String example, Optional<Boolean> dayFirst, boolean hasTime) {
        if (example.matches("[0-9]{8}")) {
            return Optional.of(new QuickDate(YEAR + "[0-9]{4}", "%Y%m%d"));
        }
        Stream<String> slashed = dayFirst.stream()
                .map(first -> first ? "%d/%m/" : "%m/%d/")
                .flatMap(start -> Stream.of(start + "%Y", start + "%y", start.replace('/', '-') + "%Y"));
        return Stream.concat(DAYS.stream(), slashed)
                .flatMap(day -> startingWith(day, example, hasTime).stream())
                // An offset could move a time over the turn of the century.
                .filter(spelling -> !(spelling.hasShortYear() && spelling.hasZone()))
                .findFirst();
    }

    static Optional<QuickDate> ofIsoTime(String example) {
        return startingWith("%Y-%m-%d", example, true).filter(spelling -> spelling.format.contains("%M"));
    }

    /** The example's spelling, if its day has this format. */
    private static Optional<QuickDate> startingWith(String day, String example, boolean hasTime) {
        if (!example.matches(of(day).pattern + "(?:[T ,].*)?")) {
            return Optional.empty();
        }
        return Stream.concat(Stream.of(day), hasTime ? withTimes(day) : Stream.empty())
                .map(QuickDate::of)
                .filter(spelling -> example.matches(spelling.pattern))
                .findFirst();
    }

    /** The formats of the examples, with their own separators and times, given the order of the three numbers. */
    static List<String> formats(String order, List<String> examples) {
        return examples.stream()
                .map(example -> {
                    String day = order.replace("/", example.replaceFirst("(?s)^\\D*\\d+(\\D+).*", "$1"));
                    return startingWith(day, example, true)
                            .map(QuickDate::format)
                            .orElse(day);
                })
                .distinct()
                .toList();
    }

    private static Stream<String> withTimes(String day) {
        return Stream.of("T", " ", ", ")
                .flatMap(between -> CLOCKS.stream().map(clock -> day + between + clock))
                .flatMap(time -> Stream.concat(Stream.of(time), ZONES.stream().map(zone -> time + zone)));
    }

    private boolean hasShortYear() {
        return format.contains("%y");
    }

    private boolean hasZone() {
        return ZONES.stream().anyMatch(format::endsWith);
    }

    /** The same timestamp as {@code exact}, which must read this spelling. */
    Expr shortcut(Expr cell, String zone, Expr exact) {
        // Days repeat so often that remembering them is quicker.
        return !format.contains("%M") || (hasZone() && !zone.equals("UTC"))
                ? exact
                : PlainTime.shortcut(cell, format, exact);
    }

    /** A timestamp, or None. One with an offset is moved to the zone. */
    Expr.When read(Block block, Expr cell, String zone) {
        Expr fits = Op.REGEX_FULL_MATCH.of(cell, pattern);
        Expr time = Op.PARSE_TIME.of(cell, format);
        if (hasShortYear()) {
            Expr named = block.let("fits", fits);
            return new Expr.When(named, block.branch(named, () -> DateText.withCentury(block, time)));
        }
        return new Expr.When(fits, hasZone() ? DateText.inZone(Op.FROM_EPOCH.of(Op.TO_EPOCH.of(time)), zone) : time);
    }
}
