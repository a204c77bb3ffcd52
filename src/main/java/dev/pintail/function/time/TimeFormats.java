package dev.pintail.function.time;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Arguments;
import dev.pintail.function.Builtin;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.regex.Regex;
import dev.pintail.function.text.Unicode;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Dates and times to and from text, as Python's {@code datetime} does it. */
public final class TimeFormats {
    private static final Pattern DIRECTIVE = Pattern.compile("(?s)%-?.?");
    private static final Pattern FORMAT_PART = Pattern.compile("(?s)%.?|\\s+|.");
    private static final Set<String> WRITTEN_ALIKE = Set.of(
            "%Y",
            "%m", "%d", "%H", "%M", "%S", "%y", "%b", "%B", "%a", "%A", "%j", "%f", "%p", "%I", "%U", "%W", "%w", "%u",
            "%G", "%V", "%%", "%-d", "%-m", "%-H", "%-I");
    private static final String ISO_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

    /** For each directive, the usual text, which the engine reads as Python does. */
    private static final Map<String, String> USUAL = Map.ofEntries(
            Map.entry("%Y", "[1-9][0-9]{3}"),
            Map.entry("%y", "[0-9]{2}"),
            Map.entry("%m", "(?:1[0-2]|0?[1-9])"),
            Map.entry("%d", "(?:3[01]|[12][0-9]|0?[1-9])"),
            Map.entry("%H", "(?:2[0-3]|1[0-9]|0?[0-9])"),
            Map.entry("%I", "(?:1[0-2]|0?[1-9])"),
            Map.entry("%M", "(?:[1-5][0-9]|0?[0-9])"),
            Map.entry("%S", "(?:[1-5][0-9]|0?[0-9])"),
            Map.entry("%f", "[0-9]{6}"),
            Map.entry("%p", "[AP]M"),
            Map.entry("%b", "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"),
            Map.entry(
                    "%B", "(?:January|February|March|April|May|June|July|August|September|October|November|December)"));

    static final List<Builtin> ALL = List.of(
            new Builtin(
                    "datetime.datetime.strptime(text, format, /)",
                    "The time that text spells, by codes such as %Y-%m-%d.",
                    "datetime.datetime.strptime('1.3.2026', '%d.%m.%Y').month",
                    "3",
                    TimeFormats::parse),
            new Builtin(
                    "datetime.date.fromisoformat(text, /)",
                    "The day that ISO text spells.",
                    "datetime.date.fromisoformat('2026-03-01').year",
                    "2026",
                    call -> iso(call, ISO_DAY, Type.DATE)),
            new Builtin(
                    "datetime.datetime.fromisoformat(text, /)",
                    "The time that ISO text spells.",
                    "datetime.datetime.fromisoformat('2026-03-01T09:30').minute",
                    "30",
                    call -> iso(
                            call,
                            ISO_DAY + "(?:[T ](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,6})?)?)?",
                            Type.TIMESTAMP)),
            new Builtin(
                    "date.strftime(format)",
                    "As text, by codes such as %d.%m.%Y, in English.",
                    "datetime.date(2026, 3, 1).strftime('%d %b')",
                    "'01 Mar'",
                    call -> Value.of(format(DateTimeFunctions.self(call), call.constantText("format")))),
            new Builtin(
                    "date.isoformat()",
                    "As ISO text.",
                    "datetime.datetime(2026, 3, 1, 9).isoformat()",
                    "'2026-03-01T09:00:00'",
                    call -> Value.of(isoText(DateTimeFunctions.self(call), "T"))));

    private TimeFormats() {}

    public static Expr format(Expr time, String format) {
        String spelt = DIRECTIVE.matcher(format).replaceAll(directive -> {
            String code = Map.of("%F", "%Y-%m-%d", "%T", "%H:%M:%S").get(directive.group());
            if (code == null && !WRITTEN_ALIKE.contains(directive.group())) {
                throw new UntranslatableException("the code " + directive.group() + " in strftime");
            }
            return code == null ? directive.group() : code;
        });
        if (spelt.equals("%Y-%m-%d")) {
            // A cast takes a third of the time.
            return Exprs.cast(Exprs.cast(time, Type.DATE), Type.TEXT);
        }
        return spelt.isEmpty() ? Exprs.when(Exprs.notNull(time), "") : Op.FORMAT_TIME.of(time, spelt);
    }

