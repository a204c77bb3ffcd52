package dev.pintail.workspace.export;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Job;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Project;
import dev.pintail.project.SecretParameter;
import dev.pintail.project.Step;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.ScriptSection;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.combine.Compare;
import dev.pintail.step.combine.Join;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.Parameters;
import dev.pintail.step.option.ScriptParameters;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.edit.StepCaption;
import dev.pintail.workspace.edit.StepGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Plans a project for a script: with a section for each step, and with as many parameters left open as can be. */
final class ScriptPlanner {
    private static final int LONGEST_LINE = 96;
    private static final int MOST_LINES = 12;

    private final ProjectDocument document;
    private final QueryRunner probe;
    private final ScriptEngine engine;
    private final List<List<Object>> expected;

    /** @param run the same project as a run would plan it */
    ScriptPlanner(ProjectDocument document, QueryRunner probe, ScriptEngine engine, ProjectPlanner run) {
        this.document = document;
        this.probe = probe;
        this.engine = engine;
        this.expected = columns(run.job());
    }

    /** @param pinned the parameters that were planned as constants */
    record Planned(ExportPlan export, List<Diagnostic> warnings, Set<String> pinned) {}

    /** Leaves room for new files and for more decimal places, wherever the script then still does what a run does. */
    Planned plan() {
        boolean takesNewFiles = true;
        probe.leave(Set.of(Probe.Room.FILES));
        Planned narrow = withOpenParameters();
        if (hasPatternBeyondEngine(narrow.export.job())
                || PlanExpressions.of(narrow.export.job(), true)
                        .flatMap(expr -> Expr.Variable.in(expr).stream())
                        .anyMatch(variable -> variable.meaning() == Expr.Variable.Meaning.EACH_FILE)) {
            takesNewFiles = false;
            probe.leave(Set.of());
            narrow = withOpenParameters();
        }
        probe.leave(takesNewFiles ? Set.of(Probe.Room.FILES, Probe.Room.PLACES) : Set.of(Probe.Room.PLACES));
        return WiderDecimals.mayServe(narrow.export.job()) ? widened(narrow) : narrow;
    }

    /** Spark cannot tell a file's subfolder, skips a lone column's empty cells, and makes up a Parquet file's missing columns. */
    private boolean hasPatternBeyondEngine(Job job) {
        return !engine.keepsRowOrder()
                && Rels.scans(job.roots()).stream()
                        .anyMatch(scan -> scan.source() instanceof Source.FileSet pattern
                                && (pattern.depth() > 1
                                        || pattern.form() instanceof Source.Parquet
                                        || (pattern.form() instanceof Source.Csv
                                                && scan.columns().size() <= 2)));
    }

    private Planned widened(Planned narrow) {
        try {
            Planned wide = plan(narrow.pinned);
            return WiderDecimals.fitted(wide.export.job(), narrow.export.job())
                    .map(job -> new Planned(wide.export.of(job), wide.warnings, wide.pinned))
                    .orElse(narrow);
        } catch (DiagnosticException needsTodaysPlaces) {
            return narrow;
        }
    }

    private Planned withOpenParameters() {
        Set<String> pinned = new HashSet<>(document.project().parameters().keySet());
        if (!engine.hasVariables() || pinned.isEmpty()) {
            return plan(pinned);
        }
        return attempt(Set.of()).orElseGet(() -> {
            Planned best = plan(pinned);
            for (String name : document.project().parameters().keySet()) {
                pinned.remove(name);
                Optional<Planned> better = attempt(Set.copyOf(pinned));
                best = better.orElse(best);
                if (better.isEmpty()) {
                    pinned.add(name);
                }
            }
            return best;
        });
    }

    /** Empty where a step needs a constant, or gives another type without one. */
    private Optional<Planned> attempt(Set<String> pinned) {
        try {
            Planned planned = plan(pinned);
            return columns(planned.export.job()).equals(expected) ? Optional.of(planned) : Optional.empty();
        } catch (DiagnosticException needsConstant) {
            return Optional.empty();
        }
    }

