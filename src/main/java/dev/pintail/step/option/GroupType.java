package dev.pintail.step.option;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import java.util.List;
import java.util.Map;

/** An object with options of its own. */
public record GroupType(List<Option<?>> options) implements OptionType<Options> {
    public static GroupType of(Option<?>... options) {
        return new GroupType(List.of(options));
    }

    @Override
    public Options read(Object stored, ReadContext context) {
        if (!(stored instanceof Map)) {
            throw BasicType.mismatch(this, stored);
        }
        return context.nested(options, Json.members(stored));
    }

    @Override
    public String describe() {
        return "an object with "
                + Wording.list(options.stream().map(Option::name).toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
