package dev.pintail.ui.view;

import atlantafx.base.theme.Styles;
import dev.pintail.diagnostic.Severity;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls that several views make alike. */
final class Controls {
    private Controls() {}

    static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    /** Users' text, in which an underscore is no mnemonic. */
    static Label label(String text, String... styleClasses) {
        Label label = styled(new Label(text), styleClasses);
        label.setMnemonicParsing(false);
        return label;
    }

    static Label paragraph(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    static Button iconButton(String icon, String purpose, Runnable action) {
        Button button = styled(new Button(null, new FontIcon(icon)), Styles.BUTTON_ICON, Styles.FLAT, Styles.SMALL);
        button.setTooltip(new Tooltip(purpose));
        button.setAccessibleText(purpose);
        button.setOnAction(event -> action.run());
        return button;
    }

    static Button button(String text, Runnable action) {
        Button button = styled(new Button(text), Styles.SMALL);
        button.setMnemonicParsing(false);
        button.setOnAction(event -> action.run());
        return button;
    }

    static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Takes a node out of the layout while it is hidden. */
    static void setShown(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    static void setState(Node node, String pseudoClass, boolean on) {
        node.pseudoClassStateChanged(PseudoClass.getPseudoClass(pseudoClass), on);
    }

    /** The style class, and pseudo-class, of a diagnostic. */
    static String tone(Severity severity) {
        return severity.isError() ? "error" : severity == Severity.WARNING ? "warning" : "note";
    }

    static String icon(Severity severity) {
        return severity.isError()
                ? "mdi2a-alert-circle"
                : severity == Severity.WARNING ? "mdi2a-alert" : "mdi2i-information-outline";
    }

    static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(420);
        tooltip.setShowDelay(javafx.util.Duration.millis(400));
        tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
        return tooltip;
    }

    /** A menu of columns, which is filled when it opens. */
    static MenuButton columnMenu(String purpose, List<String> columns, Consumer<String> choose) {
        MenuButton menu = styled(
                new MenuButton(null, new FontIcon("mdi2t-table-column")), Styles.FLAT, Styles.SMALL, "column-menu");
        menu.setAccessibleText(purpose);
        menu.setTooltip(tooltip(purpose));
        menu.setFocusTraversable(false);
        menu.setMinWidth(Region.USE_PREF_SIZE);
        menu.setOnShowing(event -> menu.getItems()
                .setAll(columns.stream()
                        .map(name -> {
                            MenuItem item = new MenuItem(name);
                            item.setMnemonicParsing(false);
                            item.setOnAction(chosen -> choose.accept(name));
                            return item;
                        })
                        .toList()));
        return menu;
    }
}
