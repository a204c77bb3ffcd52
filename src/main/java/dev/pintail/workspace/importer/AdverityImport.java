package dev.pintail.workspace.importer;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.IoOptionTypes;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.edit.Wire;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns an Adverity script into a project. Whatever it does not know stays in the project as it was, and is flagged. */
public final class AdverityImport {
    private static final String SOURCE = "data";
    private static final String SUBTABLE = "subtable";
    private static final String COMMENT = "_comment";
    private static final String WHY = "It is kept as it was, so the project will not run until you mend or remove it.";

    private final List<Step> steps = new ArrayList<>();
    private final List<Diagnostic> flags = new ArrayList<>();

    /** The last step of each subtable. That of the main table is under "". */
    private final Map<String, String> ends = new LinkedHashMap<>();

    /** @param flags what the user must look at */
    public record Result(ProjectDocument document, List<Diagnostic> flags) {}

    private AdverityImport() {}

    /** @param target where the project will be stored */
    public static Result of(byte[] script, Path data, Path target) {
        ProjectDocument empty = new ProjectDocument(Project.EMPTY, target);
        AdverityImport imported = new AdverityImport();
        imported.steps.add(new Step(SOURCE, "read", null, Map.of("path", empty.pathTo(data))));
        imported.ends.put("", SOURCE);
        instructions(Json.parse(script, "The script")).forEach(imported::add);
        // The main table's last step goes last, so that a step which is added to the file continues it.
        Step last =
                Project.EMPTY.withSteps(imported.steps).step(imported.end("")).orElseThrow();
        imported.steps.remove(last);
        imported.steps.add(last);
        return new Result(empty.with(Project.EMPTY.withSteps(imported.steps)), List.copyOf(imported.flags));
    }

    private record Instruction(String name, Map<String, @Nullable Object> options) {}

    private static List<Instruction> instructions(@Nullable Object script) {
        List<Instruction> instructions = new ArrayList<>();
        String form = "A script looks like [[\"select\", {\"where\": \"...\"}], ...].";
        if (!(script instanceof List<?> pairs)) {
            throw Diagnostic.invalid("The script is no list of instructions.")
                    .withHint(form)
                    .error();
        }
        for (Object each : pairs) {
            if (!(each instanceof List<?> pair
                    && !pair.isEmpty()
                    && pair.get(0) instanceof String name
                    && (pair.size() == 1 || (pair.size() == 2 && pair.get(1) instanceof Map)))) {
                throw Diagnostic.invalid(
                                "Instruction " + (instructions.size() + 1) + " is no pair of a name and its options.")
                        .withHint(form)
                        .error();
            }
            instructions.add(new Instruction(name, Json.members(pair.get(pair.size() - 1))));
        }
        return instructions;
    }

    private String end(String subtable) {
        return ends.getOrDefault(subtable, Objects.requireNonNull(ends.get("")));
    }

    private void add(Instruction instruction) {
        String key = instruction.options.keySet().stream()
                .filter(SUBTABLE::equalsIgnoreCase)
                .findFirst()
                .orElse(SUBTABLE);
        String subtable = instruction.options.get(key) instanceof String name ? name : "";
        instruction.options.remove(key, subtable);
        String stem =
                (subtable.isEmpty() || ends.containsKey(subtable) ? instruction.name : subtable).replace('.', '_');
        String id = Project.EMPTY.withSteps(steps).freeId(stem.isBlank() ? "step" : stem);
        Step step = translate(id, instruction);
        steps.add(
                step.withInput(Steps.named(step.type()).filter(StepType::source).isPresent() ? null : end(subtable)));
        ends.put(subtable, id);
    }

