package dev.pintail.workspace.incremental;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Schema;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.OnlyNew;
import dev.pintail.step.io.Read;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.edit.OptionValues;
import dev.pintail.workspace.edit.StepGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How an output takes the rows of only some files.
 *
 * @param keys by which it replaces rows
 * @param combiner see {@link KeyTracer#combiner}
 * @param branches empty if each run needs all files
 */
public record Delivery(
        Output output,
        Kind kind,
        List<Field> keys,
        Optional<String> combiner,
        Optional<List<KeyTracer.Branch>> branches) {
    static final String APPENDS = "append";

    enum Kind {
        /** It replaces all rows that have a key of the new ones: {@code replace_where}, or parts with {@code keep}. */
        GROUPS,
        /** It has one row for each key: a merge or an upsert. */
        ROWS,
        APPEND,
        /** It replaces all its rows. */
        WHOLE
    }

    /** What would lose rows or count them twice, because a run reads only some files. */
    public static List<Diagnostic> problems(ProjectPlanner planner) {
        Project project = planner.project();
        List<Diagnostic> problems = new ArrayList<>();
        Parameters parameters = planner.parameters();
        for (Step step : project.steps()) {
            if (step.options().toString().contains(OnlyNew.ENABLED.name())
                    && !step.type().equals(Read.TYPE.name())
                    && OptionValues.unnested(step, each -> true).stream()
                            .anyMatch(each -> OnlyNew.isSet(each, parameters))) {
                problems.add(Diagnostic.invalid("A read within another step does not remember its files.")
                        .withHint("Move the read with 'only_new' out of this step.")
                        .inStep(step.id()));
            }
        }
        Set<String> reads = Target.reads(project);
        if (reads.isEmpty()) {
            return problems;
        }
        for (Port port : unwiredUses(project)) {
            if (!Target.readsAbove(project, port.step(), reads).isEmpty()) {
                problems.add(Diagnostic.invalid(
                                "A lookup or a step within another takes these rows, and would see only those of each run's new files.")
                        .withHint("Give it a read of its own, without 'only_new'.")
                        .inStep(port.step()));
            }
        }
        for (Target target : Target.all(project, reads)) {
            Step step = target.step();
            if (StepGraph.writes(step)
                    && !Steps.has(step, StepTrait.WRITES_FILES)
                    && !Steps.has(step, StepTrait.WRITES_DATABASE)) {
                problems.add(Diagnostic.invalid(
                                "A write within another step cannot take the rows of a read with 'only_new'.")
                        .withHint("Move the write out of this step.")
                        .inStep(step.id()));
            } else {
                of(planner, target)
                        .flatMap(delivery -> delivery.problem(step, parameters))
                        .ifPresent(found -> problems.add(found.inStep(step.id())));
            }
        }
        return problems;
    }

    /** The ports whose rows are taken with no wire, so that they cannot be followed to an output. */
    private static Set<Port> unwiredUses(Project project) {
        List<Step> nested = project.steps().stream()
                .flatMap(step ->
                        OptionValues.unnested(step, each -> true).stream().skip(1))
                .toList();
        Set<Port> ports = new LinkedHashSet<>();
        OptionValues.Change note = (type, stored) -> {
            if (type == OptionType.TABLE) {
                project.port(stored).ifPresent(ports::add);
            }
            return stored;
        };
        OptionValues.change(project.withSteps(List.of()), note);
        nested.forEach(step -> OptionValues.change(step, note));
        return ports;
    }

    static Optional<Delivery> of(ProjectPlanner planner, Target target) {
        return planner.plan(target.step().id())
                .lowered()
                .flatMap(lowered -> lowered.outputs().stream().findFirst().map(output -> {
                    Kind kind = kind(output);
                    Schema input = Objects.requireNonNull(lowered.ports().get(Port.MAIN))
                            .schema();
                    // A file may have a column under another name, or within an object.
                    List<Field> keys = keyNames(output, kind).stream()
                            .map(name -> output.table()
                                    .schema()
                                    .exactly(name)
                                    .or(() -> input.exactly(name))
                                    .orElseThrow())
                            .toList();
                    KeyTracer tracer = new KeyTracer(planner, target, output, keys.isEmpty());
                    return new Delivery(
                            output,
                            kind,
                            keys,
                            tracer.combiner(),
                            tracer.trace(keys.stream().map(Field::column).toList()));
                }));
    }

    private static Kind kind(Output output) {
        if (output.format() instanceof Output.DatabaseTable table) {
            return switch (table.mode()) {
                case APPEND -> Kind.APPEND;
                case UPSERT -> Kind.ROWS;
                case CREATE, REPLACE -> table.replacement().where().isEmpty() ? Kind.WHOLE : Kind.GROUPS;
            };
        } else if (output.parts().merges()) {
            return Kind.ROWS;
        }
        return output.parts().existing() == Output.Parts.Existing.KEEP
                        && !output.parts().keys().isEmpty()
                ? Kind.GROUPS
                : Kind.WHOLE;
    }

    private static List<String> keyNames(Output output, Kind kind) {
        if (output.format() instanceof Output.DatabaseTable table) {
            return kind == Kind.ROWS ? table.keys() : table.replacement().where();
        } else if (kind == Kind.WHOLE) {
            return List.of();
        }
        return (kind == Kind.ROWS ? output.parts().mergeKeys() : output.parts().keys())
                .stream().map(Output.Parts.Key::name).toList();
    }

    private Optional<Diagnostic> problem(Step step, Parameters parameters) {
        if (isKeyed() || OnlyNew.holds(step, OnlyNew.NEW_ROWS_ONLY, true, parameters)) {
            return Optional.empty();
        }
        String keyed = output.format() instanceof Output.DatabaseTable
                ? "set 'mode' to replace with 'replace_where', or to upsert"
                : "set 'existing' to merge and give the 'keys'";
        String problem;
        if (kind == Kind.WHOLE) {
            problem = "Each run would leave only the rows of its new files here, since a read has 'only_new'.";
        } else if (combiner.isPresent()) {
            problem = "The step " + Wording.quote(combiner.get())
                    + " combines rows, and would see only those of each run's new files.";
        } else if (branches.orElse(List.of()).stream()
                .anyMatch(branch -> branch.file().isEmpty())) {
            problem = "Each run would append the rows of the sources without 'only_new' again.";
        } else {
            return Optional.empty();
        }
        return Optional.of(Diagnostic.invalid(problem)
                .withHint("To keep all rows once, " + keyed + ". If it is meant, set 'new_rows_only'.")
                .withFix(new Fix("Write only each run's rows", OnlyNew.NEW_ROWS_ONLY.name(), true)));
    }

    boolean isKeyed() {
        return !keys.isEmpty();
    }

    /** Whether a key's rows are made from all the files that have the key. If not, the latest file's row counts. */
    boolean gathers() {
        return kind == Kind.GROUPS || combiner.isPresent();
    }

    boolean canRemove() {
        return kind == Kind.ROWS || output.format() instanceof Output.DatabaseTable;
    }

    /** Changes when the index of an earlier run no longer fits. */
    String signature() {
        if (!isKeyed()) {
            return kind == Kind.APPEND ? APPENDS : "";
        }
        return keys.stream().map(Field::name).toList() + (branches.isPresent() ? " by file" : "");
    }

    /** Such as "Day = 2026-03-01", from a key as the index has it. */
    String describe(String key) {
        List<@Nullable Object> values = Json.items(Json.parse(key));
        return IntStream.range(0, Math.min(keys.size(), values.size()))
                .mapToObj(i -> keys.get(i).name() + " = " + Objects.toString(values.get(i), "None"))
                .collect(Collectors.joining(", "));
    }
}
