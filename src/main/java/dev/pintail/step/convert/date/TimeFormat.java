package dev.pintail.step.convert.date;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.time.Month;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A strftime format, in the codes to which the engine gives Python's meaning. */
record TimeFormat(String codes) {
    private static final Pattern CODE = Pattern.compile("(?s)%(-?.?)");
    private static final Pattern PART = Pattern.compile("(?s)%-?.|\\s+|.");
    private static final String KNOWN = "[aAwdbBmyYHIpMSfzZjUWGuV%]|-[dmyHIMSj]";
    private static final Map<String, String> SHORTHANDS = Map.ofEntries(
            Map.entry("F", "%Y-%m-%d"),
            Map.entry("T", "%H:%M:%S"),
            Map.entry("X", "%H:%M:%S"),
            Map.entry("R", "%H:%M"),
            Map.entry("D", "%m/%d/%y"),
            Map.entry("x", "%m/%d/%y"),
            Map.entry("h", "%b"));
    private static final String EPOCH = "%s";
    private static final String EPOCH_MILLIS = "epoch_millis";
    private static final String SERIAL = "excel_serial";

    /** The formats for a date that is one number. */
    private static final Set<String> NUMBERS = Set.of(EPOCH, EPOCH_MILLIS, SERIAL);

    /** Excel has a 29 February 1900, so its earlier numbers are off by one. */
    private static final double FIRST_SERIAL = 61;

