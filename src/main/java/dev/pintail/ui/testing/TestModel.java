package dev.pintail.ui.testing;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.testing.Difference;
import dev.pintail.workspace.testing.ProjectTester;
import dev.pintail.workspace.testing.TestResult;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Records and runs the open project's test in the background. */
final class TestModel {
    final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>();

    private final DesignerModel designer;
    private TaskMonitor monitor = new TaskMonitor();

    /** A difference, with the output that has it. */
    record Line(String output, Difference difference) {}

    record State(
            boolean busy,
            boolean recorded,
            String headline,
            boolean failed,
            List<Diagnostic> messages,
            List<Line> lines) {}

    TestModel(DesignerModel designer) {
        this.designer = designer;
        if (!designer.project().hasFile()) {
            state.set(new State(
                    true, false, "Save the project first. Its test is kept beside it.", false, List.of(), List.of()));
        } else if (isRecorded()) {
            run();
        } else {
            String advice =
                    "No test has been recorded yet. Record one while the outputs are right, and it shows what later edits change.";
            state.set(new State(false, false, advice, false, List.of(), List.of()));
        }
    }

    private boolean isRecorded() {
        return new ProjectTester(designer.project().document(), monitor).isRecorded();
    }

    void run() {
        start("Running the test…", tester -> {
            TestResult result = tester.run(Map.of());
            List<Line> lines = result.outputs().stream()
                    .flatMap(output ->
                            output.differences().stream().map(difference -> new Line(output.target(), difference)))
                    .toList();
            Stream<String> counts = result.outputs().stream()
                    .filter(output -> !output.differences().isEmpty())
                    .map(TestResult.Compared::heading);
            String headline = Stream.concat(Stream.of(result.verdict()), counts).collect(Collectors.joining("\n"));
            return new State(false, true, headline, !result.passed(), result.messages(), lines);
        });
    }

    /** It contacts only the places that the user has allowed for the preview. */
    void record() {
        ProjectTester.Settings settings =
                new ProjectTester.Settings(Map.of(), ProjectTester.USUAL_ROWS, designer.preview()::isAgreed);
        start("Recording…", tester -> {
            // The designer's engine may hold rows that a database no longer has.
            try (Workspace workspace = new Workspace()) {
                return recorded(tester.record(workspace, settings));
            }
        });
    }

    void accept() {
        start("Recording the new outputs…", tester -> recorded(tester.accept()));
    }

    private static State recorded(List<Diagnostic> messages) {
        return new State(false, true, "The test has been recorded.", false, messages, List.of());
    }

    private void start(String activity, Function<ProjectTester, State> work) {
        cancel();
        monitor = new TaskMonitor();
        ProjectTester tester = new ProjectTester(designer.project().document(), monitor);
        state.set(new State(true, isRecorded(), activity, false, List.of(), List.of()));
        designer.background()
                .fetch(
                        monitor,
                        () -> work.apply(tester),
                        state::set,
                        problems -> state.set(new State(
                                false, isRecorded(), "The project could not be run.", true, problems, List.of())));
    }

    void cancel() {
        monitor.cancel();
    }
}
