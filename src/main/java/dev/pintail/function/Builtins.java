package dev.pintail.function;

import dev.pintail.diagnostic.Resources;
import dev.pintail.function.json.JsonValues;
import dev.pintail.function.number.MathFunctions;
import dev.pintail.function.number.NumberBases;
import dev.pintail.function.regex.Regex;
import dev.pintail.function.regex.RegexFunctions;
import dev.pintail.function.text.HashFunctions;
import dev.pintail.function.text.PathFunctions;
import dev.pintail.function.text.StringFormatting;
import dev.pintail.function.text.StringModule;
import dev.pintail.function.text.TextLayoutMethods;
import dev.pintail.function.text.TextMethods;
import dev.pintail.function.text.TextTranslation;
import dev.pintail.function.text.UnicodeDataFunctions;
import dev.pintail.function.time.CalendarModule;
import dev.pintail.function.time.DateTimeFunctions;
import dev.pintail.function.time.UnixTimeFunctions;
import dev.pintail.function.web.EncodingFunctions;
import dev.pintail.function.web.UrlFunctions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Every function and method that compiles, by its full name, and the names of those that only Python has. */
public final class Builtins {
    private static final Map<String, Builtin> FUNCTIONS = new LinkedHashMap<>();
    private static final Map<String, Builtin> METHODS = new LinkedHashMap<>();

    static {
        Stream.of(
                        Conversions.ALL,
                        NumberBases.ALL,
                        CoreFunctions.ALL,
                        Iterables.ALL,
                        TextMethods.ALL,
                        TextLayoutMethods.ALL,
                        TextTranslation.ALL,
                        StringFormatting.ALL,
                        RegexFunctions.ALL,
                        DateTimeFunctions.ALL,
                        UnixTimeFunctions.ALL,
                        MathFunctions.ALL,
                        JsonValues.ALL,
                        HashFunctions.ALL,
                        UrlFunctions.ALL,
                        EncodingFunctions.ALL,
                        UnicodeDataFunctions.ALL,
                        CalendarModule.ALL,
                        PathFunctions.ALL)
                .flatMap(List::stream)
                .forEach(builtin -> (builtin.method() ? METHODS : FUNCTIONS).put(builtin.name(), builtin));
    }

    private Builtins() {}

    public static List<Builtin> all() {
        return Stream.concat(FUNCTIONS.values().stream(), METHODS.values().stream())
                .toList();
    }

    public static Optional<Builtin> function(String name) {
        return Optional.ofNullable(FUNCTIONS.get(name));
    }

    /** A datetime has the methods of a date too. */
    public static Optional<Builtin> method(String type, String name) {
        return Optional.ofNullable(METHODS.get(type + "." + name))
                .or(() -> type.equals("datetime") ? method("date", name) : Optional.empty());
    }

    /** A module's constant, such as {@code re.I}. */
    public static Optional<Value> constant(String name) {
        return Optional.<Object>ofNullable(Regex.FLAGS.get(name))
                .or(() -> Optional.ofNullable(MathFunctions.CONSTANTS.get(name)))
                .or(() -> Optional.ofNullable(StringModule.CONSTANTS.get(name)))
                .map(Value::of)
                .or(() -> CalendarModule.constant(name));
    }

    /** All that Python has in a module, or for "" without one; empty if that is not known. */
    public static Optional<List<String>> namesInModule(String module) {
        return Optional.ofNullable(Known.NAMES.get("module " + module));
    }

    /** All that a value of a type has in Python; empty if that is not known. */
    public static Optional<List<String>> namesOfType(String type) {
        return Optional.ofNullable(Known.NAMES.get("type " + type));
    }

    /** Read only when a name does not compile. */
    private static final class Known {
        static final Map<String, List<String>> NAMES = new HashMap<>();

        static {
            Resources.text(Builtins.class, "python-names.txt")
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> NAMES.put(
                            line.substring(0, line.indexOf(':')),
                            List.of(line.substring(line.indexOf(':') + 2).split(" "))));
        }
    }
}
