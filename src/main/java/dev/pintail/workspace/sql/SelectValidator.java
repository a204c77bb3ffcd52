package dev.pintail.workspace.sql;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's SELECT as DuckDB has parsed it. Only what is listed here as harmless may stand in it. */
final class SelectValidator {
    private static final Set<String> GENERATORS =
            Set.of("range", "generate_series", "unnest", "json_each", "json_tree");
    private static final String LIMITS = "A sql step reads only its inputs: no files, databases or settings.";

    private final Map<String, @Nullable Object> query;
    private final List<Map<String, @Nullable Object>> nodes = new ArrayList<>();

    SelectValidator(String json) {
        Map<String, @Nullable Object> tree = Json.members(Json.parse(json));
        List<@Nullable Object> statements = Json.items(tree.get("statements"));
        if ("parser".equals(tree.get("error_type"))) {
            throw Diagnostic.invalid("The query cannot be read: " + tree.get("error_message") + ".")
                    .error();
        } else if (statements.size() != 1) {
            throw Diagnostic.invalid("It must be one SELECT.")
                    .withHint(LIMITS + " A PIVOT must list its values with IN.")
                    .error();
        }
        query = Json.members(Json.members(statements.get(0)).get("node"));
        gather(query);
    }

    private void gather(@Nullable Object json) {
        if (json instanceof Map<?, ?> map) {
            nodes.add(Json.members(map));
            map.values().forEach(this::gather);
        } else if (json instanceof List<?> items) {
            items.forEach(this::gather);
        }
    }

    private static String text(@Nullable Object node, String key) {
        return Json.members(node).get(key) instanceof String text ? text.toLowerCase(Locale.ROOT) : "";
    }

    void requireHarmless(List<String> inputs, Set<String> barredFunctions) {
        Set<String> tables = new LinkedHashSet<>();
        inputs.forEach(name -> tables.add(name.toLowerCase(Locale.ROOT)));
        for (Map<String, @Nullable Object> node : nodes) {
            // A name that could be a path is never taken as one of the query's own, whatever scope defines it.
            List<@Nullable Object> ctes =
                    Json.items(Json.members(node.get("cte_map")).get("map"));
            Stream.concat(Stream.of(text(node, "cte_name")), ctes.stream().map(entry -> text(entry, "key")))
                    .filter(name -> name.matches("[\\p{L}\\p{N}_ -]+"))
                    .forEach(tables::add);
        }
        for (Map<String, @Nullable Object> node : nodes) {
            String type = text(node, "type");
            String table = Stream.of("catalog_name", "schema_name", "table_name")
                    .map(key -> text(node, key))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining("."));
            String generator = text(node.get("function"), "function_name");
            if (type.equals("base_table") && !(tables.contains(table) && table.equals(text(node, "table_name")))) {
                throw Diagnostic.invalid("There is no table " + Wording.quote(table) + ".")
                        .withHint(LIMITS + " " + NameSuggestions.hint(table, inputs))
                        .error();
            } else if (type.equals("table_function") && !GENERATORS.contains(generator)) {
                throw barred(generator);
            } else if (barredFunctions.contains(text(node, "function_name"))) {
                throw barred(text(node, "function_name"));
            } else if (type.equals("show_ref")
                    || (type.endsWith("_node") && !type.matches("(select|set_operation|(recursive_)?cte)_node"))) {
                throw Diagnostic.invalid("It must be one SELECT.")
                        .withHint(LIMITS)
                        .error();
            }
        }
    }

    private static DiagnosticException barred(String function) {
        return Diagnostic.invalid("The function " + Wording.quote(function) + " cannot be used here.")
                .withHint(LIMITS + " It also gives the same rows each time.")
                .error();
    }

    /** Whether it orders its rows itself, or only picks from one table and so may keep that table's order. */
    boolean settlesOrder() {
        boolean sorts = Json.items(query.get("modifiers")).stream()
                .anyMatch(modifier -> text(modifier, "type").equals("order_modifier"));
        return sorts || nodes.stream().noneMatch(SelectValidator::losesOrder);
    }

    private static boolean losesOrder(Map<String, @Nullable Object> node) {
        return !Json.items(node.get("group_expressions")).isEmpty()
                || text(node, "aggregate_handling").equals("force_aggregates")
                || text(node, "type").matches("join|subquery|pivot|distinct_modifier|set_operation_node")
                || text(node, "class").equals("window");
    }
}
