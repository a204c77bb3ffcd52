package dev.pintail.step;

import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import dev.pintail.step.expression.Lookup;
import dev.pintail.step.expression.PlanningProbe;
import dev.pintail.step.io.table.FileRead;
import dev.pintail.step.option.FailureLimit;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.Options;
import dev.pintail.step.option.Parameters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a step's lowering function reads, and where it puts all of its results but the main table. */
public final class LoweringContext {
    public static final Option<DataFile> GEO_DATABASE = Option.optional(
            "geo_database",
            "Geo database",
            new FileType(FileType.Role.PART, List.of("mmdb")),
            "The .mmdb file in which code looks up IP addresses.");

    private final Step step;
    private final PlanningContext planning;
    private final Options options;
    private final Map<String, Table> ports = new LinkedHashMap<>();
    private final List<Output> outputs = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final List<PreCommitAction> preCommitActions = new ArrayList<>();
    private final List<FileUse> files = new ArrayList<>();
    private final List<DeferredMessage> deferredMessages = new ArrayList<>();
    private final Map<String, Lookup> lookups = new HashMap<>();
    private final Map<String, Object> detected = new LinkedHashMap<>();
    private final FailureHandling failures;
    private final Probe probe;
    private final NameResolution names;

    private LoweringContext(LoweringContext original, Probe probe) {
        this.probe = probe;
        this.step = original.step;
        this.names = original.names;
        this.planning = original.planning;
        this.options = original.options;
        this.failures = FailureHandling.outsidePlan(this);
    }

    private LoweringContext(StepType type, Step step, PlanningContext planning, NameResolution names) {
        this.step = step;
        this.names = names;
        this.planning = planning;
        this.probe = planning.probe();
        this.options = new Options(type.allOptions(), step.options(), planning, this::input, this::tableAt, null);
        this.failures = new FailureHandling(this, planning.isWired(new Port(step.id(), Port.REJECTS)));
    }

    public static LoweredStep lower(StepType type, Step step, PlanningContext planning) {
        NameResolution names = new NameResolution(step.id(), type, planning.sourceColumns());
        Step adapted = InputTables.of(planning.probe()).adapt(step);
        return names.settle(() -> new LoweringContext(type, adapted, planning, names).lower(type));
    }

    private LoweredStep lower(StepType type) {
        if (type.source() && step.input() != null) {
            throw Diagnostic.invalid("A " + type.name() + " step takes no input.")
                    .inOption("input")
                    .error();
        } else if (!get(StepType.DISABLED)) {
            options.validated();
            ports.put(Port.MAIN, type.source() ? sourceTable(type) : mainTable(type));
        } else if (!type.source()) {
            ports.put(Port.MAIN, input());
        }
        if (!type.source()) {
            Table nothing = (hasInput() ? input() : Objects.requireNonNull(ports.get(Port.MAIN))).filter(Exprs.FALSE);
            ports.put(
                    Port.REJECTS,
                    failures.rejects().orElseGet(() -> FailureHandling.explained(nothing, Exprs.none(Type.TEXT))));
            type.ports(step).forEach(port -> ports.putIfAbsent(port, nothing));
        }
        recordLineage(type);
        ports.replaceAll((port, table) -> planning.finished(new Port(step.id(), port), table, false));
        return new LoweredStep(
                ports,
                List.copyOf(outputs),
                failures.checks(),
                List.copyOf(preCommitActions),
                List.copyOf(deferredMessages),
                List.copyOf(files),
                List.copyOf(diagnostics),
                Collections.unmodifiableMap(detected));
    }

    private Table mainTable(StepType type) {
        options.readAll();
        Table table = type.lowering().apply(this);
        find(StepType.MAX_FAILED).ifPresent(limit -> limitRejectedLines(type, limit));
        return table;
    }

    private Table sourceTable(StepType type) {
        Map<String, @Nullable Object> stored = Json.with(type.tidy(step).options(), "type", type.name());
        return InputTables.of(probe)
                .tables(this, stored, () -> List.of(mainTable(type)))
                .get(0);
    }

    /** A step that reads files has no rejects port, and counts its bad lines in their receipts. */
    private void limitRejectedLines(StepType type, FailureLimit limit) {
        List<FileRead> reads = deferredMessages.stream()
                .flatMap(message -> message instanceof FileRead.All all ? all.files().stream() : Stream.empty())
                .toList();
        if (!type.ports().contains(Port.REJECTS)) {
            if (reads.isEmpty()) {
                throw options.unused("This step", StepType.MAX_FAILED);
            }
            beforeCommit(context -> limit.enforce(
                    id(),
                    reads.stream().flatMap(read -> read.check().get().stream()).toList()));
        }
    }

    private void recordLineage(StepType type) {
        SourceColumns sources = planning.sourceColumns();
        if (type.source()) {
            ports.values().stream()
                    .flatMap(table -> table.schema().fields().stream())
                    .filter(field -> !sources.knows(field.column()))
                    .forEach(field -> fromSource(field, false, null));
        }
        ports.values().forEach(names::passOn);
        if (!outputs.isEmpty() && hasInput()) {
            input().schema().columns().forEach(sources::write);
        }
        names.note().ifPresent(this::report);
    }

    /**
     * Says that the step has a column from a source.
     *
     * @param required whether a step that uses it relies on every file's having it
     * @param gap what stops a step that names it, if one of the files lacks it
     */
    public void fromSource(Field field, boolean required, @Nullable Function<String, Diagnostic> gap) {
        Function<String, Diagnostic> placedGap =
                gap == null ? null : name -> planning.placed(gap.apply(name)).inStep(id());
        names.read(field.column(), new SourceColumns.Entry(id(), field.name(), required, placedGap));
    }

