package dev.pintail.workspace.run;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.sql.RunScript;
import dev.pintail.step.FailureHandling;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.StepPlan;
import dev.pintail.workspace.edit.StepGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts the rows on every wire of a run, and shares out the engine's time among the steps. */
public final class StepProfiler implements ProjectPlanner.Ports {
    private final Set<Port> wired;
    private final Map<Column, Port> counted = new LinkedHashMap<>();
    private final Map<String, Double> seconds = new HashMap<>();

    public StepProfiler(Project project) {
        this.wired = StepGraph.usedPorts(project);
    }

    @Override
    public Table finished(Port port, Table table, boolean nested) {
        if (nested || !wired.contains(port)) {
            return table;
        }
        Block block = new Block();
        Column every = block.define("counted", Exprs.expr(""));
        counted.put(every, port);
        return table.inStep(port.step()).compute(block).check(every, Rel.Check.Action.COUNT);
    }

    /** Takes DuckDB's profile of one statement. An operator belongs to the step of the nearest counter above it. */
    void add(Path file, String step, RunScript script) {
        Object profile;
        try {
            profile = Json.parse(Files.readString(file));
        } catch (IOException e) {
            throw Diagnostic.failed("The temporary folder cannot be used: " + Wording.cause(e) + ".")
                    .error();
        }
        Map<String, String> steps = new HashMap<>();
        counted.forEach((column, port) ->
                steps.put(RunScript.COUNTER_COLUMN + script.counters().get(column), port.step()));
        for (Object root : Json.items(Json.members(profile).get("operator"))) {
            Part rest = share(Json.members(root), steps);
            seconds.merge(step, rest.seconds, Double::sum);
        }
    }

    /** @param seconds of the operators that no counter has claimed yet */
    private record Part(double seconds, Set<String> counters) {}

    private Part share(Map<String, @Nullable Object> operator, Map<String, String> steps) {
        double open = operator.get("timing") instanceof Number own ? own.doubleValue() : 0;
        Set<String> seen = new HashSet<>();
        for (Object child : Json.items(operator.get("children"))) {
            Part below = share(Json.members(child), steps);
            open += below.seconds;
            seen.addAll(below.counters);
        }
        for (Object name : Json.items(Json.members(operator.get("extra_info")).get("Projections"))) {
            String step = steps.get(String.valueOf(name));
            if (step != null && seen.add(String.valueOf(name))) {
                seconds.merge(step, open, Double::sum);
                open = 0;
            }
        }
        return new Part(open, seen);
    }

    /** @param count the number of rows for which a counting check's column was not None */
    List<RunReport.StepFigures> figures(
            ProjectPlanner planner, Function<Column, @Nullable Long> count, List<RunReport.Written> written) {
        Map<Port, Long> rows = new HashMap<>();
        counted.forEach((column, port) -> rows.compute(port, (same, none) -> count.apply(column)));
        List<RunReport.StepFigures> figures = new ArrayList<>();
        for (StepPlan plan : planner.all()) {
            Step step = plan.step();
            Long in = step.input() == null
                    ? null
                    : planner.project().port(step.input()).map(rows::get).orElse(null);
            Map<String, Long> ports = new TreeMap<>();
            rows.forEach((port, number) -> {
                if (port.step().equals(step.id())) {
                    ports.put(port.name(), number);
                }
            });
            Long out = ports.remove(Port.MAIN);
            if (out == null && written.stream().anyMatch(each -> each.step().equals(step.id()))) {
                out = in;
            }
            long failed = plan.checks().stream()
                    .filter(FailureHandling::countsFailures)
                    .mapToLong(check ->
                            Objects.requireNonNullElse(count.apply(check.check().failure()), 0L))
                    .sum();
            double time = planner.seconds(step.id()) + seconds.getOrDefault(step.id(), 0.0);
            figures.add(new RunReport.StepFigures(step.id(), step.type(), in, out, ports, failed, time));
        }
        return figures;
    }
}
