package dev.pintail.workspace.preview;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.engine.SourceCache;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.sql.duckdb.DuckDbSql;
import dev.pintail.step.RowCheck;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.combine.FuzzyJoin;
import dev.pintail.step.combine.KeyMatches;
import dev.pintail.step.io.SheetOptions;
import dev.pintail.step.io.table.FirstLines;
import dev.pintail.workspace.CheckMessages;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.StepPlan;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.assist.FileImport;
import dev.pintail.workspace.edit.Detections;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.StepMessage;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.incremental.Delivery;
import dev.pintail.workspace.inspect.ColumnPropagator;
import dev.pintail.workspace.inspect.JoinMatches;
import dev.pintail.workspace.inspect.PortTotals;
import dev.pintail.workspace.inspect.RowTrace;
import dev.pintail.workspace.inspect.RowTracer;
import dev.pintail.workspace.inspect.StepComparison;
import dev.pintail.workspace.preview.cache.PreviewCache;
import dev.pintail.workspace.run.Receipts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A preview of one version of a project. It writes nothing, and no failing row stops it. */
public final class Preview {
    private final Workspace workspace;
    private final ProjectDocument document;
    private final TaskMonitor monitor;
    private final boolean wholeSources;
    private final PreviewQueries queries;
    private final Map<String, List<Wire>> incoming;
    private final Set<String> reached = new HashSet<>();

    private final ProjectPlanner planner;
    private final Set<String> refused = ConcurrentHashMap.newKeySet();
    private volatile Predicate<String> allowed = place -> false;
    /** Decided once for each source, so that a load that finishes meanwhile does not change this preview. */
    private final Map<String, Boolean> readWhole = new ConcurrentHashMap<>();

    public Preview(Workspace workspace, ProjectDocument document, TaskMonitor monitor, boolean wholeSources) {
        this(workspace, document, monitor, wholeSources, Optional.empty());
    }

    public Preview(
            Workspace workspace,
            ProjectDocument document,
            TaskMonitor monitor,
            boolean wholeSources,
            Optional<PreviewCache> cache) {
        this.workspace = workspace;
        this.document = document;
        this.monitor = monitor;
        this.wholeSources = wholeSources;
        QueryRunner.Sampling sampling = wholeSources ? QueryRunner.Sampling.EXACT : QueryRunner.Sampling.GUESS;
        this.queries = new PreviewQueries(workspace, cache, monitor, this::table, this::isWhole, sampling);
        this.incoming = StepGraph.wires(document.project()).stream().collect(Collectors.groupingBy(Wire::to));
        queries.guardContacts(this::contact);
        this.planner = new ProjectPlanner(document, queries);
    }

    private Optional<String> table(Rel.Scan scan) {
        if (scan.source() instanceof Source.Stored stored) {
            return Optional.of(stored.table());
        }
        SourceCache sources = workspace.sources;
        return Optional.of(isWhole(scan.source()) ? sources.whole(scan, monitor) : sources.head(scan, monitor));
    }

    private boolean isWhole(Source source) {
        boolean always = wholeSources || !hasHead(source);
        return readWhole.computeIfAbsent(
                source.key(),
                key -> always || source.bytes() <= Probe.SMALL_BYTES || workspace.sources.hasWhole(source));
    }

    /** Whether its first rows can be loaded without the others. */
    private static boolean hasHead(Source source) {
        return source instanceof Source.Direct || source instanceof Source.Delimited;
    }

    /** Says which databases and sites may be contacted. Without this, none may. */
    public Preview allowing(Predicate<String> place) {
        allowed = place;
        return this;
    }

    /** The places that planning has wanted to contact, and was not allowed to. */
    public Set<String> refused() {
        return new TreeSet<>(refused);
    }

    private void contact(String place) {
        if (!allowed.test(place)) {
            refused.add(place);
            throw Diagnostic.invalid("A preview does not contact " + place + " until you agree.")
                    .withHint("Choose Allow in the window, or add --connect on the command line.")
                    .error();
        }
    }

