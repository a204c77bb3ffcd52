package dev.pintail.workspace.edit;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project as steps and wires, and the edits that must keep the wires right. */
public final class StepGraph {
    private StepGraph() {}

    public static List<Wire> wires(Project project) {
        List<Wire> wires = new ArrayList<>();
        Set<String> ids = new HashSet<>(project.ids());
        for (Step step : project.steps()) {
            for (String option : inputs(step)) {
                Object stored = option.equals(Wire.INPUT)
                        ? step.input()
                        : step.options().get(option);
                for (Object reference : Json.items(stored)) {
                    String name = String.valueOf(reference);
                    if (ids.contains(name)) {
                        wires.add(new Wire(Port.main(name), step.id(), option));
                    } else if (reference != null) {
                        project.port(name).ifPresent(port -> wires.add(new Wire(port, step.id(), option)));
                    }
                }
            }
        }
        return wires;
    }

    /** The ports from which rows are taken: by a wire, a nested step or a lookup. */
    public static Set<Port> usedPorts(Project project) {
        Set<Port> used = new HashSet<>();
        wires(project).forEach(wire -> used.add(wire.from()));
        OptionValues.change(project, OptionType.TABLE::equals, reference -> {
            project.port(reference).ifPresent(used::add);
            return reference;
        });
        return used;
    }

    /** The names of the places where a wire can end. */
    public static List<String> inputs(Step step) {
        Optional<StepType> type = Steps.named(step.type());
        Stream<String> further = type.stream()
                .flatMap(known -> known.options().stream())
                .filter(option -> option.type() == OptionType.TABLE || takesSeveral(option))
                .map(Option::name);
        return Stream.concat(type.map(StepType::source).orElse(false) ? Stream.empty() : Stream.of(Wire.INPUT), further)
                .toList();
    }

    /** The names of the ports that a step offers, the main one first. */
    public static List<String> ports(Step step) {
        return Stream.concat(
                        Stream.of(Port.MAIN),
                        Steps.named(step.type()).stream().flatMap(type -> type.ports(step).stream()))
                .toList();
    }

    private static boolean takesSeveral(Option<?> option) {
        return option.type() instanceof ListType<?> list && list.item() == OptionType.TABLE;
    }

    /** Whether any number of wires may end at this input of the step. */
    public static boolean takesSeveral(Step step, String input) {
        return Steps.named(step.type()).stream()
                .flatMap(type -> type.options().stream())
                .anyMatch(option -> option.name().equals(input) && takesSeveral(option));
    }

    /** Makes the wire, in place of any that ends at the same place unless that takes several. */
    public static Project connect(Project project, Wire wire) {
        if (upstream(project, wire.from().step()).contains(wire.to())) {
            throw Diagnostic.invalid("That wire would make a loop: "
                            + StepMessage.quoted(
                                    StepCaption.of(Port.main(wire.from().step()), project))
                            + " takes its rows from "
                            + StepMessage.quoted(StepCaption.of(Port.main(wire.to()), project)) + ".")
                    .error();
        }
        return set(project, wire, wire.from().reference());
    }

    public static Project disconnect(Project project, Wire wire) {
        return set(project, wire, null);
    }

    private static Project set(Project project, Wire wire, @Nullable String reference) {
        return project.change(wire.to(), step -> {
            if (wire.option().equals(Wire.INPUT)) {
                return step.withInput(reference);
            } else if (!takesSeveral(step, wire.option())) {
                return step.with(wire.option(), reference);
            }
            List<@Nullable Object> references = Json.items(step.options().get(wire.option()));
            references.remove(wire.from().reference());
            Optional.ofNullable(reference).ifPresent(references::add);
            return step.with(wire.option(), references.isEmpty() ? null : Collections.unmodifiableList(references));
        });
    }

    /** Follows a column's new name in the options and expressions of the steps after the one that gave it. */
    public static Project renameColumn(Project project, String id, String old, String wanted) {
        return new ColumnRename(project, old, wanted).after(id);
    }

    /** Has one step use another column in place of one that it names. */
    public static Project replaceColumn(Project project, String id, String old, String wanted) {
        return project.change(
                id, step -> new ColumnRename(project, old, wanted).renamed(step, Set.copyOf(inputs(step))));
    }

    /** The step and all that it takes rows from, however indirectly. */
    public static Set<String> upstream(Project project, String id) {
        return reachable(project, id, Wire::to, wire -> wire.from().step());
    }

    /** The step and all that take rows from it, however indirectly. */
    public static Set<String> downstream(Project project, String id) {
        return reachable(project, id, wire -> wire.from().step(), Wire::to);
    }

