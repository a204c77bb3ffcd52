package dev.pintail.ui.history;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.edit.StepCaption;
import dev.pintail.workspace.history.RunComparison;
import dev.pintail.workspace.history.RunRecord;
import dev.pintail.workspace.incremental.TakenFiles;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The project's runs, and the chosen one's rows and sums at each step against those of the run before. */
public final class HistoryPane extends HBox {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneId.systemDefault());

    private final Shell shell;
    private final HistoryModel model;
    private final ListView<RunRecord> runs = Controls.styled(new ListView<>(), Styles.DENSE);
    private final Label summary = Controls.paragraph("");
    private final GridPane figures = new GridPane();
    private final Label taken = Controls.label("", "muted");
    private final Button accept;
    private final HBox takenRow;
    private boolean inView;

    public HistoryPane(Shell shell) {
        this.shell = shell;
        this.model = new HistoryModel(
                shell.designer(), problems -> summary.setText(problems.get(0).advice()));
        this.accept = Controls.styled(
                Controls.button("Accept these figures", () -> shell.attempt(model::accept)), Styles.ACCENT);
        Button reset = Controls.button("Start afresh…", this::askToReset);
        this.takenRow = Controls.inline(taken, reset);
        setId("history");
        getStylesheets().add(String.valueOf(HistoryPane.class.getResource("history.css")));
        runs.setId("history-runs");
        summary.setId("history-summary");
        figures.setId("history-figures");
        accept.setId("history-accept");
        reset.setId("history-reset");
        runs.setAccessibleText("Runs");
        runs.setPlaceholder(Controls.label("No runs yet", "muted"));
        Controls.render(
                runs,
                run -> new HBox(
                        Controls.label(time(run.time())),
                        Controls.spacer(),
                        Controls.label(run.outcome().label, "counts", tone(run))));
        runs.getSelectionModel().selectedItemProperty().addListener((property, old, run) -> fill());
        model.snapshot.addListener((property, old, now) -> {
            runs.getItems().setAll(now.runs());
            runs.getSelectionModel().selectFirst();
            fill();
        });
        shell.designer().run().runningProperty().addListener((property, old, running) -> refresh());
        shell.designer().project().openingsProperty().addListener((property, old, count) -> refresh());
        getChildren()
                .addAll(
                        runs,
                        Controls.growing(Controls.scrolling(
                                Controls.styled(new VBox(summary, accept, figures, takenRow), "details"))));
        fill();
    }

    public static String time(Instant time) {
        return TIME.format(time);
    }

    private static String tone(RunRecord run) {
        return run.outcome() == RunRecord.Outcome.FAILED || run.outcome() == RunRecord.Outcome.DRIFTED
                ? Styles.DANGER
                : "muted";
    }

    public void setInView(boolean shown) {
        inView = shown;
        refresh();
    }

    private void refresh() {
        if (inView) {
            model.reload();
        }
    }

    private void fill() {
        HistoryModel.Snapshot snapshot = model.snapshot.get();
        RunRecord run = runs.getSelectionModel().getSelectedItem();
        figures.getChildren().clear();
        taken.setText("Runs have taken " + Wording.count(snapshot.takenFiles(), "file") + ".");
        Controls.setShown(takenRow, snapshot.takenFiles() > 0);
        Optional<RunRecord> stopped = snapshot.runs().stream()
                .filter(each -> each.outcome() == RunRecord.Outcome.DRIFTED)
                .findFirst();
        Controls.setShown(accept, snapshot.drifted() && stopped.equals(Optional.ofNullable(run)));
        if (run == null) {
            summary.setText("Save and run the project to start its history. Pin a column's sum to follow that too.");
            return;
        }
        Optional<RunRecord> previous = RunComparison.previous(run, snapshot.runs());
        List<RunComparison> steps = RunComparison.of(run, previous);
        summary.setText(run.message()
                + previous.filter(other -> !steps.isEmpty())
                        .map(other -> " Compared with the run of " + time(other.time()) + ".")
                        .orElse(""));
        boolean summed = !run.sums().isEmpty();
        if (!steps.isEmpty()) {
            addRow(
                    0,
                    "Step",
                    new RunComparison.Figures("Rows", "Before", "Change"),
                    Optional.of(new RunComparison.Figures(
                                    "Sum of " + Wording.oneLine(run.pinned()), "Before", "Change"))
                            .filter(heading -> summed));
        }
        for (int i = 0; i < steps.size(); i++) {
            RunComparison step = steps.get(i);
            String caption = shell.designer()
                    .project()
                    .project()
                    .step(step.step())
                    .map(StepCaption::of)
                    .orElse(step.step());
            addRow(
                    i + 1,
                    Wording.oneLine(caption),
                    step.rows(),
                    Optional.of(step.sum()).filter(sum -> summed));
        }
    }

    private void addRow(int row, String step, RunComparison.Figures rows, Optional<RunComparison.Figures> sum) {
        String[] styles = row == 0 ? new String[] {"option-label"} : new String[0];
        figures.addRow(row, Controls.label(step, styles));
        Stream.concat(Stream.of(rows), sum.stream())
                .flatMap(each -> Stream.of(each.now(), each.before(), each.change()))
                .forEach(text -> {
                    Label cell = Controls.label(text, styles);
                    cell.setMinWidth(USE_PREF_SIZE);
                    GridPane.setHalignment(cell, HPos.RIGHT);
                    figures.addRow(row, cell);
                });
    }

    private void askToReset() {
        Button confirm = Controls.styled(
                Controls.button("Forget the files", () -> {
                    shell.overlay().hide();
                    shell.attempt(model::reset);
                }),
                Styles.DANGER);
        confirm.setId("history-forget");
        HBox buttons = Controls.inline(Controls.spacer(), Controls.button("Cancel", shell.overlay()::hide), confirm);
        shell.overlay()
                .show(
                        "Start afresh",
                        Controls.styled(new VBox(Controls.paragraph(TakenFiles.AFTER_RESET), buttons), "sheet-form"));
    }
}