    private Step translate(String id, Instruction instruction) {
        Optional<StepType> type = Steps.named(instruction.name.toLowerCase(Locale.ROOT));
        Map<String, @Nullable Object> given = new LinkedHashMap<>(instruction.options);
        Object comment = given.remove(COMMENT);
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        if (type.isEmpty()) {
            flag(id, "Pintail has no instruction " + Wording.quote(instruction.name) + ".", WHY);
        }
        given.forEach((key, value) -> {
            Optional<Option<?>> option = type.flatMap(known -> AdverityNames.option(known, key));
            boolean blank = value == null
                    || (Set.of("", List.of(), Map.of()).contains(value)
                            && option.filter(known -> known.type() == OptionType.CONSTANT)
                                    .isEmpty());
            if (blank && (option.isEmpty() || !option.get().required() || value != null)) {
                return;
            } else if (option.isPresent() && !options.containsKey(option.get().name())) {
                options.put(option.get().name(), value == null ? null : value(id, option.get(), key, value));
                return;
            }
            // Under a name that the project file does not read as something else.
            Set<String> reserved = Set.of("id", "type", Wire.INPUT);
            options.put(Wording.unused(key, name -> options.containsKey(name) || reserved.contains(name)), value);
            type.ifPresent(known ->
                    flag(id, "The option " + Wording.quote(key) + " of " + instruction.name + " is unknown.", WHY));
        });
        type.ifPresent(known -> {
            AdverityNames.reshape(known, options);
            known.options().stream()
                    .filter(option -> option.required() && !options.containsKey(option.name()))
                    .forEach(option -> flag(id, "The option " + Wording.quote(option.name()) + " is not set.", null));
        });
        if (comment != null && !comment.equals("")) {
            options.put(StepType.NOTE.name(), comment instanceof String text ? text : Json.oneLine(comment));
        }
        return new Step(id, type.map(StepType::name).orElse(instruction.name), null, options);
    }

    private Object value(String id, Option<?> option, String key, Object given) {
        // A form has a list where Pintail takes one stream or one table.
        boolean single = option.type() == OptionType.TABLE || option.type() == IoOptionTypes.STREAM;
        Object value = single && given instanceof List<?> one && one.size() == 1 ? one.get(0) : given;
        if (single && value instanceof List) {
            String message = "A join takes one other table, and " + Wording.quote(key) + " names several.";
            flag(id, message, "Add a join for each.");
        }
        OptionType<?> type = option.type() instanceof ListType<?> list ? list.item() : option.type();
        if (!option.name().equals(key) && !option.name().equals(AdverityNames.plain(key))) {
            flags.add(Diagnostic.note(Wording.quote(key) + " was taken as " + Wording.quote(option.name()) + ".")
                    .inStep(id));
        }
        if (type == OptionType.TABLE) {
            return value instanceof List<?> names
                    ? names.stream()
                            .map(name -> reference(id, String.valueOf(name)))
                            .toList()
                    : reference(id, value.toString());
        } else if (type == OptionType.STEPS) {
            return instructions(value).stream()
                    .map(inner -> {
                        Step step = translate(id, inner);
                        Map<String, @Nullable Object> stored = new LinkedHashMap<>(Map.of("type", step.type()));
                        stored.putAll(step.options());
                        return stored;
                    })
                    .toList();
        } else if (type instanceof GroupType group && option.type() instanceof ListType<?>) {
            return Json.items(value).stream()
                    .map(entry -> entry instanceof Map ? entry(id, group, Json.members(entry)) : entry)
                    .toList();
        } else if (type == IoOptionTypes.STREAM) {
            flags.add(Diagnostic.note(
                            "Add " + Json.oneLine(value) + " to the project's streams, with the path of the files.")
                    .inStep(id));
        } else if (type instanceof ChoiceType choice && choice.values().contains(AdverityNames.choice(value))) {
            return AdverityNames.choice(value);
        } else if (type instanceof ChoiceType choice) {
            String message = Json.oneLine(value) + " is no value of " + Wording.quote(option.name()) + ".";
            flag(id, message, NameSuggestions.hint(value.toString(), choice.values()));
        }
        return value;
    }

    /** One of a list of rules. */
    private Map<String, @Nullable Object> entry(String id, GroupType group, Map<String, @Nullable Object> given) {
        Map<String, @Nullable Object> entry = new LinkedHashMap<>();
        given.forEach((key, value) -> {
            Optional<Option<?>> option =
                    AdverityNames.option(group.options(), key).filter(known -> !entry.containsKey(known.name()));
            if (value == null || value.equals("")) {
                return;
            } else if (option.isPresent()) {
                entry.put(option.get().name(), value(id, option.get(), key, value));
            } else {
                entry.put(Wording.unused(key, entry::containsKey), value);
                flag(id, "The option " + Wording.quote(key) + " of a rule is unknown.", WHY);
            }
        });
        return entry;
    }

    private String reference(String id, String subtable) {
        if (!ends.containsKey(subtable)) {
            String message = "No instruction before it makes the subtable " + Wording.quote(subtable) + ".";
            flag(id, message, "Wire that input yourself.");
            return "subtable " + subtable;
        }
        return end(subtable);
    }

    private void flag(String id, String message, @Nullable String hint) {
        flags.add(Diagnostic.warning(message).withHint(hint).inStep(id));
    }
}
