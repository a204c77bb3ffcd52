package dev.pintail.ui.view;

import dev.pintail.plan.Field;
import dev.pintail.ui.model.GridModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A table of any length and width. It draws only the cells in view, since a control per cell scrolls too slowly. */
final class GridView extends Region {
    private static final double BAR = 10;
    private static final double SMALLEST_THUMB = 0.1;
    private static final double EDGE = 5;
    private static final double NARROWEST = 40;

    private final Canvas canvas = new Canvas();
    private final GridPainter painter = new GridPainter(canvas.getGraphicsContext2D());
    private final ScrollBar down = new ScrollBar();
    private final ScrollBar across = new ScrollBar();
    private final InvalidationListener redraw = changed -> requestLayout();
    private final Map<String, Double> widths = new HashMap<>();
    private final Set<String> resized = new HashSet<>();
    private Optional<GridModel> model = Optional.empty();
    private Optional<Field> toReveal = Optional.empty();
    private Optional<String> resizing = Optional.empty();
    private List<List<@Nullable String>> painted = List.of();

    GridView() {
        getStyleClass().add("grid");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TABLE_VIEW);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        down.setOrientation(Orientation.VERTICAL);
        across.setUnitIncrement(40);
        getChildren().addAll(painter.swatches(redraw));
        getChildren().addAll(canvas, down, across);
        down.valueProperty().addListener(redraw);
        across.valueProperty().addListener(redraw);
        setOnScroll(event -> {
            scroll(down, -event.getDeltaY() / GridPainter.ROW * 2);
            scroll(across, -event.getDeltaX());
        });
        setOnKeyPressed(this::scrollByKey);
        canvas.setOnMouseMoved(event -> canvas.setCursor(edgeAt(event).isPresent() ? Cursor.H_RESIZE : Cursor.DEFAULT));
        canvas.setOnMousePressed(event -> {
            requestFocus();
            resizing = edgeAt(event);
        });
        canvas.setOnMouseDragged(event -> resizing.ifPresent(name -> {
            resized.add(name);
            widths.put(name, Math.max(NARROWEST, event.getX() - gutter() + across.getValue() - left(name)));
            requestLayout();
        }));
    }

    /** The index of the first row in view. */
    DoubleProperty topRowProperty() {
        return down.valueProperty();
    }

    /** The rows that were last drawn, whole. */
    List<List<@Nullable String>> paintedRows() {
        return painted;
    }

    void show(Optional<GridModel> rows, boolean samePlace) {
        List<String> wasMarked = marked().map(Field::name).toList();
        model.ifPresent(old -> old.versionProperty().removeListener(redraw));
        model = rows;
        if (!samePlace) {
            down.setValue(0);
            across.setValue(0);
            resized.clear();
        }
        widths.keySet().retainAll(resized);
        rows.ifPresent(current -> {
            current.versionProperty().addListener(redraw);
            current.fields()
                    .forEach(field ->
                            widths.computeIfAbsent(field.name(), name -> GridPainter.naturalWidth(current, field)));
        });
        if (!samePlace || !wasMarked.equals(marked().map(Field::name).toList())) {
            toReveal = marked().findFirst();
        }
        requestLayout();
    }

    private Stream<Field> marked() {
        return model.stream().flatMap(rows -> rows.fields().stream().filter(rows::isMarked));
    }

    private List<Field> fields() {
        return model.map(GridModel::fields).orElse(List.of());
    }

    private double width(Field field) {
        return widths.getOrDefault(field.name(), NARROWEST);
    }

    private double left(String name) {
        return fields().stream()
                .takeWhile(field -> !field.name().equals(name))
                .mapToDouble(this::width)
                .sum();
    }

    private double gutter() {
        return GridPainter.gutter(model.map(GridModel::rowCount).orElse(0L));
    }

    private Optional<String> edgeAt(MouseEvent event) {
        double edge = gutter() - across.getValue();
        for (Field field : event.getY() <= GridPainter.HEADER ? fields() : List.<Field>of()) {
            edge += width(field);
            if (Math.abs(event.getX() - edge) <= EDGE) {
                return Optional.of(field.name());
            }
        }
        return Optional.empty();
    }

    private void scrollByKey(KeyEvent event) {
        switch (event.getCode()) {
            case UP -> scroll(down, -1);
            case DOWN -> scroll(down, 1);
            case PAGE_UP -> scroll(down, -down.getBlockIncrement());
            case PAGE_DOWN -> scroll(down, down.getBlockIncrement());
            case HOME -> down.setValue(0);
            case END -> down.setValue(down.getMax());
            case LEFT -> across.decrement();
            case RIGHT -> across.increment();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private static void scroll(ScrollBar bar, double by) {
        bar.setValue(Math.max(0, Math.min(bar.getMax(), bar.getValue() + by)));
    }

    @Override
    protected void layoutChildren() {
        double width = Math.max(0, getWidth() - BAR);
        double height = Math.max(0, getHeight() - BAR);
        canvas.setWidth(width);
        canvas.setHeight(height);
        down.resizeRelocate(width, GridPainter.HEADER, BAR, Math.max(0, height - GridPainter.HEADER));
        across.resizeRelocate(0, height, width, BAR);
        int rowsInView = (int) Math.max(1, (height - GridPainter.HEADER) / GridPainter.ROW);
        double widthInView = Math.max(1, width - gutter());
        range(down, model.map(GridModel::rowCount).orElse(0L), rowsInView);
        range(across, fields().stream().mapToDouble(this::width).sum(), widthInView);
        toReveal.ifPresent(field -> reveal(field, widthInView));
        toReveal = Optional.empty();

        long top = Math.round(down.getValue());
        model.ifPresent(rows -> rows.show(top, top + rowsInView));
        painted = model.stream()
                .flatMap(rows -> LongStream.rangeClosed(top, top + rowsInView).mapToObj(rows::row))
                .flatMap(Optional::stream)
                .toList();
        painter.paint(model, top, across.getValue(), this::width);
    }

    /** Scrolls by whole columns, and no further than brings the field and the marked one after it into view. */
    private void reveal(Field field, double widthInView) {
        Field last = marked().limit(2).reduce(field, (first, second) -> second);
        double needed = Math.min(left(field.name()), left(last.name()) + width(last) - widthInView);
        double offset = 0;
        for (Iterator<Field> passed = fields().iterator(); offset < needed; ) {
            offset += width(passed.next());
        }
        scroll(across, offset - across.getValue());
    }

    private static void range(ScrollBar bar, double total, double inView) {
        bar.setMax(Math.max(0, total - inView));
        bar.setVisibleAmount(total <= 0 ? 0 : bar.getMax() * Math.max(SMALLEST_THUMB, inView / total));
        bar.setBlockIncrement(inView);
        bar.setVisible(total > inView);
        scroll(bar, 0);
    }
}
