package dev.pintail.ui.canvas;

import dev.pintail.ui.control.Controls;
import dev.pintail.ui.control.DisplayList;
import java.util.List;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Affine;
import javafx.scene.transform.Transform;

/** The whole project in small, shown while some of it is out of view. A click or a drag goes there. */
final class Minimap extends Pane {
    private static final double WIDTH = 132;
    private static final double HEIGHT = 76;
    private static final double MARGIN = 8;

    private final Viewport viewport;
    private final Canvas steps = new Canvas(WIDTH, HEIGHT);
    private final DisplayList displayList = new DisplayList(steps.getGraphicsContext2D());

    /** Has no size, and takes the steps' colour from the style sheet. */
    private final Rectangle swatch = Controls.styled(new Rectangle(), "small-step");

    private final Rectangle window = Controls.styled(new Rectangle(), "in-view");
    private Bounds content = new BoundingBox(0, 0, -1, -1);
    private List<Bounds> places = List.of();
    private Transform shrink = new Affine();

    Minimap(Viewport viewport) {
        this.viewport = viewport;
        setId("minimap");
        setAccessibleText("Map of the project");
        setPrefSize(WIDTH, HEIGHT);
        setClip(new Rectangle(WIDTH, HEIGHT));
        getChildren().addAll(swatch, steps, window);
        swatch.fillProperty().addListener((property, old, fill) -> draw());
        layoutXProperty().bind(viewport.widthProperty().subtract(WIDTH + MARGIN));
        layoutYProperty().bind(viewport.heightProperty().subtract(HEIGHT + MARGIN));
        viewport.camera.setOnTransformChanged(event -> follow());
        viewport.layoutBoundsProperty().addListener((property, old, size) -> follow());
        setOnMousePressed(this::go);
        setOnMouseDragged(this::go);
        setVisible(false);
    }

    void show(List<Bounds> cards, Bounds all) {
        places = cards;
        content = all;
        double scale = Math.min(
                0.12, Math.min((WIDTH - 2 * MARGIN) / all.getWidth(), (HEIGHT - 2 * MARGIN) / all.getHeight()));
        shrink = new Affine(
                scale, 0, WIDTH / 2 - scale * all.getCenterX(), 0, scale, HEIGHT / 2 - scale * all.getCenterY());
        draw();
        follow();
    }

    private void draw() {
        places.stream()
                .map(this::small)
                .distinct()
                .forEach(box -> displayList.fill(
                        swatch.getFill(), box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight()));
        displayList.show();
    }

    /** In whole pixels, so that most frames of a drag leave the map as it is. */
    private Bounds small(Bounds place) {
        return new BoundingBox(
                Math.rint(shrink.getTx() + shrink.getMxx() * place.getMinX()),
                Math.rint(shrink.getTy() + shrink.getMyy() * place.getMinY()),
                Math.ceil(shrink.getMxx() * place.getWidth()),
                Math.ceil(shrink.getMyy() * place.getHeight()));
    }

    private void follow() {
        setVisible(!content.isEmpty() && (isPressed() || !viewport.inView().contains(content)));
        Bounds seen = small(viewport.inView());
        window.setX(seen.getMinX());
        window.setY(seen.getMinY());
        window.setWidth(seen.getWidth());
        window.setHeight(seen.getHeight());
    }

    private void go(MouseEvent event) {
        viewport.centreOn(new Point2D(
                (event.getX() - shrink.getTx()) / shrink.getMxx(), (event.getY() - shrink.getTy()) / shrink.getMyy()));
        event.consume();
    }
}
