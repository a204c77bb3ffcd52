package dev.pintail.workspace.edit;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.workspace.condition.Condition;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in a few words what a step does, from the template that its type declares. */
public final class StepCaption {
    /** An option's name, or for a list of entries {@code option.member}. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)(?:\\.(\\w+))?}");

    private static final int LONGEST = 80;
    private static final int LONGEST_LIST = 28;

    private StepCaption() {}

    /** Such as "Trim Campaign". It is the type's title until the options in its template are set. */
    public static String of(Step step) {
        return Steps.named(step.type())
                .map(type -> filled(type, step).orElse(type.title()))
                .orElse("Unknown step " + Wording.quote(Wording.oneLine(step.type())));
    }

    /** The caption of the port's step, with its name if another step has the same caption. */
    public static String of(Port port, Project project) {
        Optional<Step> step = project.step(port.step());
        String caption = step.map(StepCaption::of).orElse(port.step());
        boolean shared = project.steps().stream()
                .filter(other ->
                        !other.id().equals(port.step()) && step.map(Step::type).equals(Optional.of(other.type())))
                .anyMatch(other -> of(other).equals(caption));
        return caption + (shared ? " (" + port.step() + ")" : "") + (port.name().isEmpty() ? "" : ": " + port.name());
    }

    private static Optional<String> filled(StepType type, Step step) {
        String template = type.caption().apply(step.options());
        boolean complete = PLACEHOLDER
                .matcher(template)
                .results()
                .noneMatch(found -> value(type, step, found).isEmpty());
        String text = Wording.oneLine(
                PLACEHOLDER.matcher(template).replaceAll(found -> Matcher.quoteReplacement(value(type, step, found))));
        if (!complete || text.isEmpty() || text.length() > LONGEST) {
            return Optional.empty();
        }
        // A name keeps its case, but a choice that starts the caption gets a capital.
        boolean startsWithChoice = type.options().stream()
                .anyMatch(option ->
                        option.type() instanceof ChoiceType && template.startsWith("{" + option.name() + "}"));
        return Optional.of(startsWithChoice ? text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1) : text);
    }

    private static String value(StepType type, Step step, MatchResult placeholder) {
        for (Option<?> option : type.options()) {
            if (option.name().equals(placeholder.group(1))) {
                Object stored = step.options().getOrDefault(option.name(), option.fallback());
                String member = placeholder.group(2);
                return member == null
                        ? value(option, option.type(), stored)
                        : listed(Json.items(stored).stream()
                                .map(entry ->
                                        Objects.toString(Json.members(entry).get(member), "")));
            }
        }
        return "";
    }

    /** What the caption leaves out: a name that the user has given the step, and its other main settings. */
    public static String detail(Step step) {
        Optional<StepType> type = Steps.named(step.type());
        String template = type.filter(known -> filled(known, step).isPresent())
                .map(known -> known.caption().apply(step.options()))
                .orElse("");
        Set<String> shown = PLACEHOLDER
                .matcher(template)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
        List<Option<?>> others = type.map(StepType::options).orElse(List.of()).stream()
                .filter(option -> !shown.contains(option.name()) && !Detections.isDetail(step, option.name()))
                .filter(option -> option.type() != OptionType.TABLE)
                .toList();
        boolean named = !step.id().matches(Pattern.quote(step.type()) + "(_?\\d+)*")
                && !of(step).toLowerCase(Locale.ROOT)
                        .contains(step.id().replaceFirst("_\\d+$", "").toLowerCase(Locale.ROOT));
        return Wording.oneLine(
                Stream.concat(named ? Stream.of(step.id()) : Stream.empty(), values(others, step.options()))
                        .collect(Collectors.joining(" · ")));
    }

    private static Stream<String> values(List<Option<?>> options, Map<String, @Nullable Object> stored) {
        return options.stream()
                .map(option -> value(option, option.type(), stored.get(option.name())))
                .filter(text -> !text.isEmpty());
    }

    private static String value(Option<?> option, OptionType<?> type, @Nullable Object stored) {
        if (stored == null) {
            return "";
        } else if (option.isCondition()) {
            return Json.items(stored).stream()
                    .map(String::valueOf)
                    .map(text -> Condition.parse(text).map(Condition::describe).orElse(text))
                    .collect(Collectors.joining(" and "));
        } else if (type instanceof ListType<?> list) {
            return listed(Json.items(stored).stream().map(item -> value(option, list.item(), item)));
        } else if (type instanceof MapType) {
            boolean renames = type.equals(ColumnRename.NEW_NAMES);
            return listed(Json.members(stored).entrySet().stream()
                    .map(entry -> entry.getKey()
                            + (renames && !"".equals(entry.getValue()) ? " to " + entry.getValue() : "")));
        } else if (type == OptionType.STEPS) {
            return Wording.count(Json.items(stored).size(), "step");
        } else if (type == OptionType.FLAG) {
            return Boolean.TRUE.equals(stored) ? option.label().toLowerCase(Locale.ROOT) : "";
        } else if (type instanceof GroupType group) {
            return values(group.options(), Json.members(stored)).collect(Collectors.joining(" "));
        } else if (type instanceof ChoiceType) {
            return stored.toString().replace('_', ' ');
        } else if (type instanceof FileType) {
            return stored.toString().replaceAll("/+$", "").replaceAll(".*/(?![^/]*\\*)", "");
        }
        return stored instanceof Map || stored instanceof List ? Json.oneLine(stored) : stored.toString();
    }

    /** The first items, and the number of the others. */
    private static String listed(Stream<String> all) {
        List<String> items = all.filter(item -> !item.isEmpty()).toList();
        int shown = items.size();
        while (shown > 1 && String.join(", ", items.subList(0, shown)).length() > LONGEST_LIST) {
            shown--;
        }
        String first = String.join(", ", items.subList(0, shown));
        return shown < items.size() ? first + " and " + (items.size() - shown) + " more" : first;
    }
}
