package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Job;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.project.ProjectFile;
import dev.pintail.project.Step;
import dev.pintail.step.FileUse;
import dev.pintail.step.LoweredStep;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.PlanningContext;
import dev.pintail.step.RowCheck;
import dev.pintail.step.SourceColumns;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.expression.Lookup;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.run.OverwriteGuard;
import dev.pintail.workspace.run.SideFileGuard;
import dev.pintail.workspace.sql.SelectBinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers a project's steps, each once and only when it is asked for. A wrong step blocks only what depends on it. */
public final class ProjectPlanner implements PlanningContext {
    private static final List<String> SETTINGS =
            Steps.SETTINGS.stream().map(Option::name).toList();

    private final ProjectDocument document;
    private final Probe probe;
    private final Parameters parameters;
    private final Ports ports;
    private final Set<Port> wired;
    private final Map<String, Long> nanoseconds = new HashMap<>();
    private final Map<String, StepPlan> plans = new HashMap<>();
    private final SourceColumns sourceColumns = new SourceColumns();
    private final List<String> underway = new ArrayList<>();

    /** Leaves a step unplanned and without a message, since a step before it has reported the error. */
    private static final class Blocked extends RuntimeException {
        Blocked() {
            super(null, null, false, false);
        }
    }

    /** May replace the table on each port; see {@link PlanningContext#finished}. */
    public interface Ports {
        Ports AS_THEY_ARE = (port, table, nested) -> table;

        Table finished(Port port, Table table, boolean nested);
    }

    public ProjectPlanner(ProjectDocument document, Probe probe) {
        this(document, probe, new Parameters(document.project().parameters()), Ports.AS_THEY_ARE);
    }

    public ProjectPlanner(ProjectDocument document, Probe probe, Parameters parameters, Ports ports) {
        this.ports = ports;
        this.document = document;
        this.probe = probe;
        this.parameters = parameters;
        this.wired = StepGraph.usedPorts(document.project());
    }

    public StepPlan plan(String id) {
        StepPlan plan = plans.get(id);
        if (plan == null) {
            Step step = document.project().step(id).orElseThrow(() -> noSuchStep(id));
            underway.add(id);
            long start = System.nanoTime();
            try {
                LoweredStep lowered = LoweringContext.lower(Steps.require(step.type()), step, this);
                plan = new StepPlan(step, Optional.of(lowered), lowered.diagnostics());
            } catch (DiagnosticException e) {
                Stream<Diagnostic> errors = e.diagnostics().stream().map(diagnostic -> diagnostic.inStep(id));
                plan = new StepPlan(step, Optional.empty(), errors.toList());
            } catch (Blocked e) {
                plan = new StepPlan(step, Optional.empty(), List.of());
            } finally {
                underway.remove(id);
                long taken = System.nanoTime() - start;
                nanoseconds.merge(id, taken, Long::sum);
                if (!underway.isEmpty()) {
                    nanoseconds.merge(underway.get(underway.size() - 1), -taken, Long::sum);
                }
            }
            plans.put(id, plan);
        }
        return plan;
    }

    public List<StepPlan> all() {
        return document.project().ids().stream().map(this::plan).toList();
    }

    /** The time that planning the step took, without its inputs. It includes any interpreted code. */
    public double seconds(String id) {
        return nanoseconds.getOrDefault(id, 0L) / 1e9;
    }

    public Project project() {
        return document.project();
    }

    /** The files that steps use beside their tables. */
    public List<FileUse> files() {
        return all().stream()
                .flatMap(plan -> plan.lowered().stream())
                .flatMap(lowered -> lowered.files().stream())
                .toList();
    }

