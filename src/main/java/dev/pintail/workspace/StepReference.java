package dev.pintail.workspace;

import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.function.FormulaFunctions;
import dev.pintail.function.Builtins;
import dev.pintail.function.nexla.NexlaFunctions;
import dev.pintail.project.Json;
import dev.pintail.sql.postgres.PostgresLimitation;
import dev.pintail.sql.spark.SparkLimitation;
import dev.pintail.step.Example;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The step reference, as Markdown that also reads well in a terminal. It comes from the declarations alone. */
public final class StepReference {
    private StepReference() {}

    /** A line for each step. */
    public static String list() {
        StringBuilder text = new StringBuilder();
        for (StepCategory category : StepCategory.values()) {
            text.append(category.title()).append('\n');
            within(category).forEach(type -> text.append("  %-16s %s\n".formatted(type.name(), type.title())));
        }
        return text.toString();
    }

    /** The page docs/steps.md. */
    public static String steps() {
        StringBuilder text =
                new StringBuilder("# Steps\n\n<!-- Generated from the step declarations: see architecture.md. -->\n\n");
        text.append(
                        "`pintail steps TYPE` prints an entry of this page. Every step has these options beside its own:\n\n")
                .append(options(StepType.COMMON));
        for (StepCategory category : StepCategory.values()) {
            text.append("\n## ").append(category.title()).append('\n');
            within(category).forEach(type -> text.append('\n').append(entry(type)));
        }
        return text.toString();
    }

    /** The page docs/formula-functions.md. */
    public static String formulaFunctions() {
        StringBuilder text = new StringBuilder("""
                # Excel functions

                <!-- Generated from the function declarations: see architecture.md. -->

                You can use these in [formulas](formulas.md). An argument in square brackets may be left out.
                """);
        for (FormulaFunctions.Category category : FormulaFunctions.Category.values()) {
            text.append("\n## ")
                    .append(category.title())
                    .append("\n\n")
                    .append(functionTable(category.functions().stream()
                            .map(function -> List.of(
                                    code(function.signature()),
                                    function.help(),
                                    code("=" + function.example()) + " gives " + code(function.result())))
                            .toList()));
        }
        return text.toString();
    }

    /** The page docs/functions.md. */
    public static String functions() {
        List<List<String>> rows = Builtins.all().stream()
                .map(builtin -> List.of(
                        code(builtin.signature()),
                        builtin.help(),
                        code(builtin.example()) + " gives " + code(builtin.result())))
                .toList();
        return "# Python functions\n\n<!-- Generated from the function declarations: see architecture.md. -->\n\n"
                + "These compile to SQL in [expressions](expressions.md).\n\n"
                + functionTable(rows)
                + "\n## nexla_fn\n\n`nexla_fn.call(name, ...)` serves expressions, Python and JavaScript. None in gives None out. Lookup ids and keys match by their text.\n\n"
                + functionTable(NexlaFunctions.all().stream()
                        .map(function -> List.of(
                                code(function.signature()),
                                function.help(),
                                function.example().isEmpty()
                                        ? ""
                                        : code("nexla_fn.call('" + function.name() + "', " + function.example() + ")")
                                                + " gives " + code(function.result())))
                        .toList());
    }

    /** The page docs/spark-support.md. */
    public static String sparkSupport() {
        return "# What Spark scripts support\n\n<!-- Generated from the list of gaps: see architecture.md. -->\n\n"
                + "A [Spark script](exports.md#spark) has every step and [function](functions.md) that a DuckDB script has, but for these."
                + "\nAn export refuses each by its step's name.\n\n"
                + table(
                        List.of("A Spark script cannot", "Which affects"),
                        Stream.of(SparkLimitation.values())
                                .map(gap -> List.of(gap.what(), gap.affects()))
                                .toList());
    }