    /** Inputs first, so that the rows of the steps above are known as such by the time a step asks about them. */
    private synchronized StepPlan plan(String id) {
        if (reached.add(id)) {
            monitor.stopIfCancelled();
            incoming.getOrDefault(id, List.of())
                    .forEach(wire -> plan(wire.from().step()));
            planner.plan(id)
                    .lowered()
                    .ifPresent(lowered -> lowered.ports().values().forEach(queries::planned));
        }
        return planner.plan(id);
    }

    /** Keeps the rows that reach a step, so that its edits start from them. Takes a pass over all rows, once. */
    public void keepInputs(String id) {
        try {
            inputs(id).values().forEach(input -> queries.keep(input.table()));
        } catch (DiagnosticException reportedByFindings) {
            // The step's edits then start from the source.
        }
    }

    /** How the step writes its rows to a workbook, if it does. */
    public Optional<Output.Sheet> sheet(String id) {
        return plan(id).lowered().stream()
                .flatMap(lowered -> lowered.outputs().stream())
                .map(Output::format)
                .filter(Output.Sheet.class::isInstance)
                .map(Output.Sheet.class::cast)
                .findFirst()
                .filter(unused -> SheetOptions.writesSheet(plan(id).step()));
    }

    public List<RowCheck> checks(String id) {
        return plan(id).checks();
    }

    /** The rows on a port; empty if its step cannot be planned. */
    public Optional<PagedTable> view(Port port) {
        return plan(port.step()).table(port.name()).map(table -> {
            boolean partial = !Rels.scans(List.of(table.rel())).stream()
                    .allMatch(scan -> !scan.source().isPartial() && isWhole(scan.source()));
            return new PagedTable(new PagedTable.Place(port, partial, queries), table);
        });
    }

    /** The rows on a port beside those that reach its step; empty if either is missing. */
    public Optional<StepComparison> change(Port port) {
        Map<String, PagedTable> inputs = inputs(port.step());
        PagedTable input = inputs.get(Wire.INPUT);
        if (input == null) {
            return Optional.empty();
        }
        Optional<PagedTable> right = Optional.ofNullable(inputs.get("right"));
        boolean join = Steps.has(plan(port.step()).step(), StepTrait.COUNTS_MATCHES);
        return view(port)
                .map(output -> new StepComparison(
                        input,
                        output,
                        join ? JoinMatches.of(port.step(), output.table(), input, right) : Optional.empty()));
    }

    /** @param pinned the name of a column to sum */
    public Optional<PortTotals> totals(Port port, Optional<String> pinned) {
        try {
            return view(port).map(view -> PortTotals.of(view, pinned));
        } catch (DiagnosticException reportedByFindings) {
            return Optional.empty();
        }
    }

    /** @param column the one of the row's cells whose making is of interest */
    public RowTrace trace(RowReference row, Optional<String> column) {
        PagedTable view = view(row.port()).orElseThrow();
        return new RowTracer(this, document.project(), view, row.in(view.table()), column).trace();
    }

    /** Follows the row on a line of one of a source's files, or of its first. */
    public RowTrace traceLine(Port source, Optional<String> file, long line) {
        PagedTable view = view(source)
                .orElseThrow(() -> Diagnostic.invalid("It gives no rows.")
                        .inStep(source.step())
                        .error());
        ColumnPropagator.Marked row = RowTracer.onLine(view.table(), file, line);
        return new RowTracer(this, document.project(), view, row, Optional.empty()).trace();
    }

    /** What became of each line of the files that a step reads. */
    public List<Receipt> receipts(String id) {
        return Receipts.of(plan(id));
    }

    /** What a fuzzy join has made of each left key. */
    public Optional<KeyMatches> matches(String id) {
        return plan(id).lowered().stream()
                .filter(unused -> plan(id).step().type().equals(FuzzyJoin.TYPE.name()))
                .flatMap(lowered -> lowered.deferredMessages().stream())
                .filter(KeyMatches.class::isInstance)
                .map(KeyMatches.class::cast)
                .findFirst();
    }

