package dev.pintail.formula.format;

import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.ComparisonOperators;
import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.GeneralFormat;
import dev.pintail.formula.value.NumberOperators;
import dev.pintail.formula.value.NumberParsing;
import dev.pintail.formula.value.Operand;
import dev.pintail.formula.value.Scalar;
import dev.pintail.formula.value.Serials;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A value as text by a format code, as the function TEXT gives it. This class picks the code's section for each row. */
public final class TextFormatter {
    private static final int TEXT_SECTION = 3;

    private final FormulaContext context;
    private final String code;
    private final List<FormatCode.Section> forNumbers;
    private final Optional<FormatCode.Section> forText;

    private TextFormatter(FormulaContext context, String code) {
        this.context = context;
        this.code = code;
        List<FormatCode.Section> sections = FormatCode.parse(code).sections();
        FormatCode.Section last = sections.get(sections.size() - 1);
        boolean endsWithText = sections.size() > TEXT_SECTION || last.has(FormatCode.Kind.TEXT);
        this.forText = endsWithText ? Optional.of(last) : Optional.empty();
        this.forNumbers = endsWithText ? sections.subList(0, sections.size() - 1) : sections;
        if (!sections.stream().allMatch(TextFormatter::isEnglish)) {
            throw FormatCode.refusal(
                    code,
                    "has the letters of another language's Excel",
                    "Write d for the day, m for the month and y for the year.");
        }
    }

    /** TT.MM.JJJJ would otherwise give its letters as they stand. */
    private static boolean isEnglish(FormatCode.Section section) {
        String bare = section.tokens().stream()
                .map(token ->
                        token.kind() == FormatCode.Kind.LITERAL && token.text().length() == 1 ? token.text() : " ")
                .collect(Collectors.joining());
        return !bare.matches("(?is).*(?:jj|tt|aa|gg|åå|rr).*");
    }

    public static Expr of(FormulaContext context, Operand value, String code) {
        TextFormatter formatter = new TextFormatter(context, code);
        return context.map(value, formatter::format);
    }

    private Expr format(Scalar value) {
        boolean ofDates = forNumbers.stream().anyMatch(FormatCode.Section::isDate);
        if (value.is(Scalar.Kind.BOOLEAN)) {
            return ofText(context.let(Coercions.text(context, value)));
        } else if (value.is(Scalar.Kind.TEXT) && !ofDates) {
            Expr number = context.let(
                    forNumbers.isEmpty()
                            ? Exprs.none(Type.FLOAT)
                            : Exprs.when(value.isBlank(), 0.0, NumberParsing.real(context, value.expr())));
            return either(Exprs.isNull(number), () -> ofText(context.let(value.orElse(""))), () -> ofNumber(number));
        } else if (ofDates && forNumbers.get(0).isDate() && (!value.is(Scalar.Kind.NUMBER) || forNumbers.size() == 1)) {
            Supplier<Expr> written =
                    () -> DateFormatter.of(context, forNumbers.get(0), context.let(Coercions.time(context, value)));
            // As in yyyy-mm-dd;; a third section says what a blank cell gives.
            return forNumbers.size() > 2
                    ? either(value.isBlank(), () -> ofNumber(Exprs.expr(0)), written)
                    : written.get();
        }
        return ofNumber(context.let(Coercions.number(context, value, false)));
    }

    private Expr either(Expr test, Supplier<Expr> then, Supplier<Expr> otherwise) {
        return Coercions.text(
                context,
                context.choose(test, () -> context.computed(then.get()), () -> context.computed(otherwise.get())));
    }

    private Expr ofText(Expr text) {
        return forText.map(section -> Exprs.concat(section.tokens().stream()
                        .map(token -> token.kind() == FormatCode.Kind.TEXT ? text : token.text())
                        .toArray()))
                .orElse(text);
    }

    private Expr ofNumber(Expr number) {
        return forNumbers.isEmpty() ? ofText(context.let(GeneralFormat.of(context, number))) : fromSection(0, number);
    }

    /** Without conditions, the sections are for positive numbers, negative numbers and zero. */
    private Expr fromSection(int index, Expr number) {
        if (index == forNumbers.size()) {
            return GeneralFormat.of(context, number);
        }
        FormatCode.Section section = forNumbers.get(index);
        FormatCode.Condition condition = section.condition();
        boolean isLast = index == forNumbers.size() - 1;
        boolean conditional = forNumbers.stream().anyMatch(each -> each.condition() != null);
        if (condition == null && !isLast) {
            condition =
                    new FormatCode.Condition(index == 1 ? "<" : forNumbers.size() == 2 ? ">=" : ">", BigDecimal.ZERO);
        }
        // A section for negative numbers writes its own sign.
        boolean signed = condition == null
                ? index == 0 || conditional
                : !(condition.operator().startsWith("<")
                        && !condition.operator().equals("<>")
                        && condition.bound().signum() <= 0);
        Supplier<Expr> written = () -> section.isDate()
                ? DateFormatter.of(
                        context,
                        section,
                        context.let(Serials.toTime(context, signed ? number : context.let(Op.ABS.of(number)))))
                : new NumberFormatter(context, code, section).format(number, signed);
        if (condition == null) {
            return written.get();
        }
        Expr holds = ComparisonOperators.of(
                context,
                condition.operator(),
                context.computed(number),
                context.computed(NumberOperators.literal(condition.bound())));
        return either(holds, written, () -> fromSection(index + 1, number));
    }
}
