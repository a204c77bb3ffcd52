package dev.pintail.bench;

import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import javafx.event.EventType;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Stage;

/** The cost of a frame while scrolling and dragging, beside that of a bare canvas which draws as much. */
final class FrameBench {
    static final int COLUMNS = 300;
    static final int NODES = 500;
    private static final int WARM_UP = 40;
    private static final int FRAMES = 60;

    private final Scene scene;
    private final Frames frames;

    /** Medians, in milliseconds. */
    record Costs(double designer, double bare) {}

    FrameBench(Scene scene) {
        this.scene = scene;
        this.frames = new Frames(scene);
    }

    Costs scroll() {
        Node grid = Frames.onFx(() -> scene.lookup("#after .grid"));
        Bounds size = Frames.onFx(grid::getLayoutBounds);
        return new Costs(
                median(frame -> grid.fireEvent(wheel(-230, frame % 2 == 0 ? -23 : 12))), bare(size, (pen, frame) -> {
                    for (int x = 0; x < size.getWidth(); x += 100) {
                        for (int y = 0; y < size.getHeight(); y += 23) {
                            pen.strokeRect(x + 0.5, y + 0.5, 100, 23);
                            pen.fillText("cell " + (frame * 7919 + x + y), x + 8, y + 16);
                        }
                    }
                }));
    }

    Costs drag(String step) {
        Node card = Frames.onFx(() -> scene.lookup("#step-" + step + " .card"));
        Point2D grip = Frames.onFx(() -> card.localToScene(20, 20));
        Bounds size = Frames.onFx(() -> scene.lookup("#canvas").getLayoutBounds());
        Frames.run(() -> card.fireEvent(mouse(MouseEvent.MOUSE_PRESSED, grip)));
        double designer = median(frame ->
                card.fireEvent(mouse(MouseEvent.MOUSE_DRAGGED, grip.add(frame % 20 * 10 + 10, frame % 7 * 10))));
        Frames.run(() -> card.fireEvent(mouse(MouseEvent.MOUSE_RELEASED, grip)));
        return new Costs(designer, bare(size, (pen, frame) -> {
            for (int node = 0; node < NODES; node++) {
                int x = 10 + node % 4 * 52 + (node == 0 ? frame : 0);
                int y = 10 + node / 4 * 24;
                pen.strokeRoundRect(x, y, 36, 13, 3, 3);
                pen.strokeLine(x + 36, y + 4, x + 52, y + 4);
                pen.fillText("s" + node, x + 2, y + 11);
            }
        }));
    }

    private double median(IntConsumer action) {
        return median(frames, action);
    }

    private static double median(Frames frames, IntConsumer action) {
        IntStream.range(0, WARM_UP).forEach(frame -> frames.cost(() -> action.accept(frame)));
        return Frames.percentile(50, FRAMES, frame -> frames.cost(() -> action.accept(WARM_UP + frame)));
    }

    /** In a window as large as the designer's, since each frame is handed to the display whole. */
    private double bare(Bounds size, ObjIntConsumer<GraphicsContext> draw) {
        Canvas canvas = new Canvas(size.getWidth(), size.getHeight());
        Stage stage = Frames.onFx(Stage::new);
        Frames.run(() -> {
            stage.setScene(new Scene(new Group(canvas), scene.getWidth(), scene.getHeight()));
            stage.show();
        });
        double cost = median(new Frames(stage.getScene()), frame -> {
            canvas.getGraphicsContext2D().clearRect(0, 0, size.getWidth(), size.getHeight());
            draw.accept(canvas.getGraphicsContext2D(), frame);
        });
        Frames.run(stage::close);
        return cost;
    }

    private static ScrollEvent wheel(double x, double y) {
        return new ScrollEvent(
                ScrollEvent.SCROLL,
                0,
                0,
                0,
                0,
                false,
                false,
                false,
                false,
                false,
                false,
                x,
                y,
                x,
                y,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                null);
    }

    private static MouseEvent mouse(EventType<MouseEvent> type, Point2D at) {
        return new MouseEvent(
                type,
                at.getX(),
                at.getY(),
                0,
                0,
                MouseButton.PRIMARY,
                1,
                false,
                false,
                false,
                false,
                true,
                false,
                false,
                false,
                false,
                false,
                null);
    }
}
