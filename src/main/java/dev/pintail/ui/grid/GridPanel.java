package dev.pintail.ui.grid;

import dev.pintail.ui.control.Controls;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A grid under its title and its counts, or the reason why there is none. */
public final class GridPanel extends VBox {
    private final GridView grid = new GridView();
    private final Label title;
    private final Label counts = Controls.growing(Controls.label("", "muted", "counts"));
    private final Label obstacle = Controls.paragraph("", "obstacle");
    private final HBox heading;

    public GridPanel(String id, String name) {
        setId(id);
        title = Controls.label(name, "grid-title");
        title.setMinWidth(USE_PREF_SIZE);
        counts.setMaxWidth(Double.MAX_VALUE);
        heading = Controls.styled(new HBox(title, counts), "grid-heading");
        getChildren().addAll(heading, Controls.growing(new StackPane(grid, obstacle)));
    }

    public GridView grid() {
        return grid;
    }

    public void setTitle(String name) {
        title.setText(name);
    }

    public void addToHeading(Node node) {
        heading.getChildren().add(node);
    }

    /**
     * @param samePlace whether these rows replace an earlier version of themselves, so that the grid stays where it is
     * @param keepLast whether to leave the last rows, faded, when there are none: a half-typed expression has none
     */
    public void show(Optional<GridModel> rows, String whyNone, boolean samePlace, boolean keepLast) {
        if (rows.isPresent() || !keepLast) {
            grid.show(rows, samePlace);
        }
        counts.textProperty().unbind();
        counts.setText("");
        rows.ifPresent(model ->
                counts.textProperty().bind(Bindings.createStringBinding(model::summary, model.versionProperty())));
        Controls.setState(grid, "stale", rows.isEmpty());
        obstacle.setText(
                rows.map(model -> model.isPartial() ? "No rows yet: the rest of the file is loading." : "No rows.")
                        .orElse(whyNone));
        obstacle.setVisible(rows.filter(model -> model.rowCount() > 0).isEmpty());
    }
}
