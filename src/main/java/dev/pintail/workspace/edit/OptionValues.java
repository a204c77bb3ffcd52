package dev.pintail.workspace.edit;

import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.RowMatch;
import dev.pintail.step.value.CellValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds and changes the stored texts of options by their type, however deep in lists, entries and nested steps. */
public final class OptionValues {
    /** Gives the text that replaces one, or null to remove it. */
    public interface Change {
        @Nullable
        String apply(OptionType<?> type, String stored);
    }

    private final Change change;

    private OptionValues(Change change) {
        this.change = change;
    }

    /** In the steps and in the project's settings. */
    public static Project change(
            Project project, Predicate<OptionType<?>> wanted, Function<String, @Nullable String> change) {
        return change(project, (actual, stored) -> wanted.test(actual) ? change.apply(stored) : stored);
    }

    public static Project change(Project project, Change change) {
        return new Project(
                project.steps().stream().map(step -> change(step, change)).toList(),
                new OptionValues(change).members(Steps.SETTINGS, project.settings()),
                project.layout());
    }

    public static Step change(Step step, Change change) {
        return step.withOptions(new OptionValues(change).members(optionsOf(step.type()), step.options()));
    }

    /** The step without the steps within it, and then each of those likewise. Those within have its id and no input. */
    public static List<Step> unnested(Step step, Predicate<Step> wanted) {
        if (!wanted.test(step)) {
            return List.of();
        }
        Map<String, @Nullable Object> own = new LinkedHashMap<>(step.options());
        List<Step> steps = new ArrayList<>();
        for (Option<?> option : optionsOf(step.type())) {
            if (option.type() == OptionType.STEPS && own.get(option.name()) != null) {
                for (Object stored : Json.items(own.remove(option.name()))) {
                    Map<String, @Nullable Object> inner = Json.members(stored);
                    steps.addAll(unnested(new Step(step.id(), String.valueOf(inner.get("type")), null, inner), wanted));
                }
            }
        }
        steps.add(0, step.withOptions(own));
        return steps;
    }

    private static List<Option<?>> optionsOf(String type) {
        return Steps.named(type).map(StepType::options).orElse(List.of());
    }

    private Map<String, @Nullable Object> members(List<Option<?>> declared, Object stored) {
        Map<String, @Nullable Object> members = Json.members(stored);
        declared.forEach(
                option -> members.computeIfPresent(option.name(), (name, value) -> value(option.type(), value)));
        return members;
    }

    private @Nullable Object value(OptionType<?> type, @Nullable Object stored) {
        OptionType<?> item = type instanceof ListType<?> list ? list.item() : type;
        if (stored instanceof List<?> items && (type instanceof ListType || type == OptionType.STEPS)) {
            return items.stream()
                    .flatMap(each -> each == null ? Stream.of(each) : Stream.ofNullable(value(item, each)))
                    .toList();
        } else if (stored instanceof String text) {
            return change.apply(item == CellValue.TYPE && CellValue.isCode(text) ? OptionType.EXPRESSION : item, text);
        } else if (!(stored instanceof Map<?, ?> object)) {
            return stored;
        } else if (item instanceof MapType<?, ?> map) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            Json.members(stored)
                    .forEach((key, member) -> entries.put(
                            Objects.requireNonNullElse(change.apply(map.key(), key), key), value(map.value(), member)));
            return entries;
        } else if (item == OptionType.MATCH) {
            return members(List.of(Option.of(RowMatch.WHERE, "", OptionType.EXPRESSION, "")), stored);
        } else if (item == OptionType.STEPS) {
            Map<String, @Nullable Object> step = members(optionsOf(String.valueOf(object.get("type"))), stored);
            step.computeIfPresent(Wire.INPUT, (name, input) -> value(OptionType.TABLE, input));
            return step;
        }
        return item instanceof GroupType group ? members(group.options(), stored) : stored;
    }
}
