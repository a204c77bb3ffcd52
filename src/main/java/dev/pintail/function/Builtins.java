package dev.pintail.function;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every function and method that compiles, by its full name. */
public final class Builtins {
    private static final Map<String, Builtin> ALL = new LinkedHashMap<>();

    static {
        Stream.of(Conversions.ALL, CoreFunctions.ALL, TextMethods.ALL, RegexFunctions.ALL)
                .flatMap(List::stream)
                .forEach(builtin -> ALL.put(builtin.name(), builtin));
    }

    private Builtins() {}

    public static List<Builtin> all() {
        return List.copyOf(ALL.values());
    }

    public static Optional<Builtin> named(String name) {
        return Optional.ofNullable(ALL.get(name));
    }

    /** The names that may follow a module or a type and a dot; for "", those of plain functions. */
    public static List<String> within(String owner) {
        String prefix = owner.isEmpty() ? "" : owner + ".";
        return ALL.keySet().stream()
                .filter(name -> name.startsWith(prefix) && name.indexOf('.', prefix.length()) < 0)
                .map(name -> name.substring(prefix.length()))
                .toList();
    }

    /** A module's constant, such as {@code re.I}. */
    public static Optional<Value> constant(String name) {
        return Optional.ofNullable(Regex.FLAGS.get(name)).map(Value::of);
    }
}
