package dev.pintail.ui.editor;

import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.function.Builtins;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A function of either language, as the function browser shows it.
 *
 * @param example with its result
 * @param call the text that starts a call of it
 */
record FunctionEntry(String name, String signature, String help, String example, String category, String call) {
    static List<FunctionEntry> excel() {
        return Stream.of(FormulaFunctions.Category.values())
                .flatMap(category -> category.functions().stream()
                        .map(function -> new FunctionEntry(
                                function.name(),
                                function.signature(),
                                function.help(),
                                "=" + function.example() + " gives " + function.result(),
                                category.title(),
                                start(function.name(), function.signature()))))
                .toList();
    }

    static List<FunctionEntry> python() {
        return Builtins.all().stream()
                .map(builtin -> new FunctionEntry(
                        builtin.name(),
                        builtin.signature().replace(", /", ""),
                        builtin.help(),
                        builtin.example() + " gives " + builtin.result(),
                        "",
                        start(
                                builtin.method()
                                        ? builtin.name()
                                                .substring(builtin.name().lastIndexOf('.'))
                                        : builtin.name(),
                                builtin.signature())))
                .toList();
    }

    private static String start(String name, String signature) {
        return name + (signature.endsWith("()") ? "()" : "(");
    }

    /** Those that hold every word. A match in the name comes before one in the help. */
    static List<FunctionEntry> search(List<FunctionEntry> all, String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        return all.stream()
                .filter(
                        entry -> Stream.of(wanted.split("\\s+"))
                                .allMatch((entry.name + " " + entry.help + " " + entry.category)
                                        .toLowerCase(Locale.ROOT)::contains))
                .sorted(Comparator.comparingInt(entry -> entry.rank(wanted)))
                .toList();
    }

    private int rank(String wanted) {
        String own = name.toLowerCase(Locale.ROOT);
        List<Boolean> matches = List.of(
                own.equals(wanted),
                own.startsWith(wanted),
                own.contains(wanted),
                help.toLowerCase(Locale.ROOT).contains(wanted),
                true);
        return matches.indexOf(true);
    }
}
