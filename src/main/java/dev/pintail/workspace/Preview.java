package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.engine.Control;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.sql.DuckDbSql;
import dev.pintail.step.Option;
import dev.pintail.step.RowCheck;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.io.FirstLines;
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

/** A look at one version of a project. It writes nothing, and no failing row stops it. */
public final class Preview {
    private final Workspace workspace;
    private final Document document;
    private final Control control;
    private final boolean wholeSources;
    private final PreviewQueries queries;
    private final Map<String, List<Wire>> incoming;
    private final Set<String> reached = new HashSet<>();

    private final Planner planner;
    private final Set<String> refused = ConcurrentHashMap.newKeySet();
    private volatile Predicate<String> allowed = place -> false;
    /** Settled once for each source, so that a load that ends meanwhile does not change what is being looked at. */
    private final Map<String, Boolean> readWhole = new ConcurrentHashMap<>();

    Preview(Workspace workspace, Document document, Control control, boolean wholeSources) {
        this(workspace, document, control, wholeSources, Optional.empty());
    }

    Preview(
            Workspace workspace,
            Document document,
            Control control,
            boolean wholeSources,
            Optional<Intermediates> cache) {
        this.workspace = workspace;
        this.document = document;
        this.control = control;
        this.wholeSources = wholeSources;
        this.queries = new PreviewQueries(
                workspace,
                cache,
                control,
                this::table,
                this::isWhole,
                wholeSources ? Queries.Care.EXACT : Queries.Care.GUESS);
        this.incoming = Graph.wires(document.project()).stream().collect(Collectors.groupingBy(Wire::to));
        queries.guardContacts(this::contact);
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
                        || !hasHead(source)
                        || source.bytes() <= Probe.SMALL_BYTES
                        || workspace.sources.hasWhole(source));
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
            control.stopIfCancelled();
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

    List<RowCheck> checks(String id) {
        return plan(id).checks();
    }

    /** The rows on a port; empty if its step cannot be planned. */
    public Optional<View> view(Port port) {
        return plan(port.step()).table(port.name()).map(table -> {
            boolean partial = !Rels.scans(List.of(table.rel())).stream()
                    .allMatch(scan -> !scan.source().isPartial() && isWhole(scan.source()));
            return new View(new View.Place(port, partial, queries), table);
        });
    }

    /** The rows on a port beside those that reach its step; empty if either is missing. */
    public Optional<Change> change(Port port) {
        Map<String, View> inputs = inputs(port.step());
        return Optional.ofNullable(inputs.get(Wire.INPUT))
                .flatMap(input -> view(port).map(output -> {
                    Optional<View> right = Optional.ofNullable(inputs.get("right"));
                    boolean join = document.project()
                            .step(port.step())
                            .orElseThrow()
                            .type()
                            .equals("join");
                    return new Change(
                            input,
                            output,
                            join ? Matches.of(port.step(), output.table(), input, right) : Optional.empty());
                }));
    }

    /** @param pinned the name of a column to sum */
    public Optional<Tally> tally(Port port, Optional<String> pinned) {
        try {
            return view(port).map(view -> Tally.of(view, pinned));
        } catch (DiagnosticException reportedByFindings) {
            return Optional.empty();
        }
    }

    /** @param column the one of the row's cells whose making is of interest */
    public Trace trace(Pick row, Optional<String> column) {
        View view = view(row.port()).orElseThrow();
        return new Tracer(this, document.project(), view, row.in(view.table()), column).trace();
    }

    /** Follows the row on a line of one of a source's files, or of its first. */
    public Trace traceLine(Port source, Optional<String> file, long line) {
        View view = view(source)
                .orElseThrow(() -> Diagnostic.invalid("It gives no rows.")
                        .inStep(source.step())
                        .error());
        return new Tracer(this, document.project(), view, Tracer.onLine(view.table(), file, line), Optional.empty())
                .trace();
    }

    /** What became of each line of the files that a step reads. */
    public List<Receipt> receipts(String id) {
        return Receipts.of(plan(id));
    }

    /** The first lines of a file that a step reads, even if it cannot be planned. */
    public Optional<FirstLines> firstLines(String id) {
        return document.project()
                .step(id)
                .flatMap(step -> FirstLines.of(
                        step,
                        planner,
                        diagnostics().stream()
                                .filter(found -> id.equals(found.step())
                                        && found.severity().isError())
                                .toList()));
    }

    /** What the steps have found in their data, for the designer to store. */
    public synchronized Detections detections() {
        document.project().ids().forEach(this::plan);
        return Detections.of(planner);
    }

    /** The steps that would convert a main port's text columns to numbers and dates without loss. */
    public List<Step> conversions(Port port) {
        return port.name().isEmpty() && isPlanned(port.step())
                ? Intake.proposals(workspace, document, port.step(), control)
                : List.of();
    }

    /** The files that the steps read. */
    public synchronized List<SourceFile> files() {
        return planner.all().stream()
                .flatMap(plan -> plan.table(Port.MAIN).stream())
                .flatMap(table -> table.origin().files().stream())
                .distinct()
                .toList();
    }

    /** The rows that reach a step, by the name of each of its inputs. */
    public Map<String, View> inputs(String id) {
        Map<String, View> inputs = new LinkedHashMap<>();
        for (Wire wire : incoming.getOrDefault(id, List.of())) {
            view(wire.from()).ifPresent(view -> inputs.put(wire.option(), view));
        }
        return inputs;
    }

    /** What planning says about a step. */
    public List<Diagnostic> diagnostics(String id) {
        return plan(id).diagnostics();
    }

    /** The label that a form gives to the option which a message is about. */
    public Optional<String> label(Diagnostic diagnostic) {
        return Optional.ofNullable(diagnostic.step())
                .flatMap(document.project()::step)
                .flatMap(step -> Steps.named(step.type()))
                .stream()
                .flatMap(type -> type.allOptions().stream())
                .filter(option -> (diagnostic.option() + ".").startsWith(option.name() + "."))
                .map(Option::label)
                .findFirst();
    }

    /** What planning says about the whole project. */
    public synchronized List<Diagnostic> diagnostics() {
        return planner.diagnostics();
    }

    /** Whether the step, and all before it, can be planned. */
    public boolean isPlanned(String id) {
        return document.project().step(id).isPresent() && plan(id).lowered().isPresent();
    }

    /** What the step's rows say: a file that does not load, and rows that fail. */
    public List<Diagnostic> findings(String id) {
        StepPlan plan = plan(id);
        try {
            plan.table(Port.MAIN).stream()
                    .flatMap(table -> Rels.scans(List.of(table.rel())).stream())
                    .filter(scan -> scan.step().equals(id) && hasHead(scan.source()))
                    .forEach(this::table);
            return Stream.concat(
                            plan.checks().stream().flatMap(check -> Findings.of(check, queries).stream()),
                            plan.remarks(queries, true).stream())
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
        control.stopIfCancelled();
        workspace.sources.retain(used);
    }
}
