package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.Control;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.project.Port;
import dev.pintail.sql.DuckDbSql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A look at one version of a project. It writes nothing, and no failing row stops it. One thread plans at a time. */
public final class Preview {
    private final Workspace workspace;
    private final Document document;
    private final Control control;
    private final boolean wholeSources;
    private final Queries queries;
    private final Planner planner;
    /** Settled once for each source, so that a load that ends meanwhile does not change what is being looked at. */
    private final Map<String, Boolean> readWhole = new ConcurrentHashMap<>();

    Preview(Workspace workspace, Document document, Control control, boolean wholeSources) {
        this.workspace = workspace;
        this.document = document;
        this.control = control;
        this.wholeSources = wholeSources;
        this.queries = new Queries(
                workspace.database,
                workspace.answers,
                control,
                this::table,
                wholeSources ? Queries.Care.EXACT : Queries.Care.GUESS);
        this.planner = new Planner(document, queries);
    }

    private Optional<String> table(Rel.Scan scan) {
        if (scan.source() instanceof Source.Stored stored) {
            return Optional.of(stored.table());
        }
        return Optional.of(
                isWhole(scan.source())
                        ? workspace.sources.whole(scan, control)
                        : workspace.sources.head(scan, control));
    }

    private boolean isWhole(Source source) {
        return readWhole.computeIfAbsent(
                source.key(),
                key -> wholeSources
                        || !(source instanceof Source.Direct direct)
                        || direct.file().size() <= Probe.SMALL_BYTES
                        || workspace.sources.hasWhole(source));
    }

    /** The rows on a port; empty if its step cannot be planned. */
    public Optional<View> view(Port port) {
        return planner.plan(port.step()).table(port.name()).map(table -> {
            boolean partial = !Rels.scans(List.of(table.rel())).stream().allMatch(scan -> isWhole(scan.source()));
            return new View(table, partial, queries, workspace.results);
        });
    }

    /** The rows that reach a step, by the name of each of its inputs. */
    public Map<String, View> inputs(String id) {
        Map<String, View> inputs = new LinkedHashMap<>();
        for (Wire wire : Graph.wires(document.project())) {
            if (wire.to().equals(id)) {
                view(wire.from()).ifPresent(view -> inputs.put(wire.option(), view));
            }
        }
        return inputs;
    }

    /** What planning says about a step. */
    public List<Diagnostic> diagnostics(String id) {
        return planner.plan(id).diagnostics();
    }

    /** What planning says about the whole project. */
    public List<Diagnostic> diagnostics() {
        return planner.diagnostics();
    }

    /** Whether the step, and all before it, can be planned. */
    public boolean isPlanned(String id) {
        return planner.plan(id).lowered().isPresent();
    }

    /** What the step's rows say: a file that does not load, and rows that fail. */
    public List<Diagnostic> findings(String id) {
        StepPlan plan = planner.plan(id);
        try {
            plan.table(Port.MAIN).stream()
                    .flatMap(table -> Rels.scans(List.of(table.rel())).stream())
                    .filter(scan -> scan.step().equals(id) && scan.source() instanceof Source.Direct)
                    .forEach(this::table);
            return plan.checks().stream()
                    .flatMap(check -> Findings.of(check, queries).stream())
                    .toList();
        } catch (DiagnosticException e) {
            return e.diagnostics().stream()
                    .map(diagnostic -> diagnostic.inStep(id))
                    .toList();
        }
    }

    /** A SELECT that gives the rows on a port from the files. */
    public Optional<String> sql(Port port) {
        return planner.plan(port.step()).table(port.name()).map(table -> DuckDbSql.display(table, planner::describe));
    }

    /** Frees the loaded sources that this version of the project does not read. */
    public void dropUnusedSources() {
        workspace.sources.retain(
                planner.scans().stream().map(scan -> scan.source().key()).collect(Collectors.toSet()));
    }
}
