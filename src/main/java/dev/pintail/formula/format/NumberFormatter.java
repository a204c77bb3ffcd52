package dev.pintail.formula.format;

import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.GeneralFormat;
import dev.pintail.formula.value.NumberOperators;
import dev.pintail.function.number.Rounding;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a number by one section of a format code. */
final class NumberFormatter {
    /** Holds the place of a # without a digit while the digits are dealt out. */
    private static final String UNUSED = "#";

    private final FormulaContext context;
    private final List<FormatCode.Token> tokens;

    /** The index of the point, and that of the exponent. One that is missing has the index of what would follow it. */
    private final int point;

    private final int exponent;
    private final boolean grouped;

    /** The power of ten by which percent signs and closing commas scale the number. */
    private final int scaling;

    NumberFormatter(FormulaContext context, String code, FormatCode.Section section) {
        this.context = context;
        this.tokens = section.tokens();
        // One character for each token, so that the section's shape can be matched.
        String shape = tokens.stream().map(NumberFormatter::sign).collect(Collectors.joining());
        this.exponent = (shape + "E").indexOf('E');
        this.point = (shape.substring(0, exponent) + ".").indexOf('.');
        this.grouped = shape.substring(0, point).matches(".*0,+0.*");
        int thousands = Pattern.compile("0(,++)(?!0)")
                .matcher(shape)
                .results()
                .mapToInt(commas -> commas.group(1).length())
                .sum();
        this.scaling = 2 * (shape.length() - shape.replace("%", "").length()) - 3 * thousands;
        if (shape.matches(".*0/.*")
                && tokens.stream().anyMatch(token -> token.text().equals("?"))) {
            throw FormatCode.refusal(code, "writes a fraction, which Pintail cannot do", null);
        } else if (shape.substring(point).matches("\\.0*,0.*")) {
            throw FormatCode.refusal(
                    code, "has a decimal comma", "Write it as \"#,##0.00\", and swap the marks with SUBSTITUTE.");
        } else if (exponent < tokens.size() && digits(0, point).length() != 1) {
            throw FormatCode.refusal(
                    code, "must have one digit before the point for its exponent", "Write it as \"0.00E+00\".");
        } else if (digits(point, exponent).length() > Type.MOST_SCALE) {
            throw FormatCode.refusal(code, "has more than " + Type.MOST_SCALE + " places", null);
        } else if (grouped && shape.substring(0, point).matches(".*0,*[^0,]+0.*")) {
            throw FormatCode.refusal(code, "has both commas and text between its digits", null);
        }
    }

    private static String sign(FormatCode.Token token) {
        return switch (token.kind()) {
            case DIGIT -> "0";
            case EXPONENT -> "E";
            case POINT, COMMA, PERCENT -> token.text();
            default -> token.text().equals("/") ? "/" : "x";
        };
    }

    /** The placeholders among these tokens, as what each gives where there is no digit for it. */
    private String digits(int from, int to) {
        return tokens.subList(from, to).stream()
                .filter(token -> token.kind() == FormatCode.Kind.DIGIT)
                .map(FormatCode.Token::text)
                .collect(Collectors.joining())
                .replace('?', ' ');
    }

    /** @param signed whether a negative number gets a minus sign */
    Expr format(Expr number, boolean signed) {
        Expr size = context.let(Op.ABS.of(
                scaling == 0
                        ? number
                        : NumberOperators.multiply(
                                context, number, NumberOperators.literal(BigDecimal.ONE.scaleByPowerOfTen(scaling)))));
        int places = digits(point, exponent).length();
        Expr power = Exprs.expr(0);
        if (exponent < tokens.size()) {
            Expr scientific = context.let(GeneralFormat.scientific(NumberOperators.real(size)));
            Expr mantissa = context.let(Rounding.NEAREST.toPlaces(
                    context.block(),
                    context.let(Exprs.cast(Op.SLICE.of(scientific, 1, 16), Type.decimal(2, 14))),
                    places));
            Expr carries = context.let(Op.AT_MOST.of(10, mantissa));
            size = context.let(Exprs.when(carries, 1, mantissa));
            power = context.let(Op.ADD.of(GeneralFormat.exponent(scientific), Exprs.when(carries, 1, 0)));
        }
        Expr rounded = context.let(Rounding.NEAREST.toPlaces(context.block(), size, places));
        Expr fixed = context.let(
                rounded.type().is(Type.Kind.FLOAT)
                        ? Op.PRINTF.of("%." + places + "f", rounded)
                        : Exprs.cast(
                                rounded.type().scale() == places
                                        ? rounded
                                        : Exprs.cast(rounded, Type.decimal(Type.MOST_DIGITS, places)),
                                Type.TEXT));
        boolean general = tokens.stream().anyMatch(token -> token.kind() == FormatCode.Kind.GENERAL);
        Expr minus = signed && (general || !digits(0, exponent).isEmpty())
                ? Exprs.and(Op.LESS.of(number, 0), general ? Exprs.TRUE : Op.LESS.of(0, rounded))
                : Exprs.FALSE;
        List<Object> parts = new ArrayList<>(List.of(Exprs.when(minus, "-", "")));
        Expr whole = context.let(Op.TRIM_START.of(places == 0 ? fixed : Op.SLICE.of(fixed, 1, -places - 2), "0"));
        addWhole(parts, whole, size);
        if (point < exponent) {
            parts.add(".");
            addFraction(parts, Op.SLICE.of(fixed, -places, -1));
        }
        if (exponent < tokens.size()) {
            String mark = tokens.get(exponent).text();
            parts.add(Exprs.when(Op.LESS.of(power, 0), mark.charAt(0) + "-", mark.replace("-", "")));
            parts.add(Op.PRINTF.of(
                    "%0" + Math.max(1, digits(exponent, tokens.size()).length()) + "d", Op.ABS.of(power)));
            deal(parts, exponent + 1, tokens.size(), (from, to) -> Exprs.expr(""), size);
        }
        return Exprs.concat(
                parts.stream().filter(part -> !part.equals(Exprs.expr(""))).toArray());
    }

