package dev.pintail.step.option;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.project.Json;
import java.util.ArrayList;
import java.util.List;

/** A lone value counts as a list of one. */
public record ListType<T>(OptionType<T> item) implements OptionType<List<T>> {
    @Override
    public List<T> read(Object stored, ReadContext context) {
        List<T> items = new ArrayList<>();
        for (Object each : Json.items(stored)) {
            T value = BasicType.entry(this, item, each, context);
            if (value instanceof Field field && items.contains(value)) {
                throw Diagnostic.invalid("It names the column " + Wording.quote(field.name()) + " twice.")
                        .error();
            }
            items.add(value);
        }
        return List.copyOf(items);
    }

    @Override
    public String describe() {
        return "a list, each " + item.describe();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
