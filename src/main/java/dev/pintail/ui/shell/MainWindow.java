package dev.pintail.ui.shell;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.step.StepType;
import dev.pintail.ui.canvas.CanvasView;
import dev.pintail.ui.canvas.PaletteView;
import dev.pintail.ui.connection.ConnectionsView;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.control.Overlay;
import dev.pintail.ui.copilot.CopilotPanel;
import dev.pintail.ui.copilot.FailureOffer;
import dev.pintail.ui.editor.FunctionBrowser;
import dev.pintail.ui.form.FormView;
import dev.pintail.ui.help.AboutPane;
import dev.pintail.ui.help.HelpWindow;
import dev.pintail.ui.model.DesignerModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.ui.pane.DataPane;
import dev.pintail.ui.schedule.ScheduleView;
import dev.pintail.ui.testing.TestView;
import dev.pintail.workspace.schedule.Scheduler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.event.ActionEvent;
import javafx.fxml.FXML;
import javafx.fxml.FXMLLoader;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The controller of main-window.fxml: the menus, the toolbar and the places of the panes. */
public final class MainWindow {
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");
    private static final List<KeyCombination> REDO =
            List.of(KeyCombination.valueOf("Shortcut+Shift+Z"), KeyCombination.valueOf("Shortcut+Y"));
    private static final double ZOOM_STEP = 1.2;

    private final Stage stage;
    private final DesignerModel designer;
    private final ProjectModel model;

    private final Shell shell;
    private final Appearance appearance;
    private final FileCommands files;
    private final PaletteView palette;

    private final CanvasView canvas;
    private final DataPane data;
    private final WelcomePane welcome;
    private final HelpWindow help;

    /** Made when it is first opened. */
    private @Nullable CopilotPanel copilot;

    @FXML
    private VBox top;

    @FXML
    private BorderPane frame;

    @FXML
    private StackPane root;

    @FXML
    private StackPane centre;

    @FXML
    private MenuBar menus;

    @FXML
    private SplitPane outer;

    @FXML
    private SplitPane upper;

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
    private Button pinButton;

    @FXML
    private Button runButton;

    @FXML
    private Button cancelButton;

    private MainWindow(Stage stage, DesignerModel designer, Dialogs dialogs) {
        this.stage = stage;
        this.designer = designer;
        this.model = designer.project();

        this.shell = new Shell(designer, dialogs, new Banners(), new Overlay());
        this.appearance = new Appearance(stage, designer.settings());
        this.files = new FileCommands(stage, shell);
        this.palette = new PaletteView(designer.library(), this::append);

        this.canvas = new CanvasView(shell, files::take);
        this.data = new DataPane(shell);
        this.welcome = new WelcomePane(shell, files);
        this.help = new HelpWindow(stage);
    }

    public static MainWindow show(Stage stage, DesignerModel designer, Dialogs dialogs) {
        Appearance.showFrame(stage, designer.settings());
        return fill(stage, designer, dialogs);
    }

