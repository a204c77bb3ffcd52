package dev.pintail.ui.schedule;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Wording;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.control.Overlay;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.schedule.ScheduledJob;
import dev.pintail.workspace.schedule.Scheduler;
import dev.pintail.workspace.schedule.Schedules;
import dev.pintail.workspace.schedule.Timing;
import java.time.DayOfWeek;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Adds a job for the open project, and lists the user's jobs with their last results. */
public final class ScheduleView extends VBox {
    private final ProjectModel project;
    private final ScheduleModel model;
    private final ComboBox<Timing.Frequency> frequency = Controls.labelled(
            new ComboBox<>(FXCollections.observableArrayList(Timing.Frequency.values())), each -> each.label);
    private final ComboBox<DayOfWeek> day =
            Controls.labelled(new ComboBox<>(FXCollections.observableArrayList(DayOfWeek.values())), Timing::name);
    private final TextField time = new TextField("02:00");

    /** Each gives the text of a parameter that the user has changed. */
    private final Map<String, Supplier<Optional<String>>> parameters = new LinkedHashMap<>();

    private ScheduleView(DesignerModel designer, Schedules schedules) {
        this.project = designer.project();
        this.model = new ScheduleModel(schedules, designer.background());
        setId("schedule");
        getStylesheets().add(String.valueOf(ScheduleView.class.getResource("schedule.css")));
        Label problem = Controls.paragraph("", Styles.DANGER);
        problem.setId("schedule-problem");
        problem.textProperty().bind(model.problem);
        problem.managedProperty().bind(model.problem.isNotEmpty());
        Button refresh = Controls.iconButton("mdi2r-refresh", "Look again", model::reload);
        refresh.setId("schedule-refresh");
        String intro = "The job runs the saved project with " + schedules.schedulerName()
                + " while this computer is on, also when Pintail is closed. ";
        getChildren()
                .addAll(
                        Controls.paragraph(intro + model.advice(project.document()), "muted"),
                        parameterFields(),
                        timingRow(),
                        problem,
                        Controls.inline(Controls.label("Your jobs", "option-label"), Controls.spacer(), refresh),
                        jobList());
        model.reload();
    }

    public static void open(DesignerModel designer, Overlay overlay, Scheduler scheduler) {
        Schedules schedules = new Schedules(designer.settings().folder(), scheduler);
        overlay.show("Schedule " + designer.project().document().name(), new ScheduleView(designer, schedules));
    }

    private HBox timingRow() {
        frequency.setId("schedule-frequency");
        frequency.setAccessibleText("How often");
        frequency
                .valueProperty()
                .addListener((property, old, chosen) -> Controls.setShown(day, chosen == Timing.Frequency.WEEKLY));
        frequency.setValue(Timing.Frequency.DAILY);
        day.setAccessibleText("Day");
        day.setValue(DayOfWeek.MONDAY);
        time.setId("schedule-time");
        time.setPrefColumnCount(4);
        Controls.describe(time, "The time of day. An hourly job uses only its minutes.");
        Button add = Controls.styled(Controls.button("Add the job", this::add), Styles.ACCENT);
        add.setId("schedule-add");
        add.disableProperty().bind(model.busy);
        return Controls.inline(frequency, day, Controls.label("at"), time, Controls.spacer(), add);
    }

    private GridPane parameterFields() {
        GridPane grid = Controls.styled(new GridPane(), "parameters");
        ScheduleModel.defaults(project.project()).forEach((name, value) -> {
            TextField field = Controls.styled(new TextField(value), "schedule-parameter");
            field.setAccessibleText(name);
            GridPane.setHgrow(field, Priority.ALWAYS);
            // The field drops line breaks, so it is compared with what it showed.
            String shown = field.getText();
            parameters.put(name, () -> Optional.of(field.getText()).filter(text -> !text.equals(shown)));
            grid.addRow(grid.getRowCount(), Controls.label(Wording.oneLine(name)), field);
        });
        Controls.setShown(grid, !parameters.isEmpty());
        return grid;
    }

    private void add() {
        if (!project.hasFile() || project.changedProperty().get()) {
            model.problem.set("Save the project first, since the job runs its file.");
            return;
        }
        Map<String, String> changed = new LinkedHashMap<>();
        parameters.forEach((name, text) -> text.get().ifPresent(value -> changed.put(name, value)));
        model.add(project.document().file(), changed, frequency.getValue(), time.getText(), day.getValue());
    }

    private ListView<Schedules.Status> jobList() {
        ListView<Schedules.Status> list = new ListView<>(model.jobs);
        list.setId("schedule-jobs");
        list.setAccessibleText("Your jobs");
        list.setPlaceholder(Controls.label("None yet", "muted"));
        Controls.render(list, this::entry);
        return list;
    }

    private Region entry(Schedules.Status status) {
        ScheduledJob job = status.job();
        Label title = Controls.label(
                Wording.oneLine(
                        job.project().getFileName() + ": " + job.timing().describe()),
                "option-label");
        title.setTooltip(Controls.tooltip(job.project().toString()));
        Button remove = Controls.styled(Controls.button("Remove", () -> model.remove(job)), "schedule-remove");
        remove.setMinWidth(USE_PREF_SIZE);
        remove.disableProperty().bind(model.busy);
        VBox entry = Controls.styled(new VBox(Controls.inline(title, Controls.spacer(), remove)), "job");
        job.parameters()
                .forEach((name, value) ->
                        entry.getChildren().add(Controls.label(Wording.oneLine(name + " = " + value), "counts")));
        boolean failed = !status.installed()
                || status.last()
                        .flatMap(ScheduledJob.Result::exitCode)
                        .filter(code -> code != 0)
                        .isPresent();
        entry.getChildren()
                .add(Controls.label(
                        ScheduleModel.result(status), "schedule-result", failed ? Styles.DANGER : "counts"));
        status.last()
                .ifPresent(last -> entry.getChildren()
                        .add(Controls.paragraph(String.join("\n", last.lines()), "muted", "counts")));
        return entry;
    }
}