    /** @param time a named value */
    public static Expr isoText(Expr time, String separator) {
        String seconds = "%Y-%m-%d" + separator + "%H:%M:%S";
        if (time.type().is(Type.Kind.DATE)) {
            return Exprs.cast(time, Type.TEXT);
        }
        Expr whole = Op.EQUAL.of(DateTimeFunctions.part(time, "microsecond"), 0);
        return Exprs.when(whole, Op.FORMAT_TIME.of(time, seconds), Op.FORMAT_TIME.of(time, seconds + ".%f"));
    }

    private static Value iso(Arguments call, String usual, Type type) {
        Expr text = call.text("text");
        Expr read = Exprs.cast(
                type.is(Type.Kind.DATE) ? text : Op.REGEX_REPLACE_FIRST.of(text, "^(.{16})$", "\\1:00"), type);
        return read(
                call, "[1-9][0-9]{3}" + usual.substring("[0-9]{4}".length()), "(?s)[0-9]{4}.*", read, "is no ISO date");
    }

    private static Value parse(Arguments call) {
        String format = call.constantText("format");
        List<String> parts =
                FORMAT_PART.matcher(format).results().map(MatchResult::group).toList();
        List<String> codes = parts.stream().filter(part -> part.startsWith("%")).toList();
        long meanings = codes.stream()
                .map(code -> code.replaceAll("[bB]", "m").replace('y', 'Y').replace('I', 'H'))
                .distinct()
                .count();
        if (!USUAL.keySet().containsAll(codes)
                || meanings < codes.size()
                || codes.contains("%I") != codes.contains("%p")
                || codes.isEmpty()) {
            throw new UntranslatableException("strptime with the format " + Wording.quote(format));
        }
        boolean runTogether =
                Pattern.compile("%[^bBp][%0-9]|[0-9]%").matcher(format).find();
        StringBuilder usual = new StringBuilder();
        // Python also takes other cases, other scripts' digits, leap seconds and more white space.
        StringBuilder possible = new StringBuilder("(?i)");
        for (String part : parts) {
            String literal = Regex.escape(part);
            usual.append(USUAL.containsKey(part) ? USUAL.get(part).replace("0?", runTogether ? "0" : "0?") : literal);
            String loose = part.isBlank() ? "[" + Unicode.SPACE_CLASS + "]+" : literal;
            possible.append(
                    switch (part) {
                        case "%Y" -> "\\p{Nd}{4}";
                        case "%m" -> "(?:1[0-2]|0?[1-9])";
                        case "%d" -> "(?:3[01]|[12]\\p{Nd}|[0 ]?[1-9])";
                        case "%f" -> "[0-9]{1,6}";
                        case "%b", "%B", "%p" -> "\\pL+";
                        default -> part.startsWith("%") ? "\\p{Nd}{1,2}" : loose;
                    });
        }
        Expr reading = Op.PARSE_TIME.of(call.text("text"), format);
        String complaint = "does not match the format " + Wording.quote(format);
        return read(call, usual.toString(), possible.toString(), reading, complaint);
    }

    /** The engine reads the usual form; whatever else Python might accept is left to Python. */
    private static Value read(Arguments call, String usual, String possible, Expr reading, String complaint) {
        Block block = call.block();
        Expr text = call.text("text");
        Expr plain = block.let("plain", Op.REGEX_FULL_MATCH.of(text, usual));
        Expr time = block.let("time", Exprs.when(plain, reading));
        block.assumeNot(
                Exprs.when(Exprs.not(plain), Op.REGEX_FULL_MATCH.of(text, possible)), "an unusual spelling of a date");
        block.fail(
                Exprs.and(Exprs.isNull(time), Exprs.notNull(text)),
                Exprs.concat("ValueError: ", Exprs.shown(text), " " + complaint));
        return Value.of(time);
    }
}
