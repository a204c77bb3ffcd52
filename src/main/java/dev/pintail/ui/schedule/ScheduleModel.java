package dev.pintail.ui.schedule;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.SecretParameter;
import dev.pintail.ui.history.HistoryPane;
import dev.pintail.ui.model.BackgroundTasks;
import dev.pintail.workspace.ProjectDependencies;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.schedule.ScheduledJob;
import dev.pintail.workspace.schedule.Schedules;
import dev.pintail.workspace.schedule.Timing;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The user's scheduled jobs. The scheduler's commands run in the background. */
final class ScheduleModel {
    final ObservableList<Schedules.Status> jobs = FXCollections.observableArrayList();
    final StringProperty problem = new SimpleStringProperty("");
    final BooleanProperty busy = new SimpleBooleanProperty();

    private final Schedules schedules;
    private final BackgroundTasks background;

    ScheduleModel(Schedules schedules, BackgroundTasks background) {
        this.schedules = schedules;
        this.background = background;
    }

    /** The parameters that a job may set, with their values in the project. */
    static Map<String, String> defaults(Project project) {
        Map<String, String> texts = new LinkedHashMap<>();
        project.parameters().forEach((name, value) -> {
            if (SecretParameter.of(value).isEmpty()) {
                texts.put(
                        name,
                        value == null || value instanceof String ? Objects.toString(value, "") : Json.oneLine(value));
            }
        });
        return texts;
    }

    /** What the user must know of the project's secrets and connections; empty if it has none. */
    String advice(ProjectDocument document) {
        try {
            ProjectDependencies needs = new ProjectDependencies(document);
            String place = schedules
                    .environmentFile()
                    .map(file -> "in " + file + ", as lines like NAME='value'.")
                    .orElse("for your Windows account.");
            return ((needs.secretVariables.isEmpty()
                                    ? ""
                                    : "The job needs " + Wording.list(needs.secretVariables) + ". Set such variables "
                                            + place)
                            + (needs.connections.isEmpty()
                                    ? ""
                                    : " A job may not reach your keychain. If so, set the connection's variables "
                                            + place))
                    .strip();
        } catch (DiagnosticException e) {
            // The job's own run will report it.
            return "";
        }
    }

    static String result(Schedules.Status status) {
        if (!status.installed()) {
            return "It is no longer in the scheduler.";
        }
        return status.last()
                .map(last -> {
                    String outcome = last.exitCode()
                            .map(code -> code == 0 ? "Succeeded" : "Failed")
                            .orElse("Running, or broken off");
                    return outcome + ", started " + HistoryPane.time(last.started()) + ".";
                })
                .orElse("It has not run yet.");
    }

    void reload() {
        change(() -> {});
    }

    void add(Path project, Map<String, String> parameters, Timing.Frequency frequency, String time, DayOfWeek day) {
        change(() -> schedules.add(project, parameters, Timing.of(frequency, time, day)));
    }

    void remove(ScheduledJob job) {
        change(() -> schedules.remove(job));
    }

    private void change(Runnable work) {
        busy.set(true);
        problem.set("");
        background.fetch(
                new TaskMonitor(),
                () -> {
                    work.run();
                    return schedules.list();
                },
                found -> {
                    jobs.setAll(found);
                    busy.set(false);
                },
                problems -> {
                    problem.set(problems.get(0).advice());
                    busy.set(false);
                });
    }
}
