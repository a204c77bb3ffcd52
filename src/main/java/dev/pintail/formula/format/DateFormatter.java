package dev.pintail.formula.format;

import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.NumberOperators;
import dev.pintail.formula.value.Serials;
import dev.pintail.function.time.DateParts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.List;

/** Writes a date or a time by one section of a format code, in English. */
final class DateFormatter {
    private DateFormatter() {}

    static Expr of(FormulaContext context, FormatCode.Section section, Expr exact) {
        List<FormatCode.Token> tokens = section.tokens();
        boolean hasFraction = tokens.stream().anyMatch(token -> token.kind() == FormatCode.Kind.DIGIT);
        Expr time = hasFraction || exact.type().is(Type.Kind.DATE) ? exact : context.let(Serials.toSecond(exact));
        List<Object> parts = new ArrayList<>();
        StringBuilder pattern = new StringBuilder();
        int place = 0;
        for (FormatCode.Token token : tokens) {
            Expr own = null;
            if (token.kind() == FormatCode.Kind.ELAPSED) {
                own = elapsed(context, time, token.text());
            } else if (token.kind() == FormatCode.Kind.DIGIT) {
                place++;
                own = Op.SLICE.of(Op.FORMAT_TIME.of(Exprs.cast(time, Type.TIMESTAMP), "%f"), place, place);
            } else if (token.kind() == FormatCode.Kind.DATE && token.text().equals("mmmmm")) {
                own = Op.SLICE.of(Op.FORMAT_TIME.of(time, "%b"), 1, 1);
            } else if (token.kind() == FormatCode.Kind.AM_PM && token.text().length() == "A/P".length()) {
                own = Exprs.when(
                        Op.LESS.of(DateParts.part(Exprs.cast(time, Type.TIMESTAMP), "hour"), 12),
                        token.text().substring(0, 1),
                        token.text().substring(2));
            } else {
                pattern.append(strftime(token, section.has(FormatCode.Kind.AM_PM)));
            }
            if (own != null) {
                parts.add(written(time, pattern));
                parts.add(own);
                pattern.setLength(0);
            }
        }
        parts.add(written(time, pattern));
        return Exprs.concat(parts.stream().filter(part -> !part.equals("")).toArray());
    }

    private static Object written(Expr time, CharSequence pattern) {
        return pattern.length() == 0 ? "" : Op.FORMAT_TIME.of(time, pattern.toString());
    }

    private static String strftime(FormatCode.Token token, boolean twelveHours) {
        if (token.kind() != FormatCode.Kind.DATE) {
            return token.kind() == FormatCode.Kind.AM_PM ? "%p" : token.text().replace("%", "%%");
        }
        int length = token.text().length();
        String number = length == 1 ? "%-" : "%";
        return switch (token.text().charAt(0)) {
            case 'y' -> length <= 2 ? "%y" : "%Y";
            case 'm' -> length <= 2 ? number + "m" : length == 3 ? "%b" : "%B";
            case 'd' -> length <= 2 ? number + "d" : length == 3 ? "%a" : "%A";
            case 'h' -> number + (twelveHours ? "I" : "H");
            case 'n' -> number + "M";
            default -> number + "S";
        };
    }

    private static Expr elapsed(FormulaContext context, Expr time, String unit) {
        Expr seconds = Op.ROUND_EVEN.of(Op.MULTIPLY.of(NumberOperators.real(Serials.of(context, time)), 86_400.0));
        int perUnit = switch (unit.charAt(0)) {
            case 'h' -> 3600;
            case 'm' -> 60;
            default -> 1;
        };
        return Op.PRINTF.of("%0" + unit.length() + "d", Op.QUOTIENT.of(Exprs.cast(seconds, Type.INTEGER), perUnit));
    }
}
