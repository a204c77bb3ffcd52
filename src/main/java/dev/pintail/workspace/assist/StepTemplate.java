package dev.pintail.workspace.assist;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A step that is made from the data: its type and its options. */
public record StepTemplate(String type, Map<String, @Nullable Object> options) {
    /** @param options names and values in turn */
    public static StepTemplate of(String type, Object... options) {
        Map<String, @Nullable Object> stored = new LinkedHashMap<>();
        for (int i = 0; i < options.length; i += 2) {
            stored.put(options[i].toString(), options[i + 1]);
        }
        return new StepTemplate(type, stored);
    }

    /** The project with this step behind a port, and before all that the port has fed. */
    public Project insert(Project project, Port feed, String id) {
        Project changed = project.add(new Step(id, type, feed.reference(), options));
        for (Wire wire : StepGraph.wires(project)) {
            if (wire.from().equals(feed)) {
                changed = StepGraph.connect(
                        StepGraph.disconnect(changed, wire), new Wire(Port.main(id), wire.to(), wire.option()));
            }
        }
        List<Step> steps = new ArrayList<>(changed.steps());
        steps.add(project.ids().indexOf(feed.step()) + 1, steps.remove(steps.size() - 1));
        return changed.withSteps(steps);
    }

    /** Whether the way that the grid spells a cell settles its value. In a nested column, 1 and '1' look alike. */
    public static boolean canMatch(Field field, @Nullable String cell) {
        return cell == null || !(field.type().is(Type.Kind.JSON) || field.type().is(Type.Kind.LIST));
    }

    /** Keeps the rows in which a column has this value, as the grid spells it, or else excludes them. */
    public static StepTemplate matching(Field field, @Nullable String cell, boolean keep) {
        String name = field.name();
        if (cell == null) {
            return of("select", "where", reference(name) + (keep ? " is None" : " is not None"));
        } else if (cell.contains("${")) {
            // Spelt so that it is not taken for a parameter.
            String text = Json.oneLine(cell).replace("${", "$\" + \"{");
            return of("select", "where", reference(name) + (keep ? " == " : " != ") + text);
        }
        Object value = field.type().is(Type.Kind.BOOLEAN) ? Boolean.valueOf(cell) : cell;
        if (field.type().isNumber() && cell.matches("-?[\\d.]+(e[-+]?\\d+)?")) {
            value = Objects.requireNonNull(Json.parse(cell));
        }
        return of(keep ? "selecteq" : "selectne", "field", name, "value", value);
    }

    /** Calls a method of text on each of a column's values. */
    static StepTemplate calling(String column, String method) {
        return of("convertx", "field", column, "expression", reference(column) + "." + method + "()");
    }

    public static StepTemplate splitting(String column, String separator, int parts, Schema schema) {
        List<String> names = IntStream.rangeClosed(1, parts)
                .mapToObj(part -> Wording.unused(column + " " + part, schema::has))
                .toList();
        return of("splitfield", "field", column, "pattern", separator.replace("|", "\\|"), "newfields", names);
    }

    /** One row per key, with the sum of every other number column, or else a count. */
    public static StepTemplate grouping(List<String> keys, Schema schema) {
        List<Map<String, @Nullable Object>> sums = schema.fields().stream()
                .filter(field -> field.type().isNumber() && !keys.contains(field.name()))
                .map(field -> rule(field.name(), "sum"))
                .toList();
        Object rules = sums.isEmpty() ? List.of(rule(Wording.unused("Rows", schema::has), "count")) : sums;
        return of("aggregate", "keys", keys, "rules", rules);
    }

    private static Map<String, @Nullable Object> rule(String field, String function) {
        return Json.with(Map.of("field", field), "function", function);
    }

    public static String reference(String column) {
        return "{" + column + "}";
    }
}
