package dev.pintail.ui.control;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** What is to be on a canvas. Drawing takes far longer than finding that it is there already. */
public final class DisplayList {
    private final GraphicsContext pen;
    private List<Stroke> drawn = List.of();
    private List<Stroke> wanted = new ArrayList<>();

    private sealed interface Stroke {
        void draw(GraphicsContext pen);
    }

    private record Blank(double width, double height) implements Stroke {
        @Override
        public void draw(GraphicsContext pen) {
            pen.clearRect(0, 0, width, height);
            pen.setTextBaseline(VPos.CENTER);
        }
    }

    private record Box(Paint paint, double x, double y, double width, double height, double line) implements Stroke {
        @Override
        public void draw(GraphicsContext pen) {
            if (line == 0) {
                pen.setFill(paint);
                pen.fillRect(x, y, width, height);
            } else {
                pen.setStroke(paint);
                pen.setLineWidth(line);
                pen.strokeRect(x, y, width, height);
            }
        }
    }

    private record Writing(String text, Font font, Paint paint, TextAlignment side, double x, double y, double room)
            implements Stroke {
        @Override
        public void draw(GraphicsContext pen) {
            pen.setFont(font);
            pen.setFill(paint);
            pen.setTextAlign(side);
            pen.fillText(text, x, y, room);
        }
    }

    private record Arrow(Paint paint, double x, double y) implements Stroke {
        @Override
        public void draw(GraphicsContext pen) {
            pen.setFill(paint);
            pen.fillPolygon(new double[] {x - 4, x + 4, x}, new double[] {y, y, y + 5}, 3);
        }
    }

    public DisplayList(GraphicsContext pen) {
        this.pen = pen;
    }

    public double width() {
        return pen.getCanvas().getWidth();
    }

    public void fill(Paint paint, double x, double y, double width, double height) {
        outline(paint, x, y, width, height, 0);
    }

    public void outline(Paint paint, double x, double y, double width, double height, double line) {
        wanted.add(new Box(paint, x, y, width, height, line));
    }

    /** @param y of the text's middle */
    public void write(String text, Font font, Paint paint, TextAlignment side, double x, double y, double room) {
        wanted.add(new Writing(text, font, paint, side, x, y, room));
    }

    /** A small one that points down. */
    public void arrow(Paint paint, double middle, double top) {
        wanted.add(new Arrow(paint, middle, top));
    }

    /** Makes the canvas show all that has been added since the last time, and nothing else. */
    public void show() {
        wanted.add(0, new Blank(width(), pen.getCanvas().getHeight()));
        if (!wanted.equals(drawn)) {
            wanted.forEach(stroke -> stroke.draw(pen));
        }
        drawn = wanted;
        wanted = new ArrayList<>();
    }
}