    /** The first lines of a file that a step reads, even if it cannot be planned. */
    public Optional<FirstLines> firstLines(String id) {
        Predicate<Diagnostic> isOwnError =
                found -> id.equals(found.step()) && found.severity().isError();
        return document.project()
                .step(id)
                .flatMap(step -> FirstLines.of(
                        step, planner, diagnostics().stream().filter(isOwnError).toList()));
    }

    /** What the steps have found in their data, for the designer to store. */
    public synchronized Detections detections() {
        document.project().ids().forEach(this::plan);
        return Detections.of(planner);
    }

    /** The steps that would convert a main port's text columns to numbers and dates without loss. */
    public List<Step> conversions(Port port) {
        return port.name().isEmpty() && isPlanned(port.step())
                ? FileImport.proposals(workspace, document, port.step(), monitor)
                : List.of();
    }

    /** All that the steps look for on disk, also those that cannot be planned. */
    public synchronized List<Dependency> dependencies() {
        planner.diagnostics();
        return queries.dependencies();
    }

    /** The rows that reach a step, by the name of each of its inputs. */
    public Map<String, PagedTable> inputs(String id) {
        Map<String, PagedTable> inputs = new LinkedHashMap<>();
        for (Wire wire : incoming.getOrDefault(id, List.of())) {
            view(wire.from()).ifPresent(view -> inputs.put(wire.option(), view));
        }
        return inputs;
    }

    /** What planning says about a step. */
    public List<Diagnostic> diagnostics(String id) {
        return plan(id).diagnostics();
    }

    /** A message in the words of the window. */
    public StepMessage worded(Diagnostic diagnostic) {
        return StepMessage.of(diagnostic, document.project());
    }

    /** What planning says about the whole project. */
    public synchronized List<Diagnostic> diagnostics() {
        return Stream.concat(planner.diagnostics().stream(), Delivery.problems(planner).stream())
                .toList();
    }

    /** Whether the step, and all before it, can be planned. */
    public boolean isPlanned(String id) {
        return document.project().step(id).isPresent() && plan(id).lowered().isPresent();
    }

    /** The problems that only the step's data shows: a file that does not load, and rows that fail. */
    public List<Diagnostic> findings(String id) {
        StepPlan plan = plan(id);
        try {
            plan.table(Port.MAIN).stream()
                    .flatMap(table -> Rels.scans(List.of(table.rel())).stream())
                    .filter(scan -> scan.step().equals(id) && hasHead(scan.source()))
                    .forEach(this::table);
            return Stream.concat(
                            plan.checks().stream().flatMap(check -> CheckMessages.of(check, queries).stream()),
                            plan.deferredMessages(queries, true).stream())
                    .toList();
        } catch (DiagnosticException e) {
            return e.diagnostics().stream()
                    .map(diagnostic -> diagnostic.inStep(id))
                    .toList();
        }
    }

    /** A SELECT that gives the rows on a port from the files. */
    public Optional<String> sql(Port port) {
        return sqlOnDemand(port).map(Supplier::get);
    }

    /** The same, printed only when it is wanted, and then without waiting for any other work. */
    public Optional<Supplier<String>> sqlOnDemand(Port port) {
        return plan(port.step())
                .table(port.name())
                .map(table -> () -> Secrets.mask(DuckDbSql.display(table, planner::describe)));
    }

    /** Frees the loaded sources that this version of the project does not read. */
    public synchronized void dropUnusedSources() {
        Set<String> used =
                planner.scans().stream().map(scan -> scan.source().key()).collect(Collectors.toSet());
        // A later version may be loading other sources by now, and would wait in vain for one that is stopped.
        monitor.stopIfCancelled();
        workspace.sources.retain(used);
    }
}
