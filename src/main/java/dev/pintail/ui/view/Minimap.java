package dev.pintail.ui.view;

import java.util.List;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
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
    private final Group steps = new Group();
    private final Rectangle window = Controls.styled(new Rectangle(), "in-view");
    private Bounds content = new BoundingBox(0, 0, -1, -1);
    private Transform shrink = new Affine();

    Minimap(Viewport viewport) {
        this.viewport = viewport;
        setId("minimap");
        setAccessibleText("Map of the project");
        setPrefSize(WIDTH, HEIGHT);
        setClip(new Rectangle(WIDTH, HEIGHT));
        getChildren().addAll(steps, window);
        layoutXProperty().bind(viewport.widthProperty().subtract(WIDTH + MARGIN));
        layoutYProperty().bind(viewport.heightProperty().subtract(HEIGHT + MARGIN));
        viewport.camera.setOnTransformChanged(event -> follow());
        viewport.layoutBoundsProperty().addListener((property, old, size) -> follow());
        setOnMousePressed(this::go);
        setOnMouseDragged(this::go);
        setVisible(false);
    }

    void show(List<Bounds> places, Bounds all) {
        content = all;
        double scale = Math.min(
                0.12, Math.min((WIDTH - 2 * MARGIN) / all.getWidth(), (HEIGHT - 2 * MARGIN) / all.getHeight()));
        shrink = new Affine(
                scale, 0, WIDTH / 2 - scale * all.getCenterX(), 0, scale, HEIGHT / 2 - scale * all.getCenterY());
        List<Node> shapes = steps.getChildren();
        shapes.subList(Math.min(places.size(), shapes.size()), shapes.size()).clear();
        for (int i = 0; i < places.size(); i++) {
            if (i == shapes.size()) {
                shapes.add(Controls.styled(new Rectangle(), "small-step"));
            }
            cover((Rectangle) shapes.get(i), places.get(i));
        }
        follow();
    }

    private void cover(Rectangle shape, Bounds place) {
        Bounds small = shrink.transform(place);
        shape.setX(small.getMinX());
        shape.setY(small.getMinY());
        shape.setWidth(small.getWidth());
        shape.setHeight(small.getHeight());
    }

    private void follow() {
        setVisible(!content.isEmpty() && (isPressed() || !viewport.inView().contains(content)));
        cover(window, viewport.inView());
    }

    private void go(MouseEvent event) {
        viewport.centreOn(new Point2D(
                (event.getX() - shrink.getTx()) / shrink.getMxx(), (event.getY() - shrink.getTy()) / shrink.getMyy()));
        event.consume();
    }
}
