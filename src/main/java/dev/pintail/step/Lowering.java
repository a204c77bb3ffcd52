package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.format.DataFile;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One step on its way to a plan: what its declaration's function reads, and where it puts all but its main table. */
public final class Lowering {
    public static final Option<DataFile> GEO_DATABASE = Option.of(
                    "geo_database",
                    "Geo database",
                    new Kind.FilePath(Kind.FilePath.Role.PART, List.of("mmdb")),
                    "The .mmdb file in which code looks up IP addresses.")
            .optional();

    private final Step step;
    private final Surroundings surroundings;
    private final Options options;
    private final Map<String, Table> ports = new LinkedHashMap<>();
    private final List<Output> outputs = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final List<Epilogue> epilogues = new ArrayList<>();
    private final List<FileUse> files = new ArrayList<>();
    private final List<Remark> remarks = new ArrayList<>();
    private final Map<String, Lookup> lookups = new HashMap<>();
    private final Map<String, Object> detected = new LinkedHashMap<>();
    private final Failures failures;
    private final Probe probe;

    private Lowering(Lowering original, Probe probe) {
        this.probe = probe;
        this.step = original.step;
        this.surroundings = original.surroundings;
        this.options = original.options;
        this.failures = Failures.unheeded(this);
    }

    private Lowering(StepType type, Step step, Surroundings surroundings) {
        this.step = step;
        this.surroundings = surroundings;
        this.probe = surroundings.probe();
        this.options = new Options(type.allOptions(), step.options(), surroundings, this::input, null);
        this.failures = new Failures(this, surroundings.isWired(new Port(step.id(), Port.REJECTS)));
    }

    public static Lowered lower(StepType type, Step step, Surroundings surroundings) {
        return new Lowering(type, step, surroundings).lower(type);
    }

    private Lowered lower(StepType type) {
        if (type.source() && step.input() != null) {
            throw Diagnostic.invalid("A " + type.name() + " step takes no input.")
                    .inOption("input")
                    .error();
        } else if (!get(StepType.DISABLED)) {
            options.validated().readAll();
            ports.put(Port.MAIN, type.lowering().apply(this));
        } else if (!type.source()) {
            ports.put(Port.MAIN, input());
        }
        if (!type.source()) {
            Table nothing = (hasInput() ? input() : Objects.requireNonNull(ports.get(Port.MAIN))).filter(Exprs.FALSE);
            ports.put(
                    Port.REJECTS,
                    failures.rejects().orElseGet(() -> Failures.explained(nothing, Exprs.none(Type.TEXT))));
            type.ports(step).forEach(port -> ports.putIfAbsent(port, nothing));
        }
        ports.replaceAll((port, table) -> surroundings.finished(new Port(step.id(), port), table, false));
        return new Lowered(
                ports,
                List.copyOf(outputs),
                failures.checks(),
                List.copyOf(epilogues),
                List.copyOf(remarks),
                List.copyOf(files),
                List.copyOf(diagnostics),
                Collections.unmodifiableMap(detected));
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
        return DiagnosticException.placing(
                        diagnostic -> diagnostic.inOption("input"), () -> surroundings.table(reference))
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

    /** The table that an option names, ready for this step to build on. */
    public Table table(Option<Table> option) {
        return get(option).inStep(step.id());
    }

    public Parameters parameters() {
        return surroundings.parameters();
    }

    public Probe probe() {
        return probe;
    }

    public Failures failures() {
        return failures;
    }

    /** Starts work on each row of the input. */
    public Row row() {
        return row(input());
    }

    public Row row(Table table) {
        return new Row(this, table);
    }

    public void port(String name, Table table) {
        ports.put(name, table);
    }

    public void write(Output output) {
        outputs.add(output);
    }

    public void afterRun(Epilogue epilogue) {
        epilogues.add(epilogue);
    }

    public void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic.inStep(step.id()));
    }

    public boolean hasInput() {
        return step.input() != null;
    }

    public Surroundings surroundings() {
        return surroundings;
    }

    /** The project's top-level keys, as they are stored. */
    public Map<String, @Nullable Object> settings() {
        return surroundings.settings();
    }

    /** Reads stored options that stand outside the step, such as a stream's. {@code holder} names them in messages. */
    public Options options(List<Option<?>> declared, Map<String, @Nullable Object> stored, @Nullable String holder) {
        return new Options(declared, stored, surroundings, this::input, holder).validated();
    }

    /** One of the project's lookups. A repeated key stops the run. */
    public Lookup lookup(String id) {
        return lookups.computeIfAbsent(id, unused -> Lookup.of(this, id));
    }

    public Optional<DataFile> geoDatabase() {
        return new Options(List.of(GEO_DATABASE), settings(), surroundings, this::input, null).find(GEO_DATABASE);
    }

    /** A file that the step needs, as a read step would give it, or zipload for an archive. */
    public Table read(DataFile file) {
        boolean zipped = file.shown().toLowerCase(Locale.ROOT).endsWith(".zip");
        return Nested.source(this, zipped ? "zipload" : "read", Map.of("path", file.shown()));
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

    public void remark(Remark remark) {
        remarks.add(remark);
    }

    /** Takes on what a step within this one does. */
    void absorb(Lowered inner, UnaryOperator<Diagnostic> place, boolean writes) {
        inner.checks().forEach(failures::adopt);
        inner.diagnostics().forEach(diagnostic -> report(place.apply(diagnostic)));
        remarks.addAll(inner.remarks());
        inner.files().forEach(use -> uses(use.file(), writes && use.rewritten()));
        if (writes) {
            outputs.addAll(inner.outputs());
            epilogues.addAll(inner.epilogues());
        }
    }

    /** The same step for a side calculation: a failing row gets None, and is no part of what the step reports. */
    public Lowering scratch() {
        return new Lowering(this, probe);
    }

    /** The same for one that is finished while planning, and is no part of the plan. */
    public Lowering whilePlanning() {
        return new Lowering(this, new PlanningProbe(probe));
    }

    /** The columns that an option names, or all of the input's if it names none. */
    public List<Field> fieldsOrAll(Option<List<Field>> option) {
        return find(option)
                .filter(fields -> !fields.isEmpty())
                .orElseGet(() -> input().schema().fields());
    }
}