    /**
     * A table that reaches the step, in which names are then resolved as in its input.
     *
     * @param key tells it from the step's other tables
     */
    public Table resolving(String key, Supplier<Table> table) {
        return names.input(key, table);
    }

    public Table tableAt(String reference) {
        return resolving("step " + reference, () -> planning.table(reference));
    }

    /** Says that the step uses the table's columns of these names, if it has them, though it does not look them up. */
    public void mentions(Table table, Collection<String> columns) {
        columns.forEach(table.schema()::find);
    }

    public String id() {
        return step.id();
    }

    public Table input() {
        String reference = step.input();
        if (reference == null) {
            throw Diagnostic.invalid("Nothing is wired to its input.")
                    .withHint("Wire a step to it, or put it below one.")
                    .error();
        }
        return DiagnosticException.placing(diagnostic -> diagnostic.inOption("input"), () -> tableAt(reference))
                .inStep(step.id());
    }

    public Options options() {
        return options;
    }

    public <T> T get(Option<T> option) {
        return options.get(option);
    }

    public <T> Optional<T> find(Option<T> option) {
        return options.find(option);
    }

    public DiagnosticException refuse(Option<?> option, String message, @Nullable String hint) {
        return options.refuse(option, message, hint);
    }

    /** Does work whose errors are about an option. */
    public <T> T about(Option<?> option, Supplier<T> work) {
        return options.about(option, work);
    }

    /** The table that an option names, ready for this step to build on. */
    public Table table(Option<Table> option) {
        return get(option).inStep(step.id());
    }

    public Parameters parameters() {
        return planning.parameters();
    }

    public Probe probe() {
        return probe;
    }

    public FailureHandling failures() {
        return failures;
    }

    /** Starts work on each row of the input. */
    public RowBuilder row() {
        return row(input());
    }

    public RowBuilder row(Table table) {
        return new RowBuilder(this, table);
    }

    public void port(String name, Table table) {
        ports.put(name, table);
    }

    public void write(Output output) {
        outputs.add(output);
    }

    public void beforeCommit(PreCommitAction action) {
        preCommitActions.add(action);
    }

    public void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic.inStep(step.id()));
    }

    public boolean hasInput() {
        return step.input() != null;
    }

    public PlanningContext planning() {
        return planning;
    }

    /** The project's top-level keys, as they are stored. */
    public Map<String, @Nullable Object> settings() {
        return planning.settings();
    }

    /** Reads stored options that stand outside the step, such as a stream's. {@code holder} names them in messages. */
    public Options options(List<Option<?>> declared, Map<String, @Nullable Object> stored, @Nullable String holder) {
        return new Options(declared, stored, planning, this::input, this::tableAt, holder).validated();
    }

    /** One of the project's lookups. A repeated key stops the run. */
    public Lookup lookup(String id) {
        return lookups.computeIfAbsent(id, unused -> Lookup.of(this, id));
    }

    public Optional<DataFile> geoDatabase() {
        return new Options(List.of(GEO_DATABASE), settings(), planning, this::input, this::tableAt, null)
                .find(GEO_DATABASE);
    }

    /** A file that the step needs, as a read step would give it, or zipload for an archive. */
    public Table read(DataFile file) {
        return read(file, Optional.empty());
    }

    /** @param connection the name of the one by which a remote file is reached */
    public Table read(DataFile file, Optional<String> connection) {
        Map<String, @Nullable Object> stored = new HashMap<>(Map.of("path", file.shown()));
        connection.ifPresent(name -> stored.put("connection", name));
        boolean zipped = file.shown().toLowerCase(Locale.ROOT).endsWith(".zip");
        Supplier<Table> rows = () -> NestedSteps.source(this, zipped ? "zipload" : "read", stored);
        return resolving(
                "file " + file.shown() + connection.map(name -> " with " + name).orElse(""),
                () -> StoredPaths.isRemote(file.shown())
                        ? rows.get()
                        : InputTables.of(probe).part(rows));
    }

    public void uses(DataFile file, boolean rewrites) {
        files.add(new FileUse(id(), file, rewrites));
    }

    /** Offers what the data has shown as an option's stored value, unless it is set. The designer stores it. */
    public void detected(Option<?> option, Object stored) {
        if (!options.has(option)) {
            detected.put(option.name(), stored);
        }
    }

    /** What the step has detected so far, as stored options. */
    public Map<String, Object> detected() {
        return Collections.unmodifiableMap(detected);
    }

    public void defer(DeferredMessage message) {
        deferredMessages.add(message);
    }

    /** Adds a nested step's checks, messages, files and outputs to this step's. */
    void absorb(LoweredStep inner, UnaryOperator<Diagnostic> place, boolean writes) {
        inner.checks().forEach(failures::adopt);
        inner.diagnostics().forEach(diagnostic -> report(place.apply(diagnostic)));
        deferredMessages.addAll(inner.deferredMessages());
        inner.files().forEach(use -> uses(use.file(), writes && use.rewritten()));
        if (writes) {
            outputs.addAll(inner.outputs());
            preCommitActions.addAll(inner.preCommitActions());
        }
    }

    /** The same step for a side calculation: a failing row gets None, and is no part of what the step reports. */
    public LoweringContext scratch() {
        return new LoweringContext(this, probe);
    }

    /** The same for one that is finished while planning, and is no part of the plan. */
    public LoweringContext whilePlanning() {
        return new LoweringContext(this, new PlanningProbe(probe));
    }

    /** The columns that an option names, or all of the input's if it names none. */
    public List<Field> fieldsOrAll(Option<List<Field>> option) {
        return find(option)
                .filter(fields -> !fields.isEmpty())
                .orElseGet(() -> input().schema().fields());
    }
}
