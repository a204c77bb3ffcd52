package dev.pintail.workspace.edit;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.Preset;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A diagnostic as the designer shows it: with labels for the keys of options, and captions for the ids of steps.
 *
 * @param isPrompt whether it only asks for something that a new step does not have yet
 * @param option the one that it is about
 * @param fixes the diagnostic's own, or else the values that its text recommends
 * @param mentioned the further options that its text names
 */
public record StepMessage(
        Diagnostic diagnostic,
        boolean isPrompt,
        Optional<Option<?>> option,
        String text,
        List<Fix> fixes,
        List<Option<?>> mentioned) {

    /** The words before it tell an option's key from a column or a value that is spelt alike. */
    private static final Pattern KEY = Pattern.compile(
            "(?i)(?:\\b(?:set|unset|needs|either|or|and|an?|another|as|by|else|give|in|its|of|project's|raise|same|that"
                    + "|their|to|under|with|without|use|option) |(?<!column )(?='[a-z]+_))'([a-z_]+)'"
                    + "(?: to '?([\\w-]+)'?(?=[ ,]|\\.(?!\\d)|$))?");

    private static final String FILL_IN = "Fill in ";
    private static final Pattern STEP_TYPE = Pattern.compile("\\b(an?|its|An?) ([a-z_]+)(?: or ([a-z_]+))? step\\b");
    private static final Pattern STEP_ID = Pattern.compile("\\b([Ss]tep) '([^']+)'");
    private static final Pattern PREPARATION = Pattern.compile("\\ban? (convertnumbers|convertdates) step");
    private static final Pattern MISSPELT =
            Pattern.compile("There is no column '(.+)'\\. Did you mean '(.+?)'\\?", Pattern.DOTALL);

    public static StepMessage of(Diagnostic diagnostic, Project project) {
        Optional<Step> step = Optional.ofNullable(diagnostic.step()).flatMap(project::step);
        Optional<StepType> type = step.flatMap(found -> Steps.named(found.type()));
        List<Option<?>> own = type.map(StepType::allOptions).orElse(List.of());
        Optional<Option<?>> option = at(own, Objects.requireNonNullElse(diagnostic.option(), ""));
        if (diagnostic.cause() == Diagnostic.Cause.NOT_SET && option.isPresent()) {
            return new StepMessage(diagnostic, true, option, prompt(option.get()), List.of(), List.of());
        }
        // The buttons stand in for advice that spells out what to store.
        String hint = Objects.requireNonNullElse(diagnostic.hint(), "");
        boolean spellsJson = !diagnostic.fixes().isEmpty() && hint.matches("(?s).*[Ss]et '\\w+' to .*[\\[{\"].*");
        String advice = spellsJson ? diagnostic.message() : diagnostic.advice();
        List<Option<?>> mentioned = new ArrayList<>();
        List<Fix> recommended = new ArrayList<>();
        String text = KEY.matcher(advice)
                .replaceAll(key -> Matcher.quoteReplacement(withLabel(key, advice, own, mentioned, recommended)));
        boolean isPrompt = diagnostic.severity() == Severity.INVALID
                && type.isPresent()
                && (isNew(step.orElseThrow(), type.get()) || diagnostic.cause() == Diagnostic.Cause.EITHER_OR);
        return new StepMessage(
                diagnostic,
                isPrompt,
                option,
                withSteps(text, project),
                diagnostic.fixes().isEmpty() ? List.copyOf(recommended) : diagnostic.fixes(),
                mentioned.stream().distinct().toList());
    }

    private static String prompt(Option<?> option) {
        OptionType<?> single = option.type() instanceof ListType<?> list ? list.item() : option.type();
        if (single instanceof FileType file && file.takesFolder()) {
            return "Choose a file or a folder.";
        } else if (single == OptionType.TABLE) {
            return "Wire another step to this one, or choose it under " + quoted(option.label()) + ".";
        }
        return FILL_IN + quoted(option.label()) + ".";
    }

    /** The prompts among the messages, as one text. */
    public static String prompts(List<StepMessage> messages) {
        return messages.stream()
                .filter(StepMessage::isPrompt)
                .map(StepMessage::labelled)
                .distinct()
                .collect(Collectors.joining(" "))
                .replace("”. " + FILL_IN, "” and ");
    }

    /** Whether the user has set nothing but its wires. */
    private static boolean isNew(Step step, StepType type) {
        return step.options().entrySet().stream()
                .allMatch(stored -> StepGraph.inputs(step).contains(stored.getKey())
                        || Objects.equals(type.defaults().get(stored.getKey()), stored.getValue()));
    }

    /** The option at a path such as rules.field, or the nearest that holds it. */
    private static Optional<Option<?>> at(List<Option<?>> options, String path) {
        String[] parts = path.split("\\.", 2);
        return named(options.stream(), parts[0])
                .map(outer ->
                        parts.length == 1 ? outer : at(members(outer), parts[1]).orElse(outer));
    }

    private static List<Option<?>> members(Option<?> option) {
        OptionType<?> single = option.type() instanceof ListType<?> list ? list.item() : option.type();
        return single instanceof GroupType group ? group.options() : List.of();
    }

    private static Optional<Option<?>> named(Stream<Option<?>> options, String name) {
        return options.filter(option -> option.name().equals(name)).findFirst();
    }

    private static String withLabel(
            MatchResult key, String advice, List<Option<?>> own, List<Option<?>> mentioned, List<Fix> recommended) {
        String name = key.group(1);
        String lead = advice.substring(key.start(), key.start(1) - 1);
        Optional<Option<?>> option = named(own.stream(), name);
        // Only after "set", or with an underscore, is a word surely the key of another step.
        boolean surelyKey = name.contains("_") || lead.matches("(?i)(set|its|project's) ");
        Stream<Option<?>> elsewhere = surelyKey
                ? Stream.concat(Steps.SETTINGS.stream(), Steps.all().stream().flatMap(type -> type.options().stream()))
                : Stream.empty();
        Optional<Option<?>> member = named(own.stream().flatMap(each -> members(each).stream()), name);
        // A rule's own option goes before the step's option of the same name.
        Optional<Option<?>> meant = member.filter(unused -> advice.startsWith("A rule"))
                .or(() -> option)
                .or(() -> member)
                .or(() -> named(elsewhere, name));
        if (meant.isEmpty() || isAboutData(advice, key)) {
            return key.group();
        }
        String label = quoted(meant.get().label());
        Optional<Object> value = Optional.ofNullable(key.group(2)).flatMap(word -> value(meant.get(), word));
        if (meant.equals(option)) {
            mentioned.add(meant.get());
            if (lead.equalsIgnoreCase("set ")) {
                value.ifPresent(stored -> recommended.add(
                        new Fix(meant.get().label() + ": " + shown(meant.get(), stored), name, stored)));
            }
        }
        return lead
                + label
                + value.map(stored -> " to " + quoted(shown(meant.get(), stored)))
                        .orElseGet(() -> advice.substring(key.end(1) + 1, key.end()));
    }

    /** Such as "has 'date' and 'source'", where the words are the file's. */
    private static boolean isAboutData(String advice, MatchResult key) {
        String sentence = advice.substring(0, key.start(1)).replaceFirst("(?s).*[.?] (?=[A-Z])", "");
        boolean namesData = sentence.matches("(?s).*(\\b(has|holds|columns?|lacks|from|mean|no|in the order) |^)'.*");
        return namesData && !sentence.matches("(?is).*\\b(set|unset|either|needs)\\b.*");
    }

    private static Optional<Object> value(Option<?> option, String word) {
        if (option.type() instanceof ChoiceType choice && choice.values().contains(word)) {
            return Optional.of(word);
        } else if (option.type() == OptionType.FLAG && word.matches("true|false")) {
            return Optional.of(Boolean.valueOf(word));
        }
        return Optional.empty();
    }

    private static String shown(Option<?> option, Object value) {
        if (option.type() instanceof ChoiceType choice) {
            return choice.label(value.toString());
        }
        return value.equals(true) ? "yes" : "no";
    }

    private static String withSteps(String text, Project project) {
        String titled = STEP_TYPE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(Steps.named(found.group(2))
                        .map(type -> "the step " + quoted(type.title())
                                + Optional.ofNullable(found.group(3))
                                        .map(other -> " or "
                                                + quoted(Steps.named(other)
                                                        .map(StepType::title)
                                                        .orElse(other)))
                                        .orElse(""))
                        .map(words -> found.group(1).startsWith("A") ? "T" + words.substring(1) : words)
                        .orElse(found.group())));
        return STEP_ID.matcher(titled)
                .replaceAll(found -> Matcher.quoteReplacement(project.step(found.group(2))
                        .map(step -> found.group(1) + " " + quoted(StepCaption.of(Port.main(step.id()), project)))
                        .orElse(found.group())));
    }

    /** Curly quotes mark the words of the window, and straight ones those of the data. */
    public static String quoted(String label) {
        return "“" + label + "”";
    }

    public Severity severity() {
        return isPrompt ? Severity.NOTE : diagnostic.severity();
    }

    /** The text, after the label of the option that it is about. */
    public String labelled() {
        boolean needsLabel = diagnostic.cause() != Diagnostic.Cause.NOT_SET;
        return option.filter(unused -> needsLabel)
                        .map(known -> known.label() + ": ")
                        .orElse("")
                + text;
    }

    /** The same after its step's caption, for where the step is not in view. */
    public String line(Project project) {
        String place = Optional.ofNullable(diagnostic.step())
                .map(id -> StepCaption.of(Port.main(id), project) + " – ")
                .orElse("");
        return Wording.oneLine(place + labelled());
    }

    /** The conversion that it asks for before its step, with the column if it names one. */
    public Optional<StepType> preparation() {
        Matcher asked = PREPARATION.matcher(diagnostic.advice());
        Matcher column = Pattern.compile("[Cc]olumn '([^']+)'").matcher(diagnostic.message());
        Map<String, @Nullable Object> options = column.find() ? Map.of("fields", List.of(column.group(1))) : Map.of();
        return asked.find()
                ? Steps.named(asked.group(1)).map(type -> type.as(new Preset("", "", options)))
                : Optional.empty();
    }

    /** A column that is not there, and the one that was probably meant. */
    public Optional<Map.Entry<String, String>> misspelling() {
        Matcher names = MISSPELT.matcher(diagnostic.advice());
        return names.lookingAt() ? Optional.of(Map.entry(names.group(1), names.group(2))) : Optional.empty();
    }
}