    /** The page docs/postgres-support.md. */
    public static String postgresSupport() {
        return "# What PostgreSQL scripts support\n\n<!-- Generated from the list of gaps: see architecture.md. -->\n\n"
                + "A [PostgreSQL script](postgres.md) has every step and [function](functions.md) that a DuckDB script has, but for these."
                + "\nAn export refuses each by its step's name.\n\n"
                + table(
                        List.of("A PostgreSQL script cannot", "Which affects"),
                        Stream.of(PostgresLimitation.values())
                                .map(gap -> List.of(gap.what(), gap.affects()))
                                .toList());
    }

    private static String functionTable(List<List<String>> rows) {
        return rows.stream()
                .map(row -> line(row.stream().map(StepReference::escaped).toList()))
                .collect(Collectors.joining("", "| Function | Gives | Example |\n|---|---|---|\n", ""));
    }

    public static String entry(StepType type) {
        StringBuilder text =
                new StringBuilder("### " + code(type.name()) + ": " + type.title() + "\n\n" + type.help() + "\n\n");
        if (!type.ports().isEmpty()) {
            text.append("Further ports: ")
                    .append(type.ports().stream().map(StepReference::code).collect(Collectors.joining(", ")))
                    .append(".\n\n");
        }
        text.append(options(type.options()));
        for (Example example : type.examples()) {
            String rest = (example.options().equals("{}") ? "" : ", ")
                    + example.options().substring(1);
            text.append("\n```json\n{\"type\": " + Json.oneLine(type.name()) + rest + "\n```\n");
            example.files().forEach((name, content) -> text.append(file(code(name) + ":", content)));
            text.append(sample("Before:", example.before())).append(sample(code(Example.OTHER) + ":", example.other()));
            text.append(example.after().equals(example.before()) ? "" : sample("After:", example.after()));
            example.written().forEach((name, content) -> text.append(file("It writes " + code(name) + ":", content)));
        }
        return text.toString();
    }

    private static Stream<StepType> within(StepCategory category) {
        return Steps.all().stream().filter(type -> type.category() == category);
    }

    private static String options(List<Option<?>> options) {
        return options.stream().flatMap(option -> option(option, "")).collect(Collectors.joining());
    }

    private static Stream<String> option(Option<?> option, String indent) {
        String fallback = option.fallback() == null ? "" : "; default " + code(Json.oneLine(option.fallback()));
        String need = option.required() ? "; required" : fallback;
        Stream<String> own = Stream.of(indent + "- " + code(option.name()) + " ("
                + option.type().describe() + need + "). " + option.help() + "\n");
        return option.type() instanceof ListType<?> list && list.item() instanceof GroupType group
                ? Stream.concat(own, group.options().stream().flatMap(inner -> option(inner, indent + "  ")))
                : own;
    }

    private static String file(String caption, String content) {
        return "\n" + caption + "\n\n```\n" + content + "```\n";
    }

    private static String sample(String caption, String table) {
        if (table.isEmpty()) {
            return "";
        }
        List<List<String>> rows = Example.rows(table).stream()
                .map(row -> row.stream()
                        .map(cell -> cell == null ? "None" : Json.oneLine(cell))
                        .toList())
                .toList();
        return "\n" + caption + "\n\n" + table(Example.header(table), rows);
    }

    /** A Markdown table with its columns lined up. */
    public static String table(List<String> header, List<List<String>> rows) {
        List<List<String>> lines = Stream.concat(Stream.of(header), rows.stream())
                .map(row -> row.stream().map(StepReference::escaped).toList())
                .toList();
        int[] widths = IntStream.range(0, header.size())
                .map(i -> lines.stream()
                        .mapToInt(row -> Math.max(3, width(row.get(i))))
                        .max()
                        .orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder();
        for (List<String> row : lines) {
            boolean first = text.isEmpty();
            text.append(line(IntStream.range(0, widths.length)
                    .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - width(row.get(i))))
                    .toList()));
            text.append(first ? line(Arrays.stream(widths).mapToObj("-"::repeat).toList()) : "");
        }
        return text.toString();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    private static String escaped(String cell) {
        return Wording.oneLine(cell).replace("|", "\\|");
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String code(String text) {
        return "`" + text + "`";
    }
}
