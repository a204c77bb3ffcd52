package dev.pintail.ui.control;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Controls that are hidden behind a button until they are asked for. */
public final class Fold extends VBox {
    private final VBox body = Controls.styled(new VBox(), "fold-body");
    private final FontIcon arrow = new FontIcon();

    public Fold(String title) {
        getStyleClass().add("fold");
        Button toggle = Controls.styled(Controls.button(title, () -> setOpen(!isOpen())), "fold-toggle", Styles.FLAT);
        toggle.setGraphic(arrow);
        getChildren().addAll(toggle, body);
        setOpen(false);
    }

    public VBox body() {
        return body;
    }

    public boolean isOpen() {
        return body.isVisible();
    }

    public void setOpen(boolean open) {
        Controls.setShown(body, open);
        arrow.setIconLiteral(open ? "mdi2c-chevron-down" : "mdi2c-chevron-right");
    }

    /** Unfolds what hides the node, scrolls to it and gives it the keys. */
    public static void reveal(Node node) {
        List<Node> around =
                Stream.iterate(node, Objects::nonNull, Node::getParent).toList();
        Controls.setShown(node, true);
        for (Node each : around) {
            if (each instanceof Fold fold) {
                fold.setOpen(true);
            }
        }
        node.getScene().getRoot().applyCss();
        node.getScene().getRoot().layout();
        for (Node each : around) {
            if (each instanceof ScrollPane pane && !each.equals(node)) {
                Bounds place = pane.getContent().sceneToLocal(node.localToScene(node.getLayoutBounds()));
                double seen = pane.getViewportBounds().getHeight();
                double hidden = pane.getContent().getLayoutBounds().getHeight() - seen;
                pane.setVvalue(hidden > 0 ? Math.max(0, Math.min(1, (place.getCenterY() - seen / 2) / hidden)) : 0);
            }
        }
        Controls.firstFocusable(node).ifPresent(Node::requestFocus);
    }
}
