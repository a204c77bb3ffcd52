package dev.pintail.step.option;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.Step;
import dev.pintail.step.PlanningContext;
import dev.pintail.step.StepType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of a step, or of one entry in a list of them, read against their declarations. */
public final class Options {
    private final List<Option<?>> declared;
    private final Map<String, @Nullable Object> stored;
    private final PlanningContext planning;
    private final Supplier<Table> input;
    private final Function<String, Table> tables;
    /** For an entry: the option that holds it. */
    private final @Nullable String holder;

    private final Map<Option<?>, Optional<?>> read = new HashMap<>();

    public Options(
            List<Option<?>> declared,
            Map<String, @Nullable Object> stored,
            PlanningContext planning,
            Supplier<Table> input,
            Function<String, Table> tables,
            @Nullable String holder) {
        this.declared = declared;
        this.stored = stored;
        this.planning = planning;
        this.input = input;
        this.tables = tables;
        this.holder = holder;
    }

    /** Those of a step that takes no input, for reading them without lowering it. */
    public static Options ofSource(StepType type, Step step, PlanningContext planning) {
        return new Options(
                type.allOptions(), step.options(), planning, () -> Table.single(step.id()), planning::table, null);
    }

    /** Refuses keys that are not declared, and required ones that are missing. That needs no data. */
    public Options validated() {
        List<String> names = declared.stream().map(Option::name).toList();
        List<Diagnostic> problems = new ArrayList<>();
        for (String key : stored.keySet()) {
            if (!names.contains(key)) {
                problems.add(Diagnostic.invalid("There is no such option.")
                        .withHint(NameSuggestions.hint(key, names))
                        .inOption(path(key)));
            }
        }
        for (Option<?> option : declared) {
            Object value = stored.get(option.name());
            if (option.required()
                    && (!has(option)
                            || List.of().equals(value)
                            || (option.type() instanceof MapType && Map.of().equals(value)))) {
                problems.add(missing(option));
            }
        }
        if (!problems.isEmpty()) {
            throw new DiagnosticException(problems);
        }
        return this;
    }

    /** Reads every option, so that a wrong one is refused even where the step would not look at it. */
    public void readAll() {
        declared.stream()
                .filter(option -> !awaitsTable(option.type()))
                .forEach(option -> read.put(option, find(option)));
    }

    /** The value of an option that is required or has a default, or that the step needs after all. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow(() -> missing(option).error());
    }

    @SuppressWarnings("unchecked") // Each option is stored with a value that its own type has read.
    public <T> Optional<T> find(Option<T> option) {
        Optional<?> known = read.get(option);
        if (known == null) {
            known = isNone(option)
                    ? Optional.of(Exprs.NONE)
                    : Optional.ofNullable(stored.get(option.name()))
                            .or(() -> Optional.ofNullable(option.fallback()))
                            .map(value -> about(option, () -> option.type().read(value, context(path(option.name())))));
            read.put(option, known);
        }
        return (Optional<T>) known;
    }

    /** Columns of a table that the step has yet to supply. */
    private boolean awaitsTable(OptionType<?> type) {
        return type instanceof ListType<?> list
                ? awaitsTable(list.item())
                : type instanceof ColumnType column && column.side() != null && !has(column.side());
    }

    /** Gives an option that is not set a table from elsewhere, whose columns other options may then name. */
    public void supply(Option<Table> option, Table table) {
        read.put(option, Optional.of(table));
    }

    /** The same with other stored values, where null unsets an option. */
    public Options with(Map<String, @Nullable Object> changes) {
        Map<String, @Nullable Object> changed = new HashMap<>(stored);
        changed.putAll(changes);
        return new Options(declared, changed, planning, input, tables, holder);
    }

    public Options without(List<Option<?>> unset) {
        Map<String, @Nullable Object> changes = new HashMap<>();
        unset.forEach(option -> changes.put(option.name(), null));
        return with(changes);
    }

    /** Whether the option is set. */
    public boolean has(Option<?> option) {
        return stored.get(option.name()) != null || isNone(option);
    }

    /** Of a constant, null is a value. */
    private boolean isNone(Option<?> option) {
        return option.type() == OptionType.CONSTANT
                && stored.containsKey(option.name())
                && stored.get(option.name()) == null;
    }