    static TimeFormat of(String format) {
        if (format.equals("epoch_seconds")) {
            return new TimeFormat(EPOCH);
        } else if (NUMBERS.contains(format)) {
            return new TimeFormat(format);
        } else if (!format.contains("%")) {
            throw Diagnostic.invalid(Wording.quote(format) + " has no strftime code.")
                    .withHint("Write it like %d.%m.%Y %H:%M, or as epoch_seconds, epoch_millis or excel_serial.")
                    .error();
        }
        return new TimeFormat(CODE.matcher(format).replaceAll(code -> {
            if (!code.group(1).matches(KNOWN) && !SHORTHANDS.containsKey(code.group(1))) {
                throw Diagnostic.invalid(Wording.quote(code.group()) + " is no code that Pintail knows.")
                        .withHint(
                                "The usual ones are %Y, %y, %m, %b, %B, %d, %H, %I, %p, %M, %S, %f, %z and %Z; %s alone is Unix time.")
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

    /** Whether a cell in this format has a time of day. */
    Expr hasTime(Expr text) {
        return codes.equals(SERIAL)
                ? Op.REGEX_SEARCH.of(text, "[.,][0-9]*[1-9]")
                : Exprs.expr(codes.equals(EPOCH_MILLIS) || hasAny("HIMSfzZs"));
    }

    boolean hasWords() {
        return hasAny("bBZ");
    }

    /** With day and month the other way round; empty if nobody writes that. */
    Optional<TimeFormat> swapped() {
        if (!hasAny("d") || !hasAny("m") || "Yy".indexOf(letters().get(0)) >= 0) {
            return Optional.empty();
        }
        return Optional.of(with(code -> switch (code.charAt(code.length() - 1)) {
            case 'd' -> "%m";
            case 'm' -> "%d";
            default -> code;
        }));
    }

    private TimeFormat with(UnaryOperator<String> change) {
        return new TimeFormat(CODE.matcher(codes).replaceAll(code -> change.apply(code.group())));
    }

    /** A pattern for the whole cell, with groups for what is before the word of one of these codes, the word and the rest. */
    private String around(String letters) {
        StringBuilder pattern = new StringBuilder("(?is)^(\\s*");
        PART.matcher(codes.strip()).results().map(MatchResult::group).forEach(part -> {
            char last = part.charAt(part.length() - 1);
            if (part.isBlank()) {
                pattern.append("\\s+");
            } else if (part.charAt(0) != '%' || last == '%') {
                pattern.append(last < 128 && !Character.isLetterOrDigit(last) ? "\\" + last : part);
            } else if (letters.indexOf(last) >= 0) {
                pattern.append(")(" + MonthNames.WORD + ")\\.?(");
            } else if ("aAbBpZ".indexOf(last) >= 0) {
                pattern.append(MonthNames.WORD + "\\.?");
            } else {
                pattern.append(last == 'z' ? "[-+:0-9z]+" : "[0-9]+");
            }
        });
        return pattern + "\\s*)$";
    }

    private Expr word(Expr text, String letters) {
        return hasAny(letters)
                ? Op.NULL_IF.of(Op.LOWER.of(Op.REGEX_GROUP.of(text, around(letters), 2)), "")
                : Exprs.none(Type.TEXT);
    }

    DateWords.InCell words(Expr text) {
        return new DateWords.InCell(word(text, "bB"), hasAny("z") ? Exprs.none(Type.TEXT) : word(text, "Z"));
    }

    private Expr replacingWord(Block block, Expr text, String letters, Expr replacement) {
        String pattern = around(letters);
        return block.let(
                "text",
                Exprs.concat(Op.REGEX_GROUP.of(text, pattern, 1), replacement, Op.REGEX_GROUP.of(text, pattern, 3)));
    }

    /** Refuses a format that is only good for writing. */
    TimeFormat forReading() {
        boolean isoWeek = hasAny("GV");
        if (Set.copyOf(letters()).size() < letters().size()
                || (isoWeek && !(hasAny("G") && hasAny("V") && hasAny("uwaA") && !hasAny("YyUWj")))
                || (hasAny("U") && hasAny("W"))
                || (hasAny("b") && hasAny("B"))) {
            throw Diagnostic.invalid(Wording.quote(codes) + " cannot be used to read a date.")
                    .withHint("Use each code once, and an ISO week only as %G, %V and %u together.")
                    .error();
        }
        return this;
    }

    /** None if the text does not fit. A time with an offset or a zone's name is moved to the zone. */
    Expr parse(Block block, Expr text, String zone, DateWords known) {
        if (NUMBERS.contains(codes)) {
            return fromNumber(block, text, zone);
        } else if (hasAny("Z")) {
            // The engine knows few zones' names, so the name becomes an offset, or goes if there is one already.
            boolean hasOffset = hasAny("z");
            Expr offset = hasOffset ? Exprs.expr("") : known.offset(word(text, "Z"));
            String replacement = hasOffset ? "" : "%z";
            return with(code -> code.equals("%Z") ? replacement : code)
                    .parse(block, replacingWord(block, text, "Z", offset), zone, known);
        }
        Expr time = block.let("time", byEngine(block, text, zone));
        if (!hasAny("bB")) {
            return time;
        }
        return Exprs.coalesce(time, block.branch(block.let("foreign", Exprs.isNull(time)), () -> {
            Expr english = replacingWord(block, text, "bB", known.month(word(text, "bB"), Month::name));
            return with(code -> code.equals("%b") ? "%B" : code).byEngine(block, english, zone);
        }));
    }

    private Expr fromNumber(Block block, Expr text, String zone) {
        if (codes.equals(SERIAL)) {
            Expr number = Exprs.cast(Op.REPLACE.of(text, ",", "."), Type.FLOAT);
            Expr days = block.let("days", Exprs.when(Op.REGEX_FULL_MATCH.of(text, "[0-9]{1,6}([.,][0-9]*)?"), number));
            return DateText.fromSerial(Exprs.when(Op.AT_MOST.of(FIRST_SERIAL, days), days));
        }
        boolean millis = codes.equals(EPOCH_MILLIS);
        Expr count = Exprs.when(
                Op.REGEX_FULL_MATCH.of(text, "-?[0-9]{1," + (millis ? 14 : 11) + "}(\\.[0-9]*)?"),
                Exprs.cast(text, Type.FLOAT));
        return DateText.inZone(
                Op.FROM_EPOCH.of(Exprs.cast(Op.MULTIPLY.of(count, millis ? 1e3 : 1e6), Type.INTEGER)), zone);
    }

    private Expr byEngine(Block block, Expr text, String zone) {
        Expr parsed = Op.PARSE_TIME.of(hasAny("z") ? Op.REGEX_REPLACE_FIRST.of(text, "Z$", "+00") : text, codes);
        Expr utc = hasAny("z") ? Op.FROM_EPOCH.of(Op.TO_EPOCH.of(parsed)) : parsed;
        Expr full = DateText.withFullYear(block.let("time", utc));
        Expr time = hasAny("y") ? DateText.withCentury(block, full) : full;
        return Exprs.when(
                Exprs.not(Op.EQUAL.of(Op.LOWER.of(text), "epoch")), hasAny("z") ? DateText.inZone(time, zone) : time);
    }

    Expr print(Expr time) {
        if (hasAny("zZ") || NUMBERS.contains(codes)) {
            throw Diagnostic.invalid(
                            "A converted time has no zone, so it cannot be written with %z or %Z, nor as a number.")
                    .error();
        }
        return Op.FORMAT_TIME.of(time, codes);
    }
}
