package dev.pintail.workspace;

import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.Kind;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and changes the stored texts of one kind of option, however deep in lists and entries they stand. */
final class StoredValues {
    private StoredValues() {}

    static Project change(Project project, Class<?> kind, UnaryOperator<String> change) {
        return project.withSteps(
                project.steps().stream().map(step -> change(step, kind, change)).toList());
    }

    /** Where {@code change} gives null, the value is removed. */
    static Step change(Step step, Class<?> kind, Function<String, @Nullable String> change) {
        List<Option<?>> declared =
                Steps.named(step.type()).map(StepType::options).orElse(List.of());
        return step.withOptions(members(declared, step.options(), kind, change));
    }

    private static Map<String, @Nullable Object> members(
            List<Option<?>> declared, Object stored, Class<?> kind, Function<String, @Nullable String> change) {
        Map<String, @Nullable Object> members = Json.members(stored);
        declared.forEach(option ->
                members.computeIfPresent(option.name(), (name, value) -> value(option.kind(), value, kind, change)));
        return members;
    }

    private static @Nullable Object value(
            Kind<?> actual, @Nullable Object stored, Class<?> kind, Function<String, @Nullable String> change) {
        if (kind.isInstance(actual) && stored instanceof String text) {
            return change.apply(text);
        } else if (actual instanceof Kind.Group group && stored instanceof Map) {
            return members(group.options(), stored, kind, change);
        } else if (actual instanceof Kind.ListOf<?> list) {
            return stored instanceof List<?> items
                    ? items.stream()
                            .flatMap(item -> item == null
                                    ? Stream.of(item)
                                    : Stream.ofNullable(value(list.item(), item, kind, change)))
                            .toList()
                    : value(list.item(), stored, kind, change);
        }
        return stored;
    }
}
