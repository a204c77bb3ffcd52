package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.project.Port;
import dev.pintail.project.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One step on its way to a plan: what its declaration's function reads, and where it puts all but its main table. */
public final class Lowering {
    private final Step step;
    private final Surroundings surroundings;
    private final Options options;
    private final Map<String, Table> ports = new LinkedHashMap<>();
    private final List<Output> outputs = new ArrayList<>();
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final List<Epilogue> epilogues = new ArrayList<>();
    private final Failures failures;

    private Lowering(StepType type, Step step, Surroundings surroundings) {
        this.step = step;
        this.surroundings = surroundings;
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
            Table nothing = input().filter(Exprs.FALSE);
            ports.put(
                    Port.REJECTS,
                    failures.rejects().orElseGet(() -> Failures.explained(nothing, Exprs.none(Type.TEXT))));
            type.ports().forEach(port -> ports.putIfAbsent(port, nothing));
        }
        return new Lowered(
                ports, List.copyOf(outputs), failures.checks(), List.copyOf(epilogues), List.copyOf(diagnostics));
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
        return surroundings.probe();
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
}
