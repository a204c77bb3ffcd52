package dev.pintail.ui.grid;

import dev.pintail.plan.Field;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.pane.ProfilePane;
import dev.pintail.ui.shell.MacOs;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** The mouse and the keys on a grid. */
public final class GridGestures {
    private static final double EDGE = 4;

    /** What a gesture asks of the grid's surroundings. A cell is the one under the cursor. */
    interface Target {
        /** Puts the column into an expression that is being typed, if one is. */
        boolean insert(Field field);

        void sort(Field field);

        void profile(Field field);

        void menu(Field field, boolean onCell, Point2D screen);

        /** A click on the arrow of a header. */
        void arrow(Field field, Point2D screen);

        void openCell();

        void copy();
    }

    private final GridView grid;
    private final GridColumns columns;
    private final Target target;
    private final Tooltip tip = Controls.tooltip("");
    private OptionalInt resizing = OptionalInt.empty();
    private boolean selecting;
    private boolean inserted;

    public GridGestures(GridView grid, Target target) {
        this.grid = grid;
        this.columns = grid.columns;
        this.target = target;
        Node surface = grid.surface();
        surface.setOnMouseMoved(this::hover);
        surface.setOnMousePressed(this::press);
        surface.setOnMouseDragged(this::drag);
        surface.setOnMouseClicked(this::click);
        grid.setOnKeyPressed(this::key);
    }

    private int column(MouseEvent event) {
        return columns.at(grid.unscrolled(event.getX()));
    }

    private boolean onColumn(MouseEvent event) {
        return event.getX() >= grid.gutter() && column(event) < columns.fields().size();
    }

    private static boolean onHeader(MouseEvent event) {
        return event.getY() < GridPainter.HEADER;
    }

    private boolean onRow(MouseEvent event) {
        return !onHeader(event) && grid.rowAt(event.getY()) < grid.rowCount();
    }

    private OptionalInt edgeAt(MouseEvent event) {
        double x = grid.unscrolled(event.getX());
        int before = columns.at(x - EDGE);
        return onHeader(event) && before != columns.at(x + EDGE) ? OptionalInt.of(before) : OptionalInt.empty();
    }

    private void hover(MouseEvent event) {
        Cursor cursor = onHeader(event) ? Cursor.HAND : Cursor.DEFAULT;
        grid.surface().setCursor(edgeAt(event).isPresent() ? Cursor.H_RESIZE : cursor);
        String text = "";
        if (onColumn(event)) {
            int column = column(event);
            text = onHeader(event)
                    ? about(columns.fields().get(column))
                    : grid.describe(grid.rowAt(event.getY()), column);
        }
        if (!text.equals(tip.getText())) {
            tip.hide();
            tip.setText(text);
            Tooltip.uninstall(grid.surface(), tip);
            if (!text.isEmpty()) {
                Tooltip.install(grid.surface(), tip);
            }
        }
    }

    private String about(Field field) {
        return field.name() + "\n"
                + grid.profile(field).map(ProfilePane::quality).orElse("All rows are being profiled…");
    }

    private void press(MouseEvent event) {
        tip.hide();
        resizing = edgeAt(event);
        inserted = event.isPrimaryButtonDown()
                && !MacOs.isMenuClick(event)
                && onHeader(event)
                && onColumn(event)
                && resizing.isEmpty()
                && target.insert(columns.fields().get(column(event)));
        if (inserted) {
            event.consume();
            return;
        }
        grid.requestFocus();
        selecting = onRow(event) && onColumn(event);
        long row = grid.rowAt(event.getY());
        GridSelection old = grid.selectionProperty().get().orElse(null);
        if (onRow(event) && event.getX() < grid.gutter()) {
            long anchor = old != null && event.isShiftDown() ? old.anchorRow() : row;
            int last = columns.fields().size() - 1;
            grid.selectionProperty()
                    .set(last < 0 ? Optional.empty() : Optional.of(new GridSelection(anchor, last, row, 0)));
        } else if (selecting) {
            boolean within = old != null && old.contains(row, column(event));
            grid.moveTo(row, column(event), event.isShiftDown() || (MacOs.isMenuClick(event) && within));
        }
    }

    private void drag(MouseEvent event) {
        if (resizing.isPresent()) {
            columns.resize(resizing.getAsInt(), grid.unscrolled(event.getX()) - columns.left(resizing.getAsInt()));
            grid.requestLayout();
        } else if (selecting && !event.isStillSincePress()) {
            grid.moveTo(grid.rowAt(event.getY()), column(event), true);
        }
    }

    private void click(MouseEvent event) {
        if (inserted
                || !event.isStillSincePress()
                || resizing.isPresent()
                || !onColumn(event)
                || !(onHeader(event) || selecting)) {
            return;
        }
        int column = selecting
                ? grid.selectionProperty().get().map(GridSelection::column).orElse(0)
                : column(event);
        Field field = columns.fields().get(column);
        if (MacOs.isMenuClick(event)) {
            target.menu(field, selecting, new Point2D(event.getScreenX(), event.getScreenY()));
        } else if (grid.isOnArrow(event.getX(), event.getY())) {
            double below = GridPainter.NAME_HEIGHT - event.getY();
            target.arrow(
                    field, new Point2D(event.getScreenX() + GridPainter.MENU_WIDTH / 2.0, event.getScreenY() + below));
        } else if (selecting && event.getClickCount() == 2) {
            target.openCell();
        } else if (!selecting && event.getY() < GridPainter.NAME_HEIGHT) {
            target.sort(field);
        } else if (!selecting) {
            target.profile(field);
        }
    }

    private void key(KeyEvent event) {
        if (columns.fields().isEmpty()) {
            return;
        }
        Optional<GridSelection> cursor = grid.selectionProperty().get();
        long row = cursor.map(GridSelection::row).orElse(grid.rowAt(GridPainter.HEADER));
        int column = cursor.map(GridSelection::column).orElse(0);
        int stride = event.isShortcutDown() ? Integer.MAX_VALUE / 2 : 1;
        int step = cursor.isEmpty() ? 0 : stride;
        boolean extend = event.isShiftDown();
        switch (event.getCode()) {
            case UP -> grid.moveTo(row - step, column, extend);
            case DOWN -> grid.moveTo(row + step, column, extend);
            case LEFT -> grid.moveTo(row, column - step, extend);
            case RIGHT -> grid.moveTo(row, column + step, extend);
            case PAGE_UP -> grid.moveTo(row - grid.rowsInView(), column, extend);
            case PAGE_DOWN -> grid.moveTo(row + grid.rowsInView(), column, extend);
            case HOME -> grid.moveTo(0, column, extend);
            case END -> grid.moveTo(grid.rowCount(), column, extend);
            case ENTER -> target.openCell();
            case SPACE, CONTEXT_MENU -> {
                grid.moveTo(row, column, cursor.isPresent());
                target.menu(columns.fields().get(column), grid.rowCount() > 0, grid.onScreen(row, column));
            }
            default -> {
                if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
                    target.copy();
                } else if (event.isShortcutDown() && event.getCode() == KeyCode.A && grid.rowCount() > 0) {
                    grid.selectionProperty()
                            .set(Optional.of(new GridSelection(
                                    grid.rowCount() - 1, columns.fields().size() - 1, 0, 0)));
                } else {
                    return;
                }
            }
        }
        event.consume();
    }
}