    List<Diagnostic> errors() {
        return diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity().isError())
                .toList();
    }

    public void requireValid() {
        List<Diagnostic> errors = errors();
        if (!errors.isEmpty()) {
            throw new DiagnosticException(errors);
        }
    }

    /** All that the run must do. */
    public Job job() {
        return Job.of(all().stream().flatMap(plan -> plan.outputs().stream()).toList(), ends());
    }

    /** Every scan of every step that can be planned, whether or not a run needs it. */
    public List<Rel.Scan> scans() {
        return Rels.scans(ends());
    }

    private List<Rel> ends() {
        return all().stream()
                .flatMap(plan -> plan.lowered().stream())
                .flatMap(lowered -> Stream.concat(
                        lowered.ports().values().stream(),
                        lowered.checks().stream().map(RowCheck::table)))
                .map(Table::rel)
                .toList();
    }

    /** What is wrong with the project or worth a warning, in the order of its steps. */
    public List<Diagnostic> diagnostics() {
        List<Diagnostic> found = new ArrayList<>();
        document.project().settings().forEach((key, value) -> {
            if (key.equals(ProjectFile.SCHEMA)) {
                return;
            } else if (!SETTINGS.contains(key)) {
                found.add(Diagnostic.invalid("The project has the unknown key " + Wording.quote(key) + ".")
                        .withHint(NameSuggestions.hint(key, SETTINGS)));
            } else if (key.equals(LoweringContext.GEO_DATABASE.name())) {
                if (!(value instanceof String)) {
                    found.add(Diagnostic.invalid("The project's " + Wording.quote(key) + " must be a path."));
                }
            } else if (!(value instanceof Map)) {
                found.add(Diagnostic.invalid("The project's " + Wording.quote(key) + " must be an object."));
            }
        });
        Json.members(settings().get(Lookup.SETTING.name())).forEach((id, entry) -> {
            try {
                Lookup.validated(id, entry, this);
            } catch (DiagnosticException e) {
                found.addAll(e.diagnostics());
            }
        });
        all().forEach(plan -> found.addAll(plan.diagnostics()));
        found.addAll(OverwriteGuard.conflicts(scans(), job().outputs(), document.file()));
        found.addAll(SideFileGuard.conflicts(files(), job().outputs()));
        return found.stream().distinct().toList();
    }

    @Override
    public Table table(String reference) {
        Port port = document.project().port(reference).orElseThrow(() -> noSuchStep(reference));
        if (underway.contains(port.step())) {
            List<String> loop = new ArrayList<>(underway.subList(underway.indexOf(port.step()), underway.size()));
            Collections.reverse(loop);
            throw Diagnostic.invalid(
                            "The steps make a cycle: " + port.step() + " -> " + String.join(" -> ", loop) + ".")
                    .withHint("Give one of them another input.")
                    .error();
        }
        Map<String, Table> tables =
                plan(port.step()).lowered().orElseThrow(Blocked::new).ports();
        Table table = tables.get(port.name());
        if (table == null) {
            List<String> others =
                    tables.keySet().stream().filter(name -> !name.isEmpty()).toList();
            String step = "The step " + Wording.quote(port.step());
            if (tables.isEmpty()) {
                throw Diagnostic.invalid(step + " is disabled, so it has no rows.")
                        .error();
            }
            throw Diagnostic.invalid(step + " has no port " + Wording.quote(port.name()) + ".")
                    .withHint(NameSuggestions.hint(port.name(), others))
                    .error();
        }
        return table;
    }

    private DiagnosticException noSuchStep(String id) {
        return Diagnostic.invalid("There is no step with the id " + Wording.quote(id) + ".")
                .withHint(NameSuggestions.hint(id, document.project().ids()))
                .error();
    }

    /** A step's id and title, for comments in SQL. */
    public String describe(String id) {
        Optional<StepType> type = document.project().step(id).flatMap(step -> Steps.named(step.type()));
        return type.isPresent() ? id + ": " + type.get().title() : id;
    }

    @Override
    public Parameters parameters() {
        return parameters;
    }

    @Override
    public Path folder() {
        return document.folder();
    }

    @Override
    public boolean isWired(Port port) {
        return wired.contains(port);
    }

    @Override
    public SourceColumns sourceColumns() {
        return sourceColumns;
    }

    @Override
    public Probe probe() {
        return probe;
    }

    @Override
    public Map<String, @Nullable Object> settings() {
        return document.project().settings();
    }

    @Override
    public List<Path> projects() {
        return List.of(document.file());
    }

    @Override
    public StepType type(String name) {
        return Steps.require(name);
    }

    @Override
    public Table finished(Port port, Table table, boolean nested) {
        return ports.finished(port, table, nested);
    }

    @Override
    public Table select(String step, String text, Map<String, Table> tables) {
        return SelectBinder.table(step, text, tables, probe);
    }
}
