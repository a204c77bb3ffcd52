package dev.pintail.function.text;

import dev.pintail.function.Iterables;
import dev.pintail.function.Value;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Methods of constant ASCII text, done at once, so that code can make a dict's keys from its columns' names. */
public final class TextConstantFolder {
    private TextConstantFolder() {}

    /** @param arguments the text itself first */
    public static Optional<Value> of(String method, Map<String, Value> arguments) {
        List<String> texts = constants(arguments.values())
                .filter(text -> text.chars().allMatch(c -> c >= ' ' && c <= '~'))
                .toList();
        if (texts.size() < arguments.size()) {
            return Optional.empty();
        }
        Object result = switch (method + "/" + texts.size()) {
            case "str.lower/1" -> texts.get(0).toLowerCase(Locale.ROOT);
            case "str.upper/1" -> texts.get(0).toUpperCase(Locale.ROOT);
            case "str.strip/1" -> texts.get(0).strip();
            case "str.replace/3" -> texts.get(0).replace(texts.get(1), texts.get(2));
            case "str.startswith/2" -> texts.get(0).startsWith(texts.get(1));
            case "str.endswith/2" -> texts.get(0).endsWith(texts.get(1));
            default -> null;
        };
        return Optional.ofNullable(result).map(Value::of);
    }

    /** So that a pattern can be put together from a list of words. */
    static Optional<Value> joined(Expr separator, Value iterable) {
        return Iterables.known(iterable).flatMap(items -> {
            List<String> texts = constants(items).toList();
            return Exprs.constant(separator, String.class)
                    .filter(known -> texts.size() == items.size())
                    .map(known -> Value.of(String.join(known, texts)));
        });
    }

    private static Stream<String> constants(Collection<Value> values) {
        return values.stream()
                .flatMap(value -> value instanceof Value.Scalar scalar
                        ? Exprs.constant(scalar.expr(), String.class).stream()
                        : Stream.empty());
    }
}
