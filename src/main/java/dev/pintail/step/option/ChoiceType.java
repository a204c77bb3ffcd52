package dev.pintail.step.option;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** One of some fixed words. */
public record ChoiceType(List<String> values) implements OptionType<String> {
    public static ChoiceType of(String... values) {
        return new ChoiceType(List.of(values));
    }

    /** The constants' names in lower case. */
    public static ChoiceType of(Enum<?>[] constants) {
        return new ChoiceType(Arrays.stream(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList());
    }

    @Override
    public String read(Object stored, ReadContext context) {
        String value = BasicType.text(this, stored);
        if (!values.contains(value)) {
            throw Diagnostic.invalid(Wording.quote(value) + " is not one of its values.")
                    .withHint(NameSuggestions.hint(value, values))
                    .error();
        }
        return value;
    }

    @Override
    public String describe() {
        return "one of " + Wording.list(values);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
