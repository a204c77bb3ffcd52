package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Diagnostic.Cause;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps that run within another step: an if's branch, a called project, or the read of a file that a step needs. */
public final class NestedSteps {
    private static final String INPUT = "\0input";

    private final LoweringContext host;
    private final PlanningContext outer;
    private final Project project;
    private final Map<String, LoweredStep> lowered = new HashMap<>();
    private final Set<String> underway = new HashSet<>();
    private final Map<String, Table> replaced = new HashMap<>();
    private final @Nullable Path file;
    private final Path folder;
    private boolean ownParameters;
    private final UnaryOperator<Diagnostic> place;

    /** @param file the called project's; null for steps of the host's own project, which may name those around them */
    private NestedSteps(
            LoweringContext host, Project project, @Nullable Path file, Path folder, UnaryOperator<Diagnostic> place) {
        this.folder = folder;
        this.host = host;
        this.outer = host.planning();
        this.project = project;
        this.file = file;
        this.ownParameters = file != null;
        this.place = place;
    }

    /** The rows of one source step with these stored options. */
    static Table source(LoweringContext host, String type, Map<String, @Nullable Object> options) {
        Project project = Project.EMPTY.add(new Step(type, type, null, options));
        NestedSteps nested =
                new NestedSteps(host, project, null, host.planning().outermostFolder(), NestedSteps::withoutPlace);
        // The options have had their parameters put in already.
        nested.ownParameters = true;
        return nested.table(type);
    }

    /** The host's input after the steps of one of its options. */
    public static Table branch(LoweringContext host, Option<List<Step>> option) {
        List<Step> steps = host.find(option).orElse(List.of());
        if (steps.isEmpty()) {
            return host.input();
        }
        List<Step> wired = new ArrayList<>(steps);
        wired.replaceAll(step ->
                step.input() == null && !host.planning().type(step.type()).source() ? step.withInput(INPUT) : step);
        Project project = Project.EMPTY.withSteps(List.copyOf(wired));
        NestedSteps nested = new NestedSteps(
                host, project, null, host.planning().folder(), diagnostic -> within(diagnostic, option));
        project.ids().forEach(nested::lower);
        return nested.table(steps.get(steps.size() - 1).id());
    }

    /** A port of another project, in which some steps' rows are replaced. The steps that only fed those are left out. */
    public static Table called(
            LoweringContext host, Option<?> option, Path file, Project project, Map<String, Table> given, String port) {
        NestedSteps nested =
                new NestedSteps(host, project, file, file.resolveSibling(""), diagnostic -> within(diagnostic, option));
        nested.replaced.putAll(given);
        Set<String> unneeded = new HashSet<>();
        for (String id : given.keySet()) {
            Optional<String> above = Optional.of(id);
            while (above.isPresent() && unneeded.add(above.get())) {
                above = above.flatMap(project::step)
                        .map(Step::input)
                        .flatMap(project::port)
                        .map(Port::step);
            }
        }
        // Also those that lead nowhere, since they may check the rows.
        project.ids().stream().filter(id -> !unneeded.contains(id)).forEach(nested::lower);
        return nested.table(port);
    }

    private static Diagnostic withoutPlace(Diagnostic found) {
        return Diagnostic.of(found.severity(), found.message()).withHint(found.hint());
    }

    private static Diagnostic within(Diagnostic found, Option<?> option) {
        return Diagnostic.of(found.severity(), "In " + found.withHint(null).line())
                .withHint(found.hint())
                .inOption(option.name());
    }

    private Table table(String reference) {
        Optional<Port> port = project.port(reference);
        if (reference.equals(INPUT)) {
            return host.input();
        } else if (port.isEmpty() && file == null) {
            return outer.table(reference);
        } else if (replaced.containsKey(reference)) {
            return replaced.get(reference);
        }
        return port.map(found -> lower(found.step()).ports().get(found.name()))
                .orElseThrow(() -> Diagnostic.invalid("There is no step or port " + Wording.quote(reference) + ".")
                        .withHint(NameSuggestions.hint(reference, project.ids()))
                        .error());
    }

    private LoweredStep lower(String id) {
        LoweredStep known = lowered.get(id);
        if (known != null) {
            return known;
        } else if (!underway.add(id)) {
            throw Diagnostic.invalid("The step " + Wording.quote(id) + " takes its rows from itself.")
                    .error();
        }
        Step step = project.step(id).orElseThrow();
        // Its inputs first, so that their errors get their location only once.
        if (step.input() != null) {
            table(step.input());
        }
        UnaryOperator<Diagnostic> placed = found -> placed(id, found);
        LoweredStep result = DiagnosticException.placing(
                placed, () -> LoweringContext.lower(outer.type(step.type()), step.withId(host.id()), around(id)));
        host.absorb(result, placed, file == null);
        lowered.put(id, result);
        return result;
    }

    /** What is about a step around the host, such as a file that lacks a column, stays there with its fixes. */
    private Diagnostic placed(String id, Diagnostic found) {
        if (found.step() != null && !found.step().equals(host.id())) {
            return found;
        }
        return place.apply(new Diagnostic(
                found.severity(), found.message(), id, found.option(), null, found.hint(), List.of(), Cause.OTHER));
    }

    private PlanningContext around(String id) {
        return new PlanningContext() {
            @Override
            public Parameters parameters() {
                return ownParameters ? outer.parameters().ofCalled(project.parameters()) : outer.parameters();
            }

            @Override
            public Map<String, @Nullable Object> settings() {
                return file == null ? outer.settings() : project.settings();
            }

            @Override
            public List<Path> projects() {
                return Stream.concat(outer.projects().stream(), Stream.ofNullable(file))
                        .toList();
            }

            @Override
            public Path folder() {
                return folder;
            }

            @Override
            public Table table(String reference) {
                return NestedSteps.this.table(reference);
            }

            @Override
            public boolean isWired(Port port) {
                String reference = new Port(id, port.name()).reference();
                return project.steps().stream()
                        .anyMatch(step -> reference.equals(step.input())
                                || step.options().values().stream()
                                        .anyMatch(value -> Json.items(value).contains(reference)));
            }

            @Override
            public SourceColumns sourceColumns() {
                return outer.sourceColumns();
            }

            @Override
            public Diagnostic placed(Diagnostic diagnostic) {
                return outer.placed(NestedSteps.this.placed(id, diagnostic));
            }

            @Override
            public Probe probe() {
                return outer.probe();
            }

            @Override
            public StepType type(String name) {
                return outer.type(name);
            }

            @Override
            public Table finished(Port port, Table table, boolean nested) {
                return outer.finished(port, table, true);
            }

            @Override
            public Table select(String step, String text, Map<String, Table> tables) {
                return outer.select(step, text, tables);
            }
        };
    }
}
