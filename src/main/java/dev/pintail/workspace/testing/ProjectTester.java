package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Records a project's test, and runs it. Neither writes an output, and running contacts nothing. Its methods block. */
public final class ProjectTester {
    public static final int USUAL_ROWS = 1000;

    private final ProjectDocument document;
    private final RecordingFolder store;
    private final TaskMonitor monitor;

    /**
     * @param rows an input with more is sampled
     * @param allowed says of a database or a server whether it may be contacted
     */
    public record Settings(Map<String, String> parameters, int rows, Predicate<String> allowed) {}

    public ProjectTester(ProjectDocument document, TaskMonitor monitor) {
        this.document = document;
        this.store = new RecordingFolder(document);
        this.monitor = monitor;
    }

    public Path folder() {
        return store.folder;
    }

    public boolean isRecorded() {
        return store.exists();
    }

    /** The time zone in which the recorded outputs were made. */
    public ZoneId zone() {
        return ZoneId.of(store.load().zone());
    }

    /** Records the inputs as they are now, and the outputs for them. Returns notes and warnings. */
    public List<Diagnostic> record(Workspace workspace, Settings settings) {
        List<Diagnostic> messages = new ArrayList<>();
        monitor.report("Reading the inputs", -1);
        Recording inputs = InputRecorder.record(workspace, document, settings, messages::add, monitor);
        try {
            messages.addAll(expect(inputs, earlierOutputs()));
        } catch (DiagnosticException e) {
            if (inputs.inputs().isEmpty()) {
                throw e;
            }
            Diagnostic note = Diagnostic.note(
                            "That happened on the rows that were chosen for the test, so nothing was recorded.")
                    .withHint("If the project needs more of them, raise --rows.");
            throw new DiagnosticException(
                    Stream.concat(e.diagnostics().stream(), Stream.of(note)).toList());
        }
        return messages;
    }

    private List<Recording.Result> earlierOutputs() {
        try {
            return store.load().outputs();
        } catch (DiagnosticException noneOrDamaged) {
            return List.of();
        }
    }

    /** Keeps the recorded inputs, and expects from now on what the project gives for them. */
    public List<Diagnostic> accept() {
        Recording recording = store.load();
        return expect(recording, recording.outputs());
    }

    /** @param earlier their ignored columns stay ignored */
    private List<Diagnostic> expect(Recording inputs, List<Recording.Result> earlier) {
        List<Diagnostic> messages = new ArrayList<>();
        List<Recording.Result> expected = new ArrayList<>();
        try (Replay replay = new Replay(document, inputs, Map.of(), monitor)) {
            List<Recording.Result> first = replay.outputs();
            // A second run shows the columns that differ each time, such as random ids.
            List<Recording.Result> second = replay.outputs();
            for (int i = 0; i < first.size(); i++) {
                Recording.Result output = first.get(i);
                Set<String> ignored = new LinkedHashSet<>(varying(output, second.get(i)));
                earlier.stream()
                        .filter(old -> old.step().equals(output.step()))
                        .forEach(old -> ignored.addAll(old.ignored()));
                ignored.retainAll(output.rows().names());
                expected.add(output.ignoring(List.copyOf(ignored)));
                if (output.rows().rows().isEmpty()) {
                    messages.add(
                            Diagnostic.warning("The recorded inputs give it no rows, so the test says little about it.")
                                    .inStep(output.step()));
                }
            }
        }
        monitor.stopIfCancelled();
        store.save(inputs.expecting(expected));
        messages.addAll(ignoredColumns(expected, Severity.WARNING));
        messages.add(
                Diagnostic.note("Recorded " + Wording.count(expected.size(), "output") + " in " + store.folder + "."));
        return messages;
    }

    private static List<String> varying(Recording.Result first, Recording.Result second) {
        List<Difference> differences = OutputComparison.of(first, second);
        if (differences.stream().anyMatch(difference -> difference.kind() != Difference.Kind.CELL)) {
            throw Diagnostic.failed("It gives other rows each time for the same inputs, so it cannot be tested.")
                    .withHint("Look for code that uses random numbers or the clock.")
                    .inStep(first.step())
                    .error();
        }
        return differences.stream().map(Difference::column).distinct().toList();
    }

    private static List<Diagnostic> ignoredColumns(List<Recording.Result> outputs, Severity severity) {
        return outputs.stream()
                .filter(output -> !output.ignored().isEmpty())
                .map(output -> Diagnostic.of(
                                severity,
                                "The cells of " + Wording.list(output.ignored())
                                        + " differ from run to run, and are not compared.")
                        .inStep(output.step()))
                .toList();
    }

    /** @param parameters take the place of the recorded ones */
    public TestResult run(Map<String, String> parameters) {
        Recording recording = store.load();
        List<Recording.Result> actual;
        try (Replay replay = new Replay(document, recording, parameters, monitor)) {
            actual = replay.outputs();
        }
        List<Recording.Result> left = new ArrayList<>(recording.outputs());
        IdentityHashMap<Recording.Result, Recording.Result> recorded = new IdentityHashMap<>();
        // An output is still known if its step has been renamed, or its target changed.
        List<Function<Recording.Result, Object>> keys = List.of(
                output -> List.of(output.step(), output.target()), Recording.Result::target, Recording.Result::step);
        for (Function<Recording.Result, Object> key : keys) {
            for (Recording.Result output : actual) {
                left.stream()
                        .filter(old ->
                                !recorded.containsKey(output) && key.apply(old).equals(key.apply(output)))
                        .findFirst()
                        .ifPresent(old -> {
                            recorded.put(output, old);
                            left.remove(old);
                        });
            }
        }
        List<TestResult.Compared> compared = new ArrayList<>();
        for (Recording.Result output : actual) {
            Recording.Result old = recorded.get(output);
            Difference added = new Difference(
                    Difference.Kind.OUTPUT_ADDED,
                    0,
                    "",
                    "",
                    Wording.count(output.rows().rows().size(), "row"));
            compared.add(compared(output, old == null ? List.of(added) : OutputComparison.of(old, output)));
        }
        left.forEach(old ->
                compared.add(compared(old, List.of(new Difference(Difference.Kind.OUTPUT_REMOVED, 0, "", "", "")))));
        return new TestResult(compared, ignoredColumns(recording.outputs(), Severity.NOTE));
    }

    private static TestResult.Compared compared(Recording.Result output, List<Difference> differences) {
        return new TestResult.Compared(
                output.step(), output.target(), output.rows().rows().size(), differences);
    }
}
