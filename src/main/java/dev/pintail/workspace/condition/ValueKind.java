package dev.pintail.workspace.condition;

import dev.pintail.formula.FormulaText;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a comparison takes its column and its values for. */
public enum ValueKind {
    TEXT,
    NUMBER,
    DATE,
    /** A timestamp, which is compared by its day. */
    TIME,
    FLAG;

    private static final Pattern NUMERAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)%?");
    private static final int FIRST_YEAR = 1900;

    public static ValueKind of(Type type) {
        return switch (type.kind()) {
            case INTEGER, DECIMAL, FLOAT -> NUMBER;
            case DATE -> DATE;
            case TIMESTAMP -> TIME;
            case BOOLEAN -> FLAG;
            default -> TEXT;
        };
    }

    /** A typed value as a formula has it; empty if it is not of this kind. */
    public Optional<String> literal(String typed) {
        return switch (this) {
            case TEXT -> Optional.of(FormulaText.text(typed));
            case NUMBER ->
                Optional.of(typed.strip())
                        .filter(NUMERAL.asMatchPredicate())
                        .map(number -> number.replaceFirst("\\.(%?)$", "$1"));
            case DATE, TIME -> day(typed.strip()).map(FormulaText::date);
            case FLAG -> Optional.empty();
        };
    }

    private static Optional<LocalDate> day(String text) {
        try {
            // DATE would add 1900 to an earlier year.
            return Optional.of(LocalDate.parse(text)).filter(day -> day.getYear() >= FIRST_YEAR);
        } catch (DateTimeParseException notADate) {
            return Optional.empty();
        }
    }

    /** The sign of a blank cell compared with a valid value. A formula takes a blank for 0, or for an empty text. */
    int compareBlankWith(String typed) {
        return this == NUMBER ? -new BigDecimal(typed.strip().replace("%", "")).signum() : -1;
    }
}
