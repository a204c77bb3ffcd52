package dev.pintail.step.option;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One of some fixed words.
 *
 * @param meanings what a form says for the words that do not explain themselves
 */
public record ChoiceType(List<String> values, Map<String, String> meanings) implements OptionType<String> {

    public ChoiceType(List<String> values) {
        this(values, Map.of());
    }

    public static ChoiceType of(String... values) {
        return new ChoiceType(List.of(values));
    }

    /** The constants' names in lower case. */
    public static ChoiceType of(Enum<?>[] constants) {
        return new ChoiceType(Arrays.stream(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList());
    }

    public ChoiceType meaning(String value, String meaning) {
        Map<String, String> all = new HashMap<>(meanings);
        all.put(value, meaning);
        return new ChoiceType(values, Map.copyOf(all));
    }

    /** A value as a form shows it. The word stays in view, since the help and the manual use it. */
    public String label(String value) {
        String word = value.replace('_', ' ');
        return meanings.containsKey(value) ? meanings.get(value) + " (" + word + ")" : word;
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
