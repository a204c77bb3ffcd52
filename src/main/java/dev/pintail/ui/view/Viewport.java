package dev.pintail.ui.view;

import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Affine;

/** A window onto a plane without edges: drag its background to pan, scroll to zoom. */
class Viewport extends Pane {
    private static final double LEAST_ZOOM = 0.2;
    private static final double MOST_ZOOM = 2;
    private static final double MARGIN = 24;

    final Group plane = new Group();
    private final Affine camera = new Affine();
    private Point2D grabbed = Point2D.ZERO;

    Viewport() {
        plane.setManaged(false);
        plane.getTransforms().add(camera);
        getChildren().add(plane);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        addEventHandler(MouseEvent.MOUSE_PRESSED, event -> grabbed = new Point2D(event.getX(), event.getY()));
        addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> {
            camera.prependTranslation(event.getX() - grabbed.getX(), event.getY() - grabbed.getY());
            grabbed = new Point2D(event.getX(), event.getY());
        });
        setOnScroll(event -> {
            double factor = limited(camera.getMxx() * Math.pow(1.003, event.getDeltaY())) / camera.getMxx();
            camera.prependScale(factor, factor, event.getX(), event.getY());
        });
    }

    private static double limited(double zoom) {
        return Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
    }

    /** Brings all of the plane's content into view, no larger than life. */
    final void fit() {
        getScene().getRoot().applyCss();
        getScene().getRoot().layout();
        Bounds content = plane.getLayoutBounds();
        camera.setToIdentity();
        if (!content.isEmpty()) {
            double zoom = limited(Math.min(
                    1,
                    Math.min(
                            (getWidth() - 2 * MARGIN) / content.getWidth(),
                            (getHeight() - 2 * MARGIN) / content.getHeight())));
            camera.appendTranslation(
                    Math.rint(MARGIN - content.getMinX() * zoom), Math.rint(MARGIN - content.getMinY() * zoom));
            camera.appendScale(zoom, zoom);
        }
    }

    /** Pans as little as will bring a part of the plane into view. */
    final void reveal(Bounds part) {
        Bounds seen = plane.localToParent(part);
        camera.prependTranslation(
                shift(seen.getMinX(), seen.getMaxX(), getWidth()), shift(seen.getMinY(), seen.getMaxY(), getHeight()));
    }

    private static double shift(double start, double end, double size) {
        return start < 0 ? MARGIN - start : end > size ? size - MARGIN - end : 0;
    }
}