    /** Whether the step, or one within it, writes a file or a table. */
    public static boolean writes(Step step) {
        return OptionValues.unnested(step, StepGraph::isEnabled).stream()
                .anyMatch(
                        each -> Steps.has(each, StepTrait.WRITES_FILES) || Steps.has(each, StepTrait.WRITES_DATABASE));
    }

    private static boolean isEnabled(Step step) {
        return !Boolean.TRUE.equals(step.options().get(StepType.DISABLED.name()));
    }

    /** The steps that feed no other. */
    public static List<String> ends(Project project) {
        Set<String> feeding = usedPorts(project).stream().map(Port::step).collect(Collectors.toSet());
        return project.ids().stream().filter(id -> !feeding.contains(id)).toList();
    }

    /** The steps whose rows reach no output and no check. While a project has no output, those are only its ends. */
    public static Set<String> withoutOutput(Project project) {
        if (project.steps().stream().noneMatch(StepGraph::writes)) {
            return new LinkedHashSet<>(ends(project));
        }
        List<Wire> wires = wires(project);
        Map<String, List<Wire>> incoming = wires.stream().collect(Collectors.groupingBy(Wire::to));
        // A lookup or a nested step takes rows without a wire.
        Set<Port> unwired = usedPorts(project);
        wires.forEach(wire -> unwired.remove(wire.from()));
        Stream<String> goals = project.steps().stream()
                .filter(step -> writes(step) || Steps.has(step, StepTrait.CHECKS))
                .map(Step::id);
        Set<String> unused = new LinkedHashSet<>(project.ids());
        Stream.concat(goals, unwired.stream().map(Port::step))
                .forEach(id -> unused.removeAll(
                        reachable(incoming, id, wire -> wire.from().step())));
        return unused;
    }

    /** For each step, the size of its {@link #upstream}. */
    public static Map<String, Integer> upstreamCounts(Project project) {
        Map<String, List<Wire>> incoming = wires(project).stream().collect(Collectors.groupingBy(Wire::to));
        Function<Wire, String> source = wire -> wire.from().step();
        return project.ids().stream()
                .collect(Collectors.toMap(
                        id -> id, id -> reachable(incoming, id, source).size()));
    }

    private static Set<String> reachable(
            Project project, String id, Function<Wire, String> near, Function<Wire, String> far) {
        return reachable(wires(project).stream().collect(Collectors.groupingBy(near)), id, far);
    }

    private static Set<String> reachable(Map<String, List<Wire>> leaving, String id, Function<Wire, String> far) {
        Set<String> found = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(id));
        while (!open.isEmpty()) {
            String next = open.pop();
            if (found.add(next)) {
                leaving.getOrDefault(next, List.of()).forEach(wire -> open.add(far.apply(wire)));
            }
        }
        return found;
    }

    /** The references to all the ports that could feed a step without making a loop. */
    public static List<String> feeds(Project project, String id) {
        Set<String> downstream = downstream(project, id);
        return project.steps().stream()
                .filter(step -> !downstream.contains(step.id()))
                .flatMap(step -> ports(step).stream().map(port -> new Port(step.id(), port).reference()))
                .toList();
    }

    /** Removes a step. What took its main output takes its input instead. */
    public static Project delete(Project project, String id) {
        String feed = project.step(id).map(Step::input).orElse(null);
        return redirect(project, id, port -> port.name().isEmpty() ? feed : null)
                .remove(id);
    }

    public static Project rename(Project project, String id, String wanted) {
        if (wanted.isBlank()
                || wanted.contains(".")
                || (!wanted.equals(id) && project.step(wanted).isPresent())) {
            throw Diagnostic.invalid("A step needs a name of its own, with no dot in it.")
                    .error();
        }
        Project renamed = redirect(project, id, port -> new Port(wanted, port.name()).reference())
                .change(id, step -> step.withId(wanted));
        Position place = project.layout().get(id);
        return place == null ? renamed : renamed.place(Map.of(wanted, place));
    }

    private static Project redirect(Project project, String id, Function<Port, @Nullable String> target) {
        Function<String, @Nullable String> change = reference -> {
            Optional<Port> port =
                    project.port(reference).filter(found -> found.step().equals(id));
            return port.isPresent() ? target.apply(port.get()) : reference;
        };
        Project changed = OptionValues.change(project, OptionType.TABLE::equals, change);
        return changed.withSteps(changed.steps().stream()
                .map(step -> step.withInput(step.input() == null ? null : change.apply(step.input())))
                .toList());
    }
}
