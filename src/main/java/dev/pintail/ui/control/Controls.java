package dev.pintail.ui.control;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Severity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls that several views make alike. */
public final class Controls {
    private Controls() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    /** Users' text, in which an underscore is no mnemonic. */
    public static Label label(String text, String... styleClasses) {
        Label label = styled(new Label(text), styleClasses);
        label.setMnemonicParsing(false);
        return label;
    }

    public static Label paragraph(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    public static Button iconButton(String icon, String purpose, Runnable action) {
        Button button = styled(new Button(null, new FontIcon(icon)), Styles.BUTTON_ICON, Styles.FLAT, Styles.SMALL);
        describe(button, purpose);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button button(String text, Runnable action) {
        Button button = styled(new Button(text), Styles.SMALL);
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static MenuItem item(String text, String icon, Runnable action) {
        MenuItem item = item(text, action);
        item.setGraphic(new FontIcon(icon));
        return item;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    /** Names a control that shows no text, for the mouse and for a screen reader. */
    public static void describe(javafx.scene.control.Control control, String purpose) {
        control.setTooltip(tooltip(purpose));
        control.setAccessibleText(purpose);
    }

    /** A dialog has a scene of its own, which lacks the window's styles. */
    public static void furnish(Dialog<?> dialog, Node content) {
        dialog.setResizable(true);
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane()
                .getStylesheets()
                .setAll(dialog.getOwner().getScene().getRoot().getStylesheets());
    }

    /** Shows a list's items by their labels. */
    public static <T> ComboBox<T> labelled(ComboBox<T> box, Function<T, String> label) {
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : label.apply(item);
            }

            @Override
            public T fromString(String text) {
                return box.getValue();
            }
        });
        return box;
    }

    /** A row of controls on one line. */
    public static HBox inline(Node... children) {
        return styled(new HBox(children), "inline");
    }

    public static void onEnter(Node node, Runnable action) {
        node.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                action.run();
            }
        });
    }

    public static Region spacer() {
        Region spacer = growing(new Region());
        spacer.setMinWidth(8);
        return spacer;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        return pane;
    }

    /** Shows each of a list's items as a node that is as wide as the list. */
    public static <T> void render(ListView<T> list, Function<T, Region> content) {
        list.setCellFactory(view -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                Region shown = item == null || empty ? null : content.apply(item);
                setPrefWidth(0);
                setGraphic(shown);
                if (shown != null) {
                    shown.prefWidthProperty().bind(list.widthProperty().subtract(36));
                    setAccessibleText(shown.lookupAll(".label").stream()
                            .map(label -> ((Label) label).getText())
                            .collect(Collectors.joining(", ")));
                }
            }

            @Override
            protected double computePrefHeight(double width) {
                return getGraphic() == null
                        ? super.computePrefHeight(width)
                        : getGraphic().prefHeight(getGraphic().prefWidth(-1))
                                + snappedTopInset()
                                + snappedBottomInset();
            }
        });
    }

    /** Lets Up and Down in a search field move through its results. */
    public static void steer(TextField search, ListView<?> results) {
        search.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
                int next = results.getSelectionModel().getSelectedIndex() + (event.getCode() == KeyCode.DOWN ? 1 : -1);
                results.getSelectionModel()
                        .select(Math.max(0, Math.min(results.getItems().size() - 1, next)));
                results.scrollTo(Math.max(0, next - 3));
                event.consume();
            }
        });
    }

    /** The first node at or under this one that takes the keys. */
    public static Optional<Node> firstFocusable(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Optional.empty();
        } else if (node.isFocusTraversable()) {
            return Optional.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream()
                        .flatMap(child -> firstFocusable(child).stream())
                        .findFirst()
                : Optional.empty();
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    public static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Takes a node out of the layout while it is hidden. */
    public static void setShown(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static void setState(Node node, String pseudoClass, boolean on) {
        node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), on);
    }

    /** The style class, and pseudo-class, of a diagnostic. */
    public static String tone(Severity severity) {
        if (severity.isError()) {
            return "error";
        }
        return severity == Severity.WARNING ? "warning" : "note";
    }

    public static String icon(Severity severity) {
        if (severity.isError()) {
            return "mdi2a-alert-circle";
        }
        return severity == Severity.WARNING ? "mdi2a-alert" : "mdi2i-information-outline";
    }

    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(420);
        tooltip.setShowDelay(javafx.util.Duration.millis(400));
        tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
        return tooltip;
    }

    /** A menu of columns, which is filled when it opens. */
    public static MenuButton columnMenu(String purpose, List<String> columns, Consumer<String> choose) {
        MenuButton menu = styled(
                new MenuButton(null, new FontIcon("mdi2t-table-column")), Styles.FLAT, Styles.SMALL, "column-menu");
        describe(menu, purpose);
        menu.setFocusTraversable(false);
        menu.setMinWidth(Region.USE_PREF_SIZE);
        menu.setOnShowing(event -> menu.getItems()
                .setAll(columns.stream()
                        .map(name -> item(name, () -> choose.accept(name)))
                        .toList()));
        return menu;
    }
}
