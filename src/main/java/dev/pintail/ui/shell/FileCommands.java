package dev.pintail.ui.shell;

import dev.pintail.format.FileFormat;
import dev.pintail.project.Position;
import dev.pintail.project.ProjectFile;
import dev.pintail.ui.canvas.AutoLayout;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.ProjectModel;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.control.Menu;
import javafx.stage.Stage;

/** The File menu: all that opens, saves or leaves a project. */
final class FileCommands {
    private static final List<String> PROJECTS = List.of(ProjectFile.EXTENSION.substring(1));

    final Menu recentMenu = new Menu("Open _recent");
    final Alerts alerts;
    private final Stage stage;
    private final Shell shell;
    private final DesignerModel designer;
    private final ProjectModel model;
    private final Dialogs dialogs;

    FileCommands(Stage stage, Shell shell) {
        this.stage = stage;
        this.shell = shell;
        this.designer = shell.designer();
        this.model = designer.project();
        this.dialogs = shell.dialogs();
        this.alerts = new Alerts(shell, this::mayLeave);
        listRecent();
    }

    private void noteFile() {
        designer.settings().noteOpened(model.document().file());
        listRecent();
    }

    private void listRecent() {
        recentMenu
                .getItems()
                .setAll(designer.settings().recent().stream()
                        .map(file -> Controls.item(file.toString(), "mdi2h-history", () -> openInstead(file)))
                        .toList());
        recentMenu.setDisable(recentMenu.getItems().isEmpty());
    }

    private void openInstead(Path file) {
        if (mayLeave()) {
            open(file);
        }
    }

    void take(Path file) {
        take(file, AutoLayout.freePlace(model.project()));
    }

    void take(Path file, Position place) {
        if (file.toString().endsWith(ProjectFile.EXTENSION)) {
            // After a drop has ended, since it may ask about unsaved changes.
            Platform.runLater(() -> openInstead(file));
        } else {
            designer.intake().add(file, place);
        }
    }

    private boolean mayLeave() {
        Dialogs.Answer answer = model.changedProperty().get()
                ? dialogs.askToSave(model.document().name())
                : Dialogs.Answer.DISCARD;
        if (answer == Dialogs.Answer.SAVE) {
            save();
        }
        return answer == Dialogs.Answer.DISCARD || !model.changedProperty().get();
    }

    void startNew() {
        if (mayLeave()) {
            model.startNew();
        }
    }

    void chooseProject() {
        dialogs.chooseToOpen("Open a project", model.document().folder(), PROJECTS)
                .ifPresent(this::openInstead);
    }

    void addFile() {
        dialogs.chooseToOpen("Add a data file", model.document().folder(), FileFormat.allExtensions())
                .ifPresent(this::take);
    }

    void addFolder() {
        dialogs.chooseFolder("Add a folder of data files", model.document().folder())
                .ifPresent(this::take);
    }

    void importScript() {
        if (mayLeave()) {
            new ImportDialog(stage, dialogs, model.document().folder())
                    .showAndWait()
                    .ifPresent(result -> model.restore(result.document(), false));
        }
    }

    void save() {
        if (model.hasChangedOnDisk()) {
            alerts.projectChanged();
        } else if (model.hasFile()) {
            shell.attempt(model::save);
        } else {
            saveAs();
        }
    }

    void saveAs() {
        dialogs.chooseToSave("Save the project", model.document().file(), PROJECTS)
                .ifPresent(file -> shell.attempt(() -> {
                    model.saveAs(file);
                    noteFile();
                }));
    }

    void export() {
        new ExportDialog(
                        stage,
                        dialogs,
                        model.document(),
                        designer.run().export(model.document()),
                        designer.preview()::isAgreed)
                .show();
    }

    void quit() {
        if (mayLeave()) {
            designer.recovery().abandon();
            stage.close();
        }
    }

    void open(Path file) {
        shell.attempt(() -> {
            model.open(file);
            noteFile();
        });
    }
}
