package dev.pintail.ui.shell;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Application;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;

/** Asks through the operating system's file choosers and JavaFX's alerts. */
record SystemDialogs(Stage owner) implements Dialogs {
    @Override
    public Optional<Path> chooseToOpen(String title, Path folder, List<String> extensions) {
        return Optional.ofNullable(chooser(title, folder, extensions).showOpenDialog(owner))
                .map(File::toPath);
    }

    @Override
    public Optional<Path> chooseToSave(String title, Path suggestion, List<String> extensions) {
        FileChooser chooser = chooser(title, suggestion.resolveSibling(""), extensions);
        chooser.setInitialFileName(String.valueOf(suggestion.getFileName()));
        File file = chooser.showSaveDialog(owner);
        if (file == null || extensions.isEmpty()) {
            return Optional.ofNullable(file).map(File::toPath);
        }
        // The dialog has asked about replacing the name as typed, and no other.
        Path completed = file.toPath().resolveSibling(file.getName() + "." + extensions.get(0));
        return Optional.of(file.getName().contains(".") || Files.exists(completed) ? file.toPath() : completed);
    }

    @Override
    public Optional<Path> chooseFolder(String title, Path folder) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(Files.isDirectory(folder) ? folder.toFile() : null);
        return Optional.ofNullable(chooser.showDialog(owner)).map(File::toPath);
    }

    @Override
    public void open(Path path) {
        // Only an application has the host's services, and the designer is started without one.
        Application host = new Application() {
            @Override
            public void start(Stage unused) {}
        };
        host.getHostServices().showDocument(path.toUri().toString());
    }

    private static FileChooser chooser(String title, Path folder, List<String> extensions) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(Files.isDirectory(folder) ? folder.toFile() : null);
        if (!extensions.isEmpty()) {
            List<String> patterns =
                    extensions.stream().map(ending -> "*." + ending).toList();
            chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(String.join(", ", extensions), patterns));
        }
        return chooser;
    }

    @Override
    public Answer askToSave(String name) {
        ButtonType save = new ButtonType("Save", ButtonBar.ButtonData.YES);
        ButtonType discard = new ButtonType("Don't save", ButtonBar.ButtonData.NO);
        Alert alert = new Alert(
                Alert.AlertType.CONFIRMATION, "Save the changes to " + name + "?", save, discard, ButtonType.CANCEL);
        alert.initOwner(owner);
        alert.setTitle("Pintail");
        alert.setHeaderText(null);
        // JavaFX 21.0.1 would shrink it, as it would the main window.
        Stage window = (Stage) alert.getDialogPane().getScene().getWindow();
        window.setMinWidth(440);
        window.setMinHeight(160);
        ButtonType answer = alert.showAndWait().orElse(ButtonType.CANCEL);
        if (answer.equals(save)) {
            return Answer.SAVE;
        }
        return answer.equals(discard) ? Answer.DISCARD : Answer.CANCEL;
    }
}
