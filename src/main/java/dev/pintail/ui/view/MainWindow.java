package dev.pintail.ui.view;

import atlantafx.base.theme.PrimerLight;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.format.FileFormat;
import dev.pintail.project.ProjectFile;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.Layout;
import dev.pintail.ui.model.ProjectModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.fxml.FXMLLoader;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.controlsfx.control.NotificationPane;

/** The controller of main-window.fxml: the menus, the toolbar and the places of the panes. */
public final class MainWindow {
    private static final List<String> PROJECTS = List.of(ProjectFile.EXTENSION.substring(1));
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
    private static final List<KeyCombination> REDO =
            List.of(KeyCombination.valueOf("Shortcut+Shift+Z"), KeyCombination.valueOf("Shortcut+Y"));

    private final Stage stage;
    private final Designer designer;
    private final ProjectModel model;
    private final Dialogs dialogs;
    private final PaletteView palette;
    private final CanvasView canvas;

    @FXML
    private BorderPane root;

    @FXML
    private NotificationPane notice;

    @FXML
    private StackPane paletteSlot;

    @FXML
    private StackPane canvasSlot;

    @FXML
    private StackPane formSlot;

    @FXML
    private StackPane dataSlot;

    @FXML
    private Button undoButton;

    @FXML
    private Button redoButton;

    @FXML
    private Button runButton;

    @FXML
    private Button cancelButton;

    private MainWindow(Stage stage, Designer designer, Dialogs dialogs) {
        this.stage = stage;
        this.designer = designer;
        this.model = designer.project();
        this.dialogs = dialogs;
        this.palette = new PaletteView(model::append);
        this.canvas = new CanvasView(model, designer.preview(), this::attempt, this::openInstead);
    }

    public static MainWindow show(Stage stage, Designer designer, Dialogs dialogs) {
        Application.setUserAgentStylesheet(new PrimerLight().getUserAgentStylesheet());
        MainWindow window = new MainWindow(stage, designer, dialogs);
        FXMLLoader loader = new FXMLLoader(MainWindow.class.getResource("main-window.fxml"));
        loader.setControllerFactory(type -> window);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        try {
            stage.setScene(new Scene(loader.load()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        sizeAtFirst(stage, Math.min(1480, screen.getWidth() - 20), Math.min(940, screen.getHeight() - 60));
        window.assemble();
        stage.show();
        return window;
    }

    /** JavaFX 21.0.1 shrinks a new window to its least size under some window managers, so that is raised for a moment. */
    private static void sizeAtFirst(Stage stage, double width, double height) {
        stage.setWidth(width);
        stage.setHeight(height);
        stage.setMinWidth(width);
        stage.setMinHeight(height);
        PauseTransition settling = new PauseTransition(javafx.util.Duration.seconds(2));
        settling.setOnFinished(event -> {
            stage.setMinWidth(Math.min(width, 800));
            stage.setMinHeight(Math.min(height, 520));
        });
        stage.setOnShown(event -> Platform.runLater(settling::play));
    }

    private void assemble() {
        paletteSlot.getChildren().add(palette);
        canvasSlot.getChildren().add(canvas);
        formSlot.getChildren().add(new FormView(model, designer.preview(), dialogs, this::attempt));
        dataSlot.getChildren().add(new DataPane(designer));
        root.setBottom(new ActivityBar(designer));
        undoButton.disableProperty().bind(model.canUndoProperty().not());
        redoButton.disableProperty().bind(model.canRedoProperty().not());
        runButton.disableProperty().bind(designer.run().runningProperty());
        cancelButton.disableProperty().bind(designer.run().runningProperty().not());

        stage.getIcons().add(new Image(String.valueOf(MainWindow.class.getResource("pintail.png"))));
        stage.titleProperty()
                .bind(Bindings.createStringBinding(
                        () -> (model.changedProperty().get() ? "• " : "")
                                + model.document().name() + " – Pintail",
                        model.documentProperty(),
                        model.changedProperty()));
        stage.setOnCloseRequest(event -> {
            if (!mayLeave()) {
                event.consume();
            }
        });
        stage.focusedProperty().addListener((property, old, focused) -> {
            if (focused) {
                designer.preview().refresh();
            }
        });
        // Before the text controls see them: there is one history, the project's.
        stage.getScene().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (UNDO.match(event)) {
                undo();
                event.consume();
            } else if (REDO.stream().anyMatch(keys -> keys.match(event))) {
                redo();
                event.consume();
            }
        });
    }

    public void open(Path file) {
        attempt(() -> {
            model.open(file);
            canvas.fit();
        });
    }

    private void openInstead(Path file) {
        if (mayLeave()) {
            open(file);
        }
    }

    /** Does what the user asked for, or says why it cannot be done. */
    private void attempt(Runnable action) {
        try {
            notice.hide();
            action.run();
        } catch (DiagnosticException e) {
            complain(e.diagnostics());
        }
    }

    void complain(List<Diagnostic> problems) {
        notice.show(problems.get(0).line());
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

    @FXML
    void startNew() {
        if (mayLeave()) {
            model.startNew();
            canvas.fit();
        }
    }

    @FXML
    void chooseProject() {
        dialogs.chooseToOpen("Open a project", model.document().folder(), PROJECTS)
                .ifPresent(this::openInstead);
    }

    @FXML
    void addFile() {
        dialogs.chooseToOpen("Add a data file", model.document().folder(), FileFormat.allExtensions())
                .ifPresent(file -> model.addFile(file, Layout.freePlace(model.project(), Optional.empty())));
    }

    @FXML
    void save() {
        if (model.hasFile()) {
            attempt(model::save);
        } else {
            saveAs();
        }
    }

    @FXML
    void saveAs() {
        dialogs.chooseToSave("Save the project", model.document().file(), PROJECTS)
                .ifPresent(file -> attempt(() -> model.saveAs(file)));
    }

    @FXML
    void export() {
        Path suggestion =
                model.document().folder().resolve(model.document().name().replaceFirst("\\.[^.]*$", "") + ".sql");
        dialogs.chooseToSave("Export a DuckDB script", suggestion, List.of("sql"))
                .ifPresent(script -> designer.run().export(model.document(), script));
    }

    @FXML
    void quit() {
        if (mayLeave()) {
            stage.close();
        }
    }

    @FXML
    void undo() {
        model.undo();
    }

    @FXML
    void redo() {
        model.redo();
    }

    @FXML
    void findStep() {
        palette.focusSearch();
    }

    @FXML
    void deleteSelected() {
        canvas.deleteSelected();
    }

    @FXML
    void fit() {
        canvas.fit();
    }

    @FXML
    void run() {
        designer.run().run(model.document());
    }

    @FXML
    void cancel() {
        designer.run().cancel();
    }
}