    /** The option as it is stored. */
    public @Nullable Object stored(Option<?> option) {
        return stored.get(option.name());
    }

    /** The constant of an enum that a {@link ChoiceType} names. */
    public <E extends Enum<E>> E get(Option<String> option, Class<E> type) {
        return Enum.valueOf(type, get(option).toUpperCase(Locale.ROOT));
    }

    /** Does work whose errors are about an option. */
    public <T> T about(Option<?> option, Supplier<T> work) {
        return DiagnosticException.placing(diagnostic -> diagnostic.inOption(path(option.name())), work);
    }

    public DiagnosticException refuse(Option<?> option, String message, @Nullable String hint) {
        return Diagnostic.invalid(message)
                .withHint(hint)
                .inOption(path(option.name()))
                .error();
    }

    /** For where both or neither of two options are set. */
    public DiagnosticException refuseEitherOr(Option<?> first, String message) {
        return Diagnostic.invalid(message)
                .inOption(path(first.name()))
                .because(Diagnostic.Cause.EITHER_OR)
                .error();
    }

    /** Refuses those of the options that are set, though the {@link Option#relevant} choice is not made. */
    public void refuseUnused(String choice, Option<?>... options) {
        for (Option<?> option : options) {
            if (has(option)
                    && !List.of().equals(stored(option))
                    && !option.relevant().test(stored)) {
                throw unused(choice, option);
            }
        }
    }

    public DiagnosticException unused(String choice, Option<?> option) {
        Diagnostic problem = Diagnostic.invalid(choice + " does not use " + Wording.quote(option.name()) + ".")
                .withHint("Remove it, or choose something that does.")
                .inOption(path(option.name()));
        return (holder == null ? problem.withFix(new Fix("Remove it", option.name(), null)) : problem).error();
    }

    private Diagnostic missing(Option<?> option) {
        return Diagnostic.invalid("It is not set.")
                .withHint("Set it to " + option.type().describe() + ".")
                .because(Diagnostic.Cause.NOT_SET)
                .inOption(path(option.name()));
    }

    private String path(String name) {
        return holder == null ? name : holder + "." + name;
    }

    private ReadContext context(String path) {
        return new ReadContext() {
            @Override
            public String option() {
                return path;
            }

            @Override
            public Parameters parameters() {
                return planning.parameters();
            }

            @Override
            public Path folder() {
                return planning.folder();
            }

            @Override
            public String fromOutermost(String file) {
                Path outermost = planning.outermostFolder();
                return outermost.equals(folder()) || StoredPaths.isAbsolute(file)
                        ? file
                        : StoredPaths.text(outermost.relativize(
                                Connectors.resolve(folder(), file).path()));
            }

            @Override
            public Schema columns(@Nullable Option<Table> side) {
                return (side == null ? input.get() : get(side)).schema();
            }

            @Override
            public Probe probe() {
                return planning.probe();
            }

            @Override
            public Table table(String reference) {
                return tables.apply(reference);
            }

            @Override
            public List<Step> steps(List<@Nullable Object> entries) {
                // A made-up id must not hide a step of the project, which these steps may name too.
                for (int i = 0; i < entries.size(); i++) {
                    if (entries.get(i) instanceof Map<?, ?> entry && !entry.containsKey("id")) {
                        entries.set(i, Json.with(entry, "id", entry.get("type") + " #" + (i + 1)));
                    }
                }
                List<Step> steps = new ProjectFile(type -> planning.type(type).source())
                        .parse(Json.oneLine(Map.of("steps", entries)))
                        .steps();
                // Also those of a branch that is not taken, which nothing else looks at.
                for (Step step : steps) {
                    List<Option<?>> options = planning.type(step.type()).allOptions();
                    new Options(options, step.options(), planning, input, tables, path + "." + step.id()).validated();
                }
                return steps;
            }

            @Override
            public Options nested(List<Option<?>> options, Map<String, @Nullable Object> entry) {
                Options nested = new Options(options, entry, planning, input, tables, path).validated();
                nested.readAll();
                return nested;
            }
        };
    }
}
