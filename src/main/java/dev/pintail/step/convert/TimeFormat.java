package dev.pintail.step.convert;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A strftime format, in the codes to which the engine gives Python's meaning. */
record TimeFormat(String codes) {
    private static final Pattern CODE = Pattern.compile("(?s)%(-?.?)");
    private static final String KNOWN = "[aAwdbBmyYHIpMSfzjUWGuV%]|-[dmyHIMSj]";
    private static final Map<String, String> SHORTHANDS = Map.of(
            "F",
            "%Y-%m-%d",
            "T",
            "%H:%M:%S",
            "X",
            "%H:%M:%S",
            "R",
            "%H:%M",
            "D",
            "%m/%d/%y",
            "x",
            "%m/%d/%y",
            "h",
            "%b");
    private static final String EPOCH = "%s";

    static TimeFormat of(String format) {
        if (format.equals(EPOCH)) {
            return new TimeFormat(format);
        } else if (!format.contains("%")) {
            throw Diagnostic.invalid(Words.quote(format) + " has no strftime code.")
                    .withHint("Write it like %d.%m.%Y %H:%M.")
                    .error();
        }
        return new TimeFormat(CODE.matcher(format).replaceAll(code -> {
            if (!code.group(1).matches(KNOWN) && !SHORTHANDS.containsKey(code.group(1))) {
                throw Diagnostic.invalid(Words.quote(code.group()) + " is no code that Pintail knows.")
                        .withHint(
                                "The usual ones are %Y, %y, %m, %b, %B, %d, %H, %I, %p, %M, %S, %f and %z; %s alone is Unix time.")
                        .error();
            }
            return SHORTHANDS.getOrDefault(code.group(1), code.group());
        }));
    }

    private List<Character> letters() {
        return CODE.matcher(codes)
                .results()
                .map(code -> code.group().charAt(code.group().length() - 1))
                .filter(letter -> letter != '%')
                .toList();
    }

    private boolean hasAny(String wanted) {
        return letters().stream().anyMatch(letter -> wanted.indexOf(letter) >= 0);
    }

    boolean hasTime() {
        return hasAny("HIMSfzs");
    }

    /** None if the text does not fit. A time with an offset is moved to the zone. */
    Expr parse(Block block, Expr text, String zone) {
        boolean isoWeek = hasAny("GV");
        if (Set.copyOf(letters()).size() < letters().size()
                || (isoWeek && !(hasAny("G") && hasAny("V") && hasAny("uwaA") && !hasAny("YyUWj")))
                || (hasAny("U") && hasAny("W"))) {
            throw Diagnostic.invalid(Words.quote(codes) + " cannot be used to read a date.")
                    .withHint("Use each code once, and an ISO week only as %G, %V and %u together.")
                    .error();
        } else if (codes.equals(EPOCH)) {
            Expr seconds =
                    Exprs.when(Op.REGEX_FULL_MATCH.of(text, "-?[0-9]{1,11}(\\.[0-9]*)?"), Exprs.cast(text, Type.FLOAT));
            return DateText.inZone(Op.FROM_EPOCH.of(Exprs.cast(Op.MULTIPLY.of(seconds, 1e6), Type.INTEGER)), zone);
        }
        Expr parsed = Op.PARSE_TIME.of(hasAny("z") ? Op.REGEX_REPLACE_FIRST.of(text, "Z$", "+00") : text, codes);
        Expr time = DateText.withFullYear(
                block.let("time", hasAny("z") ? Op.FROM_EPOCH.of(Op.TO_EPOCH.of(parsed)) : parsed));
        return Exprs.when(
                Exprs.not(Op.EQUAL.of(Op.LOWER.of(text), "epoch")), hasAny("z") ? DateText.inZone(time, zone) : time);
    }

    Expr print(Expr time) {
        if (hasAny("zs")) {
            throw Diagnostic.invalid("A converted time has no zone, so it cannot be written with %z or %s.")
                    .error();
        }
        return Op.FORMAT_TIME.of(time, codes);
    }
}
