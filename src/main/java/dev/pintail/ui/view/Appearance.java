package dev.pintail.ui.view;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.pintail.ui.model.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** The window's theme, size and dividers, which are remembered from one start to the next. */
final class Appearance {
    private static final String DARK = "dark";
    private static final double LEAST_WIDTH = 900;
    private static final double LEAST_HEIGHT = 560;

    private final Stage stage;
    private final Settings settings;
    private final Map<String, Region> panes = new LinkedHashMap<>();

    Appearance(Stage stage, Settings settings) {
        this.stage = stage;
        this.settings = settings;
        applyTheme();
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        sizeAtFirst(
                Math.min(Math.max(LEAST_WIDTH, settings.number("width", 1680)), screen.getWidth() - 4),
                Math.min(Math.max(LEAST_HEIGHT, settings.number("height", 1000)), screen.getHeight() - 30));
    }

    /** JavaFX 21.0.1 shrinks a new window to its least size under some window managers, so that is raised for a moment. */
    private void sizeAtFirst(double width, double height) {
        stage.setWidth(width);
        stage.setHeight(height);
        stage.setMinWidth(width);
        stage.setMinHeight(height);
        PauseTransition settling = new PauseTransition(javafx.util.Duration.seconds(2));
        settling.setOnFinished(event -> {
            stage.setMinWidth(Math.min(width, LEAST_WIDTH));
            stage.setMinHeight(Math.min(height, LEAST_HEIGHT));
        });
        stage.setOnShown(event -> Platform.runLater(settling::play));
    }

    void toggleTheme() {
        settings.set(Map.of(DARK, !settings.flag(DARK)));
        applyTheme();
    }

    private void applyTheme() {
        Application.setUserAgentStylesheet((settings.flag(DARK) ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }

    /** Gives the panes the sizes that they last had. */
    void divide(SplitPane outer, SplitPane rows, SplitPane upper) {
        panes.put("form_width", (Region) outer.getItems().get(1));
        panes.put("palette_width", (Region) upper.getItems().get(0));
        panes.put("canvas_height", upper);
        outer.setDividerPositions(1 - settings.number("form_width", Math.max(310, outer.getWidth() / 4.8)) / outer.getWidth());
        outer.requestLayout();
 outer.layout();
        rows.setDividerPositions(settings.number("canvas_height", rows.getHeight() * 0.43) / rows.getHeight());
        rows.requestLayout();
 outer.layout();
 upper.setDividerPositions(settings.number("palette_width", 216) / upper.getWidth());
    }

    void remember() {
        Map<String, Long> sizes = new TreeMap<>(Map.of("width", Math.round(stage.getWidth()), "height", Math.round(stage.getHeight())));
        // With half of the divider, whose middle is what a position means.
        panes.forEach((name, pane) -> sizes.put(name, Math.round(name.endsWith("width") ? pane.getWidth() : pane.getHeight()) + 1));
        settings.set(sizes);
    }
}
