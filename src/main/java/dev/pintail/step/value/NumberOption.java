package dev.pintail.step.value;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Json;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.ReadContext;
import java.math.BigDecimal;

/** A number within limits. A form stores it as the text that was typed, so text is read too. */
public record NumberOption(long least, long most, boolean whole) implements OptionType.Custom<BigDecimal> {
    @Override
    public BigDecimal read(Object stored, ReadContext context) {
        Object given = context.parameters().value(stored);
        String text = given instanceof Number
                ? new BigDecimal(given.toString()).toPlainString()
                : String.valueOf(given).strip();
        if (text.matches(whole ? "-?[0-9]+" : "-?[0-9]*\\.?[0-9]+")) {
            BigDecimal number = new BigDecimal(text);
            if (number.compareTo(BigDecimal.valueOf(least)) >= 0 && number.compareTo(BigDecimal.valueOf(most)) <= 0) {
                return number;
            }
        }
        throw Diagnostic.invalid("It must be " + describe() + ", and is " + Json.oneLine(stored) + ".")
                .error();
    }

    @Override
    public String describe() {
        return (whole ? "a whole number" : "a number") + " from " + least
                + (most == Long.MAX_VALUE ? "" : " to " + most);
    }
}
