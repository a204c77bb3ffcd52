package dev.pintail.workspace.edit;

import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns to which an edit of a step has given other names.
 *
 * @param names the new name for each old one
 */
public record RenamedColumns(String step, Map<String, String> names) {

    public static RenamedColumns between(Step before, Step after) {
        Map<String, String> names = new LinkedHashMap<>();
        Steps.named(after.type())
                .filter(type -> !type.source() && type.name().equals(before.type()))
                .ifPresent(type -> compare(type.options(), before.options(), after.options(), names));
        names.entrySet()
                .removeIf(name ->
                        name.getKey().equals(name.getValue()) || name.getValue().isEmpty());
        return new RenamedColumns(after.id(), names);
    }

    private static void compare(
            List<Option<?>> options,
            Map<String, @Nullable Object> before,
            Map<String, @Nullable Object> after,
            Map<String, String> names) {
        for (Option<?> option : options) {
            compare(
                    option.type(),
                    before.getOrDefault(option.name(), option.fallback()),
                    after.getOrDefault(option.name(), option.fallback()),
                    names);
        }
    }

    private static void compare(
            OptionType<?> type, @Nullable Object before, @Nullable Object after, Map<String, String> names) {
        if (type.equals(ColumnRename.NEW_NAMES)) {
            Map<String, @Nullable Object> old = Json.members(before);
            Map<String, @Nullable Object> now = Json.members(after);
            Stream.concat(old.keySet().stream(), now.keySet().stream())
                    .forEach(column -> names.put(
                            String.valueOf(old.getOrDefault(column, column)),
                            String.valueOf(now.getOrDefault(column, column))));
        } else if (type == OptionType.NAME && before instanceof String old && after instanceof String now) {
            names.put(old, now);
        } else if (type instanceof GroupType group) {
            compare(group.options(), Json.members(before), Json.members(after), names);
        } else if (type instanceof ListType<?> list) {
            List<@Nullable Object> old = Json.items(before);
            List<@Nullable Object> now = Json.items(after);
            // Once an item has come or gone, its place no longer tells which it is.
            for (int i = 0; old.size() == now.size() && i < old.size(); i++) {
                compare(list.item(), old.get(i), now.get(i), names);
            }
        }
    }

    /** The project with the new names in all later steps. */
    public Project followedIn(Project project) {
        // By way of names that no column has, since two columns may have swapped theirs.
        Map<String, String> interim = new LinkedHashMap<>();
        Project changed = project;
        for (String old : names.keySet()) {
            String unique = "c" + UUID.randomUUID().toString().replace("-", "");
            interim.put(unique, old);
            changed = StepGraph.renameColumn(changed, step, old, unique);
        }
        for (Map.Entry<String, String> each : interim.entrySet()) {
            changed = StepGraph.renameColumn(
                    changed, step, each.getKey(), Objects.requireNonNull(names.get(each.getValue())));
        }
        return changed;
    }

    /** The number of later steps that still use an old name. */
    public long stepsBehind(Project project) {
        return names.isEmpty()
                ? 0
                : followedIn(project).steps().stream()
                        .filter(later -> !project.steps().contains(later))
                        .count();
    }
}
