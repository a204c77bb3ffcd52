package dev.pintail.ui.canvas;

import dev.pintail.ui.shell.MacOs;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Rectangle;
import javafx.scene.transform.Affine;

/** A window onto a plane without edges: drag its background to pan, scroll to zoom. */
public class Viewport extends Pane {
    private static final double LEAST_ZOOM = 0.2;
    private static final double MOST_ZOOM = 2;
    private static final double MARGIN = 24;

    /** Room beside the content for the count at the end of a chain. */
    private static final double TAIL = 36;

    private static final double READABLE_ZOOM = 0.7;

    final Group plane = new Group();
    final Affine camera = new Affine();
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
            if (!event.isShiftDown()) {
                camera.prependTranslation(event.getX() - grabbed.getX(), event.getY() - grabbed.getY());
            }
            grabbed = new Point2D(event.getX(), event.getY());
        });
        setOnScroll(this::scroll);
        setOnZoom(event -> zoom(event.getZoomFactor(), event.getX(), event.getY()));
    }

    /** On macOS two fingers pan, and a pinch or the Command key zooms. */
    private void scroll(ScrollEvent event) {
        if (MacOs.isCurrent() ? !event.isMetaDown() : event.getDeltaY() == 0) {
            camera.prependTranslation(event.getDeltaX(), event.getDeltaY());
        } else {
            zoom(Math.pow(1.003, event.getDeltaY()), event.getX(), event.getY());
        }
    }

    private static double limited(double zoom) {
        return Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));
    }

    private void zoom(double by, double x, double y) {
        double factor = limited(camera.getMxx() * by) / camera.getMxx();
        camera.prependScale(factor, factor, x, y);
    }

    public final void zoom(double by) {
        zoom(by, getWidth() / 2, getHeight() / 2);
    }

    /** The part of the plane that is in view. */
    final Bounds inView() {
        return plane.parentToLocal(new BoundingBox(0, 0, getWidth(), getHeight()));
    }

    final void centreOn(Point2D point) {
        Point2D seen = plane.localToParent(point);
        camera.prependTranslation(getWidth() / 2 - seen.getX(), getHeight() / 2 - seen.getY());
    }

    /** Brings a part of the plane into view whole, at no more than its natural size. */
    final void fit(Bounds content) {
        camera.setToIdentity();
        if (!content.isEmpty()) {
            double zoom = zoomFor(content);
            camera.appendTranslation(
                    Math.rint(MARGIN - content.getMinX() * zoom), Math.rint(MARGIN - content.getMinY() * zoom));
            camera.appendScale(zoom, zoom);
        }
    }

    private double zoomFor(Bounds content) {
        double across = (getWidth() - 2 * MARGIN) / (content.getWidth() + TAIL);
        double down = (getHeight() - 2 * MARGIN) / content.getHeight();
        return limited(Math.min(1, Math.min(across, down)));
    }

    /** Fits a part of the plane that has outgrown the view, as long as its text stays readable. */
    final void keepInView(Bounds content) {
        if (!inView().contains(content) && zoomFor(content) >= READABLE_ZOOM) {
            fit(content);
        }
    }

    /** Pans as little as will bring a part of the plane into view. */
    final void reveal(Bounds part) {
        Bounds seen = plane.localToParent(part);
        camera.prependTranslation(
                shift(seen.getMinX(), seen.getMaxX(), getWidth(), MARGIN + TAIL),
                shift(seen.getMinY(), seen.getMaxY(), getHeight(), MARGIN));
    }

    private static double shift(double start, double end, double size, double margin) {
        if (start < 0) {
            return margin - start;
        }
        return end > size ? size - margin - end : 0;
    }
}
