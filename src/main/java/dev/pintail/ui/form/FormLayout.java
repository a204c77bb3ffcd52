package dev.pintail.ui.form;

import dev.pintail.ui.control.Controls;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Region;

/** Puts a form's messages below its controls, so that none moves when one appears. In a long form they stay in view. */
final class FormLayout extends Region {
    private static final double MOST_MESSAGE_SHARE = 0.45;

    private final ScrollPane controls;
    private final ScrollPane messages;

    FormLayout(Region controls, Region messages) {
        this.controls = Controls.scrolling(controls);
        this.messages = Controls.scrolling(messages);
        getChildren().addAll(this.controls, this.messages);
        setMinSize(0, 0);
    }

    @Override
    protected void layoutChildren() {
        double below = Math.min(heightOf(messages), Math.floor(getHeight() * MOST_MESSAGE_SHARE));
        double above = Math.min(heightOf(controls), getHeight() - below);
        double content = controls.getContent().getLayoutBounds().getHeight();
        if (above != controls.getHeight() && content > above) {
            // A scroll pane keeps its share when it is resized, which would move what it shows.
            double scrolled = controls.getVvalue() * Math.max(0, content - controls.getHeight());
            controls.setVvalue(Math.min(1, scrolled / (content - above)));
        }
        controls.resizeRelocate(0, 0, getWidth(), above);
        messages.resizeRelocate(0, above, getWidth(), below);
    }

    private double heightOf(ScrollPane pane) {
        return Math.ceil(pane.getContent().prefHeight(getWidth()));
    }
}
