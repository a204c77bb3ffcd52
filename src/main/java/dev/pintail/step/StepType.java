package dev.pintail.step;

import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.FailureLimit;
import dev.pintail.step.option.GroupType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of a step.
 *
 * @param name its type in the project file
 * @param icon a Material Design icon, by its Ikonli code
 * @param caption gives what a node says that the step does, from its stored options; "" leaves it at the title
 * @param aliases other words by which the palette finds it
 * @param ports its outputs, but for the main one
 * @param portOption the option whose keys are further ports, if it has one
 * @param defaults the options with which the palette adds it
 * @param detects for each option that it can detect, the options whose change makes the finding stale
 */
public record StepType(
        String name,
        String title,
        StepCategory category,
        String icon,
        String help,
        Function<Map<String, @Nullable Object>, String> caption,
        List<String> aliases,
        boolean source,
        List<String> ports,
        List<Option<?>> options,
        List<Example> examples,
        @Nullable Option<?> portOption,
        List<Preset> presets,
        Map<String, @Nullable Object> defaults,
        Set<StepTrait> traits,
        Map<String, Set<String>> detects,
        Function<LoweringContext, Table> lowering) {

    public static final Option<String> ERRORS = Option.of(
                    "errors",
                    "When a row fails",
                    ChoiceType.of("strict", "raise", "ignore")
                            .meaning("strict", "Stop the run")
                            .meaning("raise", "Go on, and warn")
                            .meaning("ignore", "Go on silently"),
                    "strict stops the run. raise goes on with None in the cell, or without the row, and warns. ignore does the same with no warning.")
            .orElse("strict");
    public static final Option<FailureLimit> MAX_FAILED = Option.optional(
            "max_failed",
            "Most failed rows",
            FailureLimit.TYPE,
            "With more failed rows than this, the run stops, whatever errors says and though the rejects port is wired.");
    public static final Option<Boolean> DISABLED =
            Option.flag("disabled", "Disabled", "Passes the input on unchanged.");
    public static final Option<String> NOTE =
            Option.optional("note", "Note", OptionType.NOTE, "For the reader; it changes nothing.");
    /** The options that every step has. */
    public static final List<Option<?>> COMMON = List.of(ERRORS, MAX_FAILED, DISABLED, NOTE);

    public static Builder named(String name, String title, StepCategory category, String icon) {
        return new Builder(name, title, category, icon);
    }

    /** The outputs of a step of this type, but for the main one. */
    public List<String> ports(Step step) {
        Set<String> named = Json.members(
                        portOption == null ? null : step.options().get(portOption.name()))
                .keySet();
        return Stream.concat(named.stream().filter(port -> !port.isEmpty()), ports.stream())
                .distinct()
                .toList();
    }

    /** The same step as the palette offers it under a preset's name. */
    public StepType as(Preset preset) {
        return new StepType(
                name,
                preset.title().isEmpty() ? title : preset.title(),
                category,
                icon,
                help,
                caption,
                List.of(preset.name()),
                source,
                ports,
                options,
                examples,
                portOption,
                List.of(),
                preset.options(),
                traits,
                detects,
                lowering);
    }

    public List<Option<?>> allOptions() {
        return Stream.concat(options.stream(), COMMON.stream()).toList();
    }

    /** The step with its options in their declared order, and no default spelt out. Unknown ones stay, last. */
    public Step tidy(Step step) {
        return step.withOptions(tidy(allOptions(), step.options()));
    }

    private static Map<String, @Nullable Object> tidy(List<Option<?>> declared, Map<String, @Nullable Object> stored) {
        Map<String, @Nullable Object> rest = new LinkedHashMap<>(stored);
        Map<String, @Nullable Object> tidy = new LinkedHashMap<>();
        for (Option<?> option : declared) {
            Object value = rest.remove(option.name());
            if (value instanceof List<?> entries
                    && option.type() instanceof ListType<?> list
                    && list.item() instanceof GroupType group) {
                value = entries.stream()
                        .map(entry -> entry instanceof Map ? tidy(group.options(), Json.members(entry)) : entry)
                        .toList();
            }
            if (value == null
                    ? option.type() == OptionType.CONSTANT && stored.containsKey(option.name())
                    : !value.equals(option.fallback())) {
                tidy.put(option.name(), value);
            }
        }
        tidy.putAll(rest);
        return tidy;
    }

    public static final class Builder {
        private final String name;
        private final String title;
        private final StepCategory category;
        private final String icon;
        private final List<String> ports = new ArrayList<>();
        private final List<Example> examples = new ArrayList<>();
        private String help = "";
        private Function<Map<String, @Nullable Object>, String> caption = stored -> "";
        private List<String> aliases = List.of();
        private List<Option<?>> options = List.of();
        private boolean source;
        private List<StepTrait> traits = List.of();
        private Map<String, Set<String>> detects = Map.of();
        private Map<String, @Nullable Object> defaults = Map.of();
        private @Nullable Option<?> portOption;
        private final List<Preset> presets = new ArrayList<>();

        private Builder(String name, String title, StepCategory category, String icon) {
            this.name = name;
            this.title = title;
            this.category = category;
            this.icon = icon;
        }

        public Builder help(String text) {
            help = text.strip().replace('\n', ' ');
            return this;
        }

        /** @param template such as "Round {fields}", where an option's name in braces stands for its value */
        public Builder caption(String template) {
            return caption(stored -> template);
        }

        /** For a template that depends on the stored options. */
        public Builder caption(Function<Map<String, @Nullable Object>, String> template) {
            caption = template;
            return this;
        }

        public Builder aliases(String... words) {
            aliases = List.of(words);
            return this;
        }

        /** It takes no input. */
        public Builder source() {
            source = true;
            return this;
        }

        public Builder traits(StepTrait... all) {
            traits = List.of(all);
            return this;
        }

        public Builder detects(Map<String, Set<String>> dependencies) {
            detects = dependencies;
            return this;
        }

        public Builder port(String port) {
            ports.add(port);
            return this;
        }

        /** Each key of the option is a port. */
        public Builder portsFrom(Option<?> option) {
            portOption = option;
            return this;
        }

        public Builder preset(String otherName, String ownTitle, Map<String, @Nullable Object> stored) {
            presets.add(new Preset(otherName, ownTitle, stored));
            return this;
        }

        /** The stored options with which the designer adds it. */
        public Builder defaults(Map<String, @Nullable Object> stored) {
            defaults = stored;
            return this;
        }

        /** Rows can fail in it, so the designer offers its rejects port and its errors option. */
        public Builder rowsCanFail() {
            return port(Port.REJECTS);
        }

        public Builder options(Option<?>... all) {
            options = List.of(all);
            return this;
        }

        public Builder example(Example example) {
            examples.add(example);
            return this;
        }

        public Builder example(String stored, String before, String after) {
            return example(Example.of(stored, before, after));
        }

        public StepType lower(Function<LoweringContext, Table> lowering) {
            return new StepType(
                    name,
                    title,
                    category,
                    icon,
                    help,
                    caption,
                    aliases,
                    source,
                    List.copyOf(ports),
                    options,
                    List.copyOf(examples),
                    portOption,
                    List.copyOf(presets),
                    defaults,
                    Set.copyOf(traits),
                    detects,
                    lowering);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
