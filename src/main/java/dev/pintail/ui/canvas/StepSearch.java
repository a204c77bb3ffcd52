package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.project.Json;
import dev.pintail.step.Preset;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.Option;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds steps by what a user might call them. */
final class StepSearch {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Set<String> FILLERS = Set.of("a", "an", "the", "to", "by", "of", "in", "into", "with", "from");

    /** From the best to the worst. */
    private enum Match {
        TITLE,
        ALIAS,
        NAME,
        WORDS_OF_TITLE,
        WORDS_OF_ALIAS,
        START_OF_TITLE,
        START_OF_ALIAS,
        CHOICE,
        ANY_NAMES,
        HELP,
        MISSPELT
    }

    /** @param order among matches of one kind; the lower, the closer */
    private record Hit(StepType type, Match match, int order) {}

    private StepSearch() {}

    /** The best match first; without a query, all that the palette lists. */
    static List<StepType> search(String query) {
        String typed = query.strip().toLowerCase(Locale.ROOT);
        Stream<StepType> entries = Steps.all().stream()
                .filter(type -> !type.traits().contains(StepTrait.UNLISTED)
                        || type.name().equals(typed)
                        || type.title().equalsIgnoreCase(typed))
                .flatMap(type -> entries(type, typed));
        if (typed.isEmpty()) {
            return entries.toList();
        }
        List<Hit> hits = entries.flatMap(type -> hit(type, typed).stream())
                .sorted(Comparator.comparing(Hit::match).thenComparingInt(Hit::order))
                .toList();
        return hits.stream()
                .filter(hit -> hit.match != Match.MISSPELT || hits.get(0).match == Match.MISSPELT)
                .map(hit -> withChoice(hit.type, typed))
                .toList();
    }

    /** A preset with a title is an entry of its own. Any other stands in for the step when its name is being typed. */
    private static Stream<StepType> entries(StepType type, String typed) {
        StepType first = type.presets().stream()
                .filter(preset -> preset.title().isEmpty()
                        && !typed.isEmpty()
                        && preset.name().toLowerCase(Locale.ROOT).startsWith(typed)
                        && hit(type, typed)
                                .filter(own -> own.match.compareTo(Match.CHOICE) < 0)
                                .isEmpty())
                .findFirst()
                .map(type::as)
                .orElse(type);
        return Stream.concat(
                Stream.of(first),
                type.presets().stream()
                        .filter(preset -> !preset.title().isEmpty())
                        .map(type::as));
    }

    private static Optional<Hit> hit(StepType type, String typed) {
        List<String> wanted = words(typed);
        List<String> title = words(type.title());
        List<List<String>> aliases =
                type.aliases().stream().map(StepSearch::words).toList();
        List<String> names = words(type.name() + " " + type.title() + " " + String.join(" ", type.aliases()));
        int exactAlias = type.aliases().stream()
                .map(alias -> alias.toLowerCase(Locale.ROOT))
                .toList()
                .indexOf(typed);
        OptionalInt shortestAlias = aliases.stream()
                .filter(alias -> alias.containsAll(wanted))
                .mapToInt(List::size)
                .min();
        if (wanted.isEmpty()) {
            return Optional.empty();
        } else if (title.equals(wanted) || (type.name().equals(typed) && title.containsAll(wanted))) {
            return Optional.of(new Hit(type, Match.TITLE, 0));
        } else if (exactAlias >= 0) {
            return Optional.of(new Hit(type, Match.ALIAS, exactAlias));
        } else if (type.name().equals(typed)) {
            return Optional.of(new Hit(type, Match.NAME, 0));
        } else if (title.containsAll(wanted)) {
            return Optional.of(new Hit(type, Match.WORDS_OF_TITLE, title.size()));
        } else if (shortestAlias.isPresent()) {
            return Optional.of(new Hit(type, Match.WORDS_OF_ALIAS, shortestAlias.getAsInt()));
        } else if (start(wanted, title)) {
            return Optional.of(new Hit(type, Match.START_OF_TITLE, title.size()));
        } else if (type.name().startsWith(typed) || aliases.stream().anyMatch(alias -> start(wanted, alias))) {
            return Optional.of(new Hit(type, Match.START_OF_ALIAS, 0));
        } else if (choice(type, typed).isPresent()) {
            return Optional.of(new Hit(type, Match.CHOICE, 0));
        } else if (start(wanted, names)) {
            return Optional.of(new Hit(type, Match.ANY_NAMES, 0));
        } else if (start(
                wanted,
                Stream.concat(names.stream(), words(type.help()).stream()).toList())) {
            return Optional.of(new Hit(type, Match.HELP, 0));
        }
        long near = wanted.stream()
                .filter(word -> NameSuggestions.to(word, names).isPresent())
                .count();
        return near == 0 ? Optional.empty() : Optional.of(new Hit(type, Match.MISSPELT, (int) -near));
    }

    /** Whether each wanted word is the start of one of the others. */
    private static boolean start(List<String> wanted, List<String> words) {
        return wanted.stream().allMatch(start -> words.stream().anyMatch(word -> word.startsWith(start)));
    }

    /** In lower case and in the singular, without fillers unless there is nothing else. */
    private static List<String> words(String text) {
        List<String> all = BETWEEN_WORDS
                .splitAsStream(text.toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .map(word -> word.length() > 3 && word.endsWith("s") ? word.substring(0, word.length() - 1) : word)
                .toList();
        List<String> telling =
                all.stream().filter(word -> !FILLERS.contains(word)).toList();
        return telling.isEmpty() ? all : telling;
    }

    /** The step with the choice that the query names already made, as "upper" makes the case. */
    private static StepType withChoice(StepType type, String typed) {
        return choice(type, typed)
                .map(made -> type.as(
                        new Preset(type.name(), "", Json.with(type.defaults(), made.getKey(), made.getValue()))))
                .orElse(type);
    }

    private static Optional<Map.Entry<String, String>> choice(StepType type, String typed) {
        List<String> wanted = words(typed.replaceFirst(" ?case$", ""));
        // How a table is written is never chosen by the way: "replace" may have been meant for its values.
        List<Option<?>> options = type.category() == StepCategory.IN_AND_OUT ? List.of() : type.options();
        for (Option<?> option : options) {
            if ((option.required() || option.prominent()) && option.type() instanceof ChoiceType choices) {
                for (String value : choices.values()) {
                    // The one value of a switch, such as "remove", says nothing without its option.
                    if (choices.values().size() > 1 && words(value).equals(wanted)) {
                        return Optional.of(Map.entry(option.name(), value));
                    }
                }
            }
        }
        return Optional.empty();
    }
}