    /** The name and type of every column of every output. */
    private static List<List<Object>> columns(Job job) {
        return job.outputs().stream()
                .flatMap(output -> output.table().schema().fields().stream())
                .map(field -> List.<Object>of(field.name(), field.type()))
                .toList();
    }

    private Planned plan(Set<String> pinned) {
        ScriptParameters open = new ScriptParameters(Set.copyOf(pinned));
        Parameters parameters = new Parameters(document.project().parameters(), Optional.of(open), List.of());
        List<ScriptSection> sections = new ArrayList<>();
        ProjectPlanner planner = new ProjectPlanner(document, probe, parameters, (port, table, nested) -> {
            Table ordered = engine.keepsRowOrder() ? table : withoutStreaming(table);
            if (nested) {
                return ordered;
            }
            Rel end = new Rel.Compute(port.step(), table.rel(), List.of());
            sections.add(new ScriptSection(end, port.reference(), table.schema()));
            return ordered.withRel(end);
        });
        planner.requireValid();
        planner.files().forEach(use -> open.fix(parameters.asPath(use.file().shown())));
        Map<String, Expr> today = new Parameters(parameters.values()).asMeta();
        today.keySet()
                .removeIf(name ->
                        SecretParameter.of(parameters.values().get(name)).isPresent());
        return new Planned(
                new ExportPlan(
                        document.name(),
                        planner.job(),
                        sections,
                        this::heading,
                        today,
                        open.fixed(),
                        open.paths(),
                        planner.files().stream()
                                .map(use -> use.file().shown())
                                .distinct()
                                .toList(),
                        joinsBothWays()),
                planner.diagnostics(),
                Set.copyOf(pinned));
    }

    private boolean joinsBothWays() {
        Project project = document.project();
        return project.steps().stream().anyMatch(step -> step.type().equals(Compare.TYPE.name()))
                || StepGraph.usedPorts(project).stream()
                        .anyMatch(port -> port.name().equals(Join.UNUSED));
    }

    /** For an engine that keeps rows in order only with a sort. */
    private static Table withoutStreaming(Table table) {
        if (Rels.scans(List.of(table.rel())).stream()
                .allMatch(scan -> scan.source() instanceof Source.Csv
                        || (scan.source() instanceof Source.FileSet files && files.form() instanceof Source.Csv))) {
            // One task reads each such file, and so numbers its rows without gaps.
            return table.withOrder(table.order().lost());
        }
        RowOrigin origin = table.origin();
        Expr index = new Expr.Variable("row", Exprs.expr(0), Expr.Variable.Meaning.ROW_INDEX, null);
        return table.withOrder(table.order().lost())
                .withOrigin(new RowOrigin(origin.file(), index, origin.files(), origin.meta()));
    }

    /** A step's id and caption, its note, and its expressions. */
    private List<String> heading(String id) {
        Step step = document.project().step(id).orElseThrow();
        String caption = StepCaption.of(step);
        List<String> lines = new ArrayList<>(wrapped(id + ": " + caption, ""));
        Optional.ofNullable(step.options().get(StepType.NOTE.name()))
                .ifPresent(note -> lines.addAll(wrapped(note.toString(), "")));
        for (Option<?> option : Steps.require(step.type()).options()) {
            if (option.type() == OptionType.EXPRESSION
                    && step.options().get(option.name()) instanceof String source
                    && !caption.contains(source)) {
                lines.addAll(wrapped(option.name() + ": " + source, "  "));
            }
        }
        return lines;
    }

    private static List<String> wrapped(String text, String margin) {
        List<String> lines = Pattern.compile("(.{1," + LONGEST_LINE + "})(?: |$|\\R)|(.{" + LONGEST_LINE + "})")
                .matcher(text)
                .results()
                .map(line -> margin + line.group().stripTrailing())
                .toList();
        return lines.size() <= MOST_LINES
                ? lines
                : Stream.concat(lines.stream().limit(MOST_LINES), Stream.of(margin + "..."))
                        .toList();
    }
}