    /** Puts the controls into a window that is showing. */
    static MainWindow fill(Stage stage, DesignerModel designer, Dialogs dialogs) {
        MainWindow window = new MainWindow(stage, designer, dialogs);
        FXMLLoader loader = new FXMLLoader(MainWindow.class.getResource("main-window.fxml"));
        loader.setControllerFactory(type -> window);
        try {
            stage.getScene().setRoot(loader.load());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        window.assemble();
        window.addListeners();
        window.appearance.divide(window.paletteSlot, window.upper, window.formSlot);
        window.files.alerts.offerRecovery();
        return window;
    }

    static Image logo() {
        return new Image(String.valueOf(MainWindow.class.getResource("pintail.png")));
    }

    private void assemble() {
        paletteSlot.getChildren().add(palette);
        canvasSlot.getChildren().add(canvas);
        FormView form = Controls.growing(new FormView(designer, shell.dialogs(), shell::attempt));
        form.setMinHeight(0);
        formSlot.getChildren()
                .add(new VBox(form, new FailureOffer(designer, () -> withCopilot(CopilotPanel::askWhyItFails))));
        dataSlot.getChildren().add(data);
        top.getChildren().add(shell.banners());
        centre.getChildren().add(welcome);
        root.getChildren().add(shell.overlay());
        frame.setBottom(new StatusBarView(shell));
        outer.visibleProperty().bind(welcome.visibleProperty().not());
        undoButton.disableProperty().bind(model.canUndoProperty().not());
        redoButton.disableProperty().bind(model.canRedoProperty().not());
        runButton.disableProperty().bind(designer.run().runningProperty().or(welcome.visibleProperty()));
        cancelButton.disableProperty().bind(designer.run().runningProperty().not());
        Controls.setShown(pinButton, false);
        // Their commands are in the menus too, and a focus that has lost its place must not land on one.
        top.lookupAll(".button").forEach(button -> button.setFocusTraversable(false));
        stage.getIcons().add(logo());
        stage.titleProperty()
                .bind(Bindings.createStringBinding(
                        () -> (model.changedProperty().get() ? "• " : "")
                                + model.document().name() + " – Pintail",
                        model.documentProperty(),
                        model.changedProperty()));
        menus.getMenus().get(0).getItems().add(2, files.recentMenu);
    }

    private void addListeners() {
        model.documentProperty().addListener((property, old, document) -> welcome.setVisible(false));
        model.openingsProperty().addListener((property, old, count) -> {
            welcome.setVisible(false);
            // Before the first frame the canvas is in no scene: a split pane takes its items in when it is styled.
            root.applyCss();
            Platform.runLater(canvas::fit);
            canvas.requestFocus();
        });
        designer.preview().pinnedProperty().addListener((property, old, column) -> {
            pinButton.setText("Sum of " + Wording.oneLine(column.orElse("")));
            Controls.setShown(pinButton, column.isPresent());
        });
        stage.setOnCloseRequest(event -> {
            event.consume();
            files.quit();
        });
        stage.setOnHiding(event -> {
            closeCopilot();
            appearance.remember();
        });
        stage.focusedProperty().addListener((property, old, focused) -> {
            if (focused) {
                designer.preview().refresh();
                designer.library().refresh();
            }
        });
        // Before the controls see them: there is one history, the project's, and a split pane has its own use for F6.
        stage.getScene().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (UNDO.match(event)) {
                model.undo();
            } else if (REDO.stream().anyMatch(keys -> keys.match(event))) {
                model.redo();
            } else if (event.getCode() == KeyCode.F6) {
                movePane(event.isShiftDown() ? -1 : 1);
            } else {
                return;
            }
            event.consume();
        });
    }

    public void open(Path file) {
        files.open(file);
    }

    /** Adds a step, and goes on to its form. */
    private void append(StepType type) {
        model.adding().append(type);
        canvas.commands.editOption("form");
    }

    private void withCopilot(Consumer<CopilotPanel> action) {
        shell.attempt(() -> {
            if (copilot == null) {
                copilot = new CopilotPanel(shell, this::closeCopilot);
            }
            frame.setRight(copilot);
            action.accept(copilot);
        });
    }

    private void closeCopilot() {
        if (copilot != null) {
            copilot.cancel();
            frame.setRight(null);
        }
    }

    void complain(List<Diagnostic> problems) {
        shell.banners().complain(problems);
    }

    private void movePane(int by) {
        List<Node> panes = Stream.<Node>of(shell.banners(), palette, canvas, formSlot, data, frame.getRight())
                .filter(pane -> pane != null && Controls.firstFocusable(pane).isPresent())
                .toList();
        int now = -1;
        for (Node node = stage.getScene().getFocusOwner(); node != null && now < 0; node = node.getParent()) {
            now = panes.indexOf(node);
        }
        Node next = panes.get(Math.floorMod(now + by, panes.size()));
        if (next.equals(data)) {
            data.takeFocus();
        } else {
            Controls.firstFocusable(next).ifPresent(Node::requestFocus);
        }
    }

    /** Every command, by the name that their menu item or button carries. */
    @FXML
    void perform(ActionEvent event) {
        switch (WindowCommand.valueOf(userData(event))) {
            case NEW -> files.startNew();
            case OPEN -> files.chooseProject();
            case ADD_FILE -> files.addFile();
            case ADD_FOLDER -> files.addFolder();
            case IMPORT -> files.importScript();
            case SAVE -> files.save();
            case SAVE_AS -> files.saveAs();
            case EXPORT -> files.export();
            case QUIT -> files.quit();
            case UNDO -> model.undo();
            case REDO -> model.redo();
            case CUT -> canvas.commands.cut();
            case COPY -> canvas.commands.copy();
            case PASTE -> canvas.commands.paste();
            case DUPLICATE -> canvas.commands.duplicate();
            case DELETE -> canvas.commands.delete();
            case SELECT_ALL -> canvas.commands.chooseAll();
            case DISABLE -> model.toggleDisabled();
            case NOTE -> canvas.commands.editOption("option-note");
            case TIDY -> canvas.commands.tidy();
            case FIT -> canvas.fit();
            case ZOOM_IN -> canvas.zoom(ZOOM_STEP);
            case ZOOM_OUT -> canvas.zoom(1 / ZOOM_STEP);
            case FIND_STEP -> palette.focusSearch();
            case FIND_ROWS -> data.find();
            case NEXT_PANE -> movePane(1);
            case THEME -> appearance.toggleTheme();
            case UNPIN -> designer.preview().pin(Optional.empty());
            case COMMANDS -> shell.overlay().show("Commands", new CommandPalette(shell, menus.getMenus()));
            case SETTINGS -> canvas.selectWire(Optional.empty());
            case CONNECT ->
                files.alerts.askToConnect(designer.preview().refusedProperty().get());
            case CONNECTIONS -> ConnectionsView.open(shell);
            case COPILOT -> withCopilot(CopilotPanel::takeFocus);
            case RUN ->
                designer.run()
                        .run(
                                model.document(),
                                designer.preview().pinnedProperty().get());
            case TEST -> TestView.open(shell);
            case SCHEDULE -> ScheduleView.open(designer, shell.overlay(), Scheduler.ofSystem());
            case CANCEL -> designer.run().cancel();
            case MANUAL -> help.show("designer.md");
            case TUTORIAL -> help.show("tutorial.md");
            case FUNCTIONS -> shell.overlay().show("Functions", new FunctionBrowser());
            case SHORTCUTS -> help.show("designer.md#keys");
            case ABOUT -> shell.overlay().show("About Pintail", new AboutPane(logo()));
        }
    }

    @FXML
    void showPane(ActionEvent event) {
        data.open(DataPane.Page.valueOf(userData(event)));
    }

    private static String userData(ActionEvent event) {
        return String.valueOf(
                event.getSource() instanceof MenuItem item
                        ? item.getUserData()
                        : ((Node) event.getSource()).getUserData());
    }
}
