package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.workspace.edit.Detections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds steps by what a user might call them. */
final class StepSearch {
    private static final int NO_MATCH = 5;

    private StepSearch() {}

    /** Those whose name or title starts with the words come first, then by an alias, then by any of their text. */
    static List<StepType> search(String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        return Steps.all().stream()
                .flatMap(type -> entries(type, wanted))
                .filter(type -> rank(type, wanted) < NO_MATCH)
                .sorted(Comparator.comparingInt(type -> rank(type, wanted)))
                .toList();
    }

    /** A preset with a title is an entry of its own. Any other stands in for the step when its name is being typed. */
    private static Stream<StepType> entries(StepType type, String wanted) {
        StepType first = type.presets().stream()
                .filter(preset -> preset.title().isEmpty()
                        && preset.name().toLowerCase(Locale.ROOT).startsWith(wanted)
                        && rank(type, wanted) > 2)
                .findFirst()
                .map(type::as)
                .orElse(type);
        return Stream.concat(
                Stream.of(first),
                type.presets().stream()
                        .filter(preset -> !preset.title().isEmpty())
                        .map(type::as));
    }

    private static int rank(StepType type, String wanted) {
        List<String> names = Stream.concat(Stream.of(type.name(), type.title()), type.aliases().stream())
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        String all = String.join(" ", names);
        if (wanted.isEmpty() || names.contains(wanted)) {
            return 0;
        } else if (names.stream().anyMatch(name -> name.startsWith(wanted))) {
            return names.stream().limit(2).anyMatch(name -> name.startsWith(wanted)) ? 1 : 2;
        }
        Predicate<String> holdsAllWords =
                text -> Pattern.compile("\\s+").splitAsStream(wanted).allMatch(text::contains);
        if (holdsAllWords.test(all)) {
            return 3;
        }
        return holdsAllWords.test(all + " " + type.help().toLowerCase(Locale.ROOT)) ? 4 : NO_MATCH;
    }

    /** A step's settings in a line: the values of its options, in the order of its form. */
    static String summary(Step step) {
        List<Option<?>> options = Steps.named(step.type()).map(StepType::options).orElse(List.of()).stream()
                .filter(option -> !Detections.isDetail(step, option.name()))
                .toList();
        return Wording.oneLine(values(options, step.options()).collect(Collectors.joining(" · ")));
    }

    private static Stream<String> values(List<Option<?>> options, Map<String, @Nullable Object> stored) {
        return options.stream()
                .filter(option -> stored.get(option.name()) != null && option.type() != OptionType.TABLE)
                .map(option -> option.type() == OptionType.FLAG
                        ? option.name() + " " + stored.get(option.name())
                        : value(option.type(), stored.get(option.name())));
    }

    private static String value(OptionType<?> type, @Nullable Object stored) {
        if (type instanceof ListType<?> list) {
            return Json.items(stored).stream()
                    .map(item -> value(list.item(), item))
                    .collect(Collectors.joining(", "));
        } else if (type instanceof MapType) {
            return String.join(", ", Json.members(stored).keySet());
        } else if (type == OptionType.STEPS) {
            return Wording.count(Json.items(stored).size(), "step");
        } else if (type instanceof GroupType group) {
            return values(group.options(), Json.members(stored)).collect(Collectors.joining(" "));
        }
        return type instanceof FileType ? String.valueOf(stored).replaceAll(".*/", "") : String.valueOf(stored);
    }
}