    /** The digits fill the placeholders from the right, and the first takes all that are left. */
    private void addWhole(List<Object> parts, Expr whole, Expr size) {
        String fillers = digits(0, point);
        int count = fillers.length();
        boolean oneRun = IntStream.range(1, point)
                                .filter(i -> isDigit(i)
                                        && !isDigit(i - 1)
                                        && tokens.get(i - 1).kind() != FormatCode.Kind.COMMA)
                                .count()
                        + (isDigit(0) ? 1 : 0)
                <= 1;
        String needed = oneRun ? fillers.replaceFirst("^#+", "") : fillers;
        Expr padding = Op.SLICE.of(needed, 1, Op.GREATEST.of(Op.SUBTRACT.of(needed.length(), Op.LENGTH.of(whole)), 0));
        Expr padded = needed.isEmpty() ? whole : context.let(Exprs.concat(padding, whole));
        deal(
                parts,
                0,
                point,
                (from, to) -> {
                    Expr run = context.let(used(
                            oneRun ? padded : Op.SLICE.of(padded, from == 0 ? 1 : from - count, to - count - 1),
                            needed));
                    return grouped ? withCommas(run) : run;
                },
                size);
        if (count == 0 && point < exponent) {
            parts.add(whole);
        }
    }

    private void addFraction(List<Object> parts, Expr fraction) {
        String fillers = digits(point, exponent);
        Expr needed = context.let(Op.TRIM_END.of(fraction, "0"));
        Expr padded = context.let(
                fillers.matches("0*")
                        ? fraction
                        : Exprs.concat(needed, Op.SLICE.of(fillers, Op.ADD.of(Op.LENGTH.of(needed), 1), -1)));
        deal(
                parts,
                point + 1,
                exponent,
                (from, to) -> used(to - from == fillers.length() ? padded : Op.SLICE.of(padded, from + 1, to), fillers),
                fraction);
    }

    private boolean isDigit(int index) {
        return index < tokens.size() && tokens.get(index).kind() == FormatCode.Kind.DIGIT;
    }

    private static Expr used(Expr digits, String fillers) {
        return fillers.contains(UNUSED) ? Op.REPLACE.of(digits, UNUSED, "") : digits;
    }

    /** Adds the tokens' texts. A run of placeholders is asked for by how many stand before its start and its end. */
    private void deal(List<Object> parts, int from, int to, BiFunction<Integer, Integer, Expr> run, Expr size) {
        int dealt = 0;
        int seen = 0;
        for (int i = from; i <= to; i++) {
            FormatCode.Kind kind =
                    i == to ? FormatCode.Kind.LITERAL : tokens.get(i).kind();
            if (kind == FormatCode.Kind.DIGIT) {
                seen++;
            } else if (kind != FormatCode.Kind.COMMA || seen == 0) {
                if (dealt < seen) {
                    parts.add(run.apply(dealt, seen));
                    dealt = seen;
                }
                if (i < to) {
                    parts.add(
                            kind == FormatCode.Kind.GENERAL
                                    ? GeneralFormat.of(context, size)
                                    : tokens.get(i).text());
                }
            }
        }
    }

    private Expr withCommas(Expr digits) {
        Expr length = context.let(Op.LENGTH.of(digits));
        Expr lead = context.let(Op.ADD.of(Op.REMAINDER.of(Op.SUBTRACT.of(length, 1), 3), 1));
        Expr rest = context.let(Op.SLICE.of(digits, Op.ADD.of(lead, 1), -1));
        // The pattern is slow, and most numbers need one comma at most.
        Expr groups = Exprs.when(
                Op.AT_MOST.of(length, 6), Exprs.concat(",", rest), Op.REGEX_REPLACE_ALL.of(rest, "(...)", ",\\1"));
        Expr all = Exprs.when(Op.AT_MOST.of(length, 3), digits, Exprs.concat(Op.SLICE.of(digits, 1, lead), groups));
        return digits(0, point).contains(" ") ? Op.REPLACE.of(all, " ,", "  ") : all;
    }
}
