package dev.pintail.workspace.assist;

import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaText;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.ColumnProfile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
        // A new branch follows the earlier ones, so that a workbook's sheets are in the order in which they were added.
        boolean branches = !StepGraph.usedPorts(project).contains(feed);
        Set<String> before = branches ? StepGraph.downstream(project, feed.step()) : Set.of(feed.step());
        steps.add(
                before.stream().mapToInt(project.ids()::indexOf).max().orElse(-1) + 1, steps.remove(steps.size() - 1));
        return changed.withSteps(steps);
    }

    /** Whether the way that the grid spells a cell settles its value. In a nested column, 1 and '1' look alike. */
    public static boolean canMatch(Field field, @Nullable String cell) {
        return cell == null || !(field.type().is(Type.Kind.JSON) || field.type().is(Type.Kind.LIST));
    }

    /** Keeps the rows in which a column has this value, as the grid spells it, or else excludes them. */
    public static StepTemplate matching(Field field, @Nullable String cell, boolean keep) {
        return among(field, Collections.singletonList(cell), keep);
    }

    /** The same for any of several values. */
    public static StepTemplate among(Field field, List<@Nullable String> cells, boolean keep) {
        String name = field.name();
        if (cells.stream().anyMatch(cell -> cell != null && cell.contains("${"))) {
            // A constant would be taken for a parameter, which a formula's text is not.
            String test = cells.stream()
                    .map(cell -> "EXACT(" + FormulaText.column(name) + ", "
                            + FormulaText.text(Objects.toString(cell, "")) + ")")
                    .collect(Collectors.joining(", ", "OR(", ")"));
            return of("select", "where", keep ? "=" + test : "=NOT(" + test + ")");
        }
        List<@Nullable Object> values = new ArrayList<>();
        cells.forEach(cell -> values.add(cell == null ? null : constant(field, cell)));
        Object only = values.size() == 1 ? values.get(0) : null;
        return only != null
                ? of(keep ? "selecteq" : "selectne", "field", name, "value", only)
                : of(keep ? "selectin" : "selectnotin", "field", name, "values", Collections.unmodifiableList(values));
    }

    /** What is stored for a value of the column that is spelt so. */
    static Object constant(Field field, String cell) {
        if (field.type().is(Type.Kind.BOOLEAN) && cell.matches("true|false")) {
            return Boolean.valueOf(cell);
        }
        boolean number = field.type().isNumber() && cell.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?(e[-+]?[0-9]+)?");
        return number ? Objects.requireNonNull(Json.parse(cell)) : cell;
    }

    static StepTemplate trimming(List<String> columns) {
        return of("clean", "fields", columns);
    }

    static StepTemplate changingCase(List<String> columns, String wanted) {
        return of("clean", "fields", columns, "trim", false, "case", wanted);
    }

    public static StepTemplate splitting(String column, String separator, int parts, Schema schema) {
        List<String> names = IntStream.rangeClosed(1, parts)
                .mapToObj(part -> Wording.unused(column + " " + part, schema::has))
                .toList();
        return of("splitfield", "field", column, "pattern", pattern(separator), "newfields", names);
    }

    /** The pattern for exactly this text. */
    static String pattern(String text) {
        return text.replaceAll("[\\\\.^$*+?{}\\[\\]|()]", "\\\\$0");
    }

    /** One row per key, with the sum of every other column of amounts, or else a count. */
    static StepTemplate grouping(List<String> keys, Schema schema, Function<Field, Optional<ColumnProfile>> profiles) {
        List<Map<String, @Nullable Object>> sums = schema.fields().stream()
                .filter(field -> !keys.contains(field.name()) && Amounts.areIn(field, profiles.apply(field)))
                .map(field -> rule(field.name(), "sum"))
                .toList();
        Object rules = sums.isEmpty() ? List.of(rule(Wording.unused("Rows", schema::has), "count")) : sums;
        return of("aggregate", "keys", keys, "rules", rules);
    }

    private static Map<String, @Nullable Object> rule(String field, String function) {
        return Json.with(Map.of("field", field), "function", function);
    }
}
