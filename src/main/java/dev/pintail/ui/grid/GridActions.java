package dev.pintail.ui.grid;

import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.editor.ExpressionEditor;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.pane.DataPane;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.GridRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.geometry.Point2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** What a grid's headers and cells offer: ways to look, and on the side after the step, the next step. */
public final class GridActions implements GridGestures.Target {

    private final Shell shell;
    private final PreviewModel preview;
    private final DataPane pane;
    private final GridView grid;
    private final boolean before;
    private final ContextMenu menu = new ContextMenu();
    /** Made when it is first opened. */
    private @Nullable ValueFilterPopup filter;

    public GridActions(Shell shell, DataPane pane, GridView grid, boolean before) {
        this.shell = shell;
        this.preview = shell.designer().preview();
        this.pane = pane;
        this.grid = grid;
        this.before = before;
        grid.decorate(shell.designer().profiles(), field -> {
            String arrow = sorting(field)
                    .map(order -> order.descending() ? "↓ " : "↑ ")
                    .orElse("");
            return (isPinned(field) ? "Σ " : "") + arrow;
        });
        grid.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
    }

    private boolean isPinned(Field field) {
        return field.type().isNumber() && preview.pinnedProperty().get().equals(Optional.of(field.name()));
    }

    private Optional<BeforeAfterRows.Sorting> sorting(Field field) {
        return preview.focusProperty()
                .get()
                .sorting()
                .filter(order -> order.before() == before && order.column().equals(field.name()));
    }

    @Override
    public boolean insert(Field field) {
        // With a single grid, the side after is the only one to click on.
        boolean reachesStep = before
                || preview.stepPreviewProperty()
                        .get()
                        .map(shown -> shown.inputs().get(Wire.INPUT))
                        .filter(input -> input.has(field.name()))
                        .isPresent();
        return reachesStep && ExpressionEditor.insertIntoFocused(grid.getScene(), field.name());
    }

    @Override
    public void sort(Field field) {
        Optional<BeforeAfterRows.Sorting> now = sorting(field);
        // Each click goes on from unsorted to ascending, to descending, and back to unsorted.
        Optional<BeforeAfterRows.Sorting> next = now.isPresent() && now.get().descending()
                ? Optional.empty()
                : Optional.of(new BeforeAfterRows.Sorting(before, field.name(), now.isPresent()));
        preview.refocus(focus -> focus.sorted(next));
    }

    @Override
    public void profile(Field field) {
        grid.model().ifPresent(rows -> pane.profile(rows.port(), field.name()));
    }

    private void atCursor(BiConsumer<GridModel, GridSelection> action) {
        grid.model()
                .ifPresent(rows -> grid.selectionProperty()
                        .get()
                        .ifPresent(range -> shell.attempt(() -> action.accept(rows, range))));
    }

    private Optional<GridRow> lineAtCursor() {
        return grid.model()
                .flatMap(rows -> grid.selectionProperty().get().flatMap(range -> rows.line(range.row())))
                .filter(line -> line.state() != GridRow.State.ABSENT);
    }

    @Override
    public void openCell() {
        atCursor((rows, range) -> lineAtCursor()
                .ifPresent(line -> shell.overlay()
                        .show(rows.fields().get(range.column()).name(), new CellViewer(line, range.column()))));
    }

    @Override
    public void copy() {
        atCursor((rows, range) -> rows.copy(range.top(), range.bottom(), range.left(), range.right(), Controls::copy));
    }

    private void trace(Field field) {
        atCursor((rows, range) -> rows.pick(range.row(), row -> pane.trace(row, field.name())));
    }

    @Override
    public void arrow(Field field, Point2D screen) {
        if (before || field.type().is(Type.Kind.LIST)) {
            menu(field, false, screen);
            return;
        } else if (filter == null) {
            filter = new ValueFilterPopup(shell.designer());
        }
        filter.open(grid, screen, steps(), field, items(field, false));
    }

    @Override
    public void menu(Field field, boolean onCell, Point2D screen) {
        menu.getItems().setAll(items(field, onCell));
        menu.show(grid, screen.getX(), screen.getY());
    }

    private ColumnMenu steps() {
        GridModel rows = grid.model().orElseThrow();
        return new ColumnMenu(shell, rows.port(), rows.schema());
    }

    private List<MenuItem> items(Field field, boolean onCell) {
        GridModel rows = grid.model().orElseThrow();
        List<List<MenuItem>> groups = new ArrayList<>();
        Optional<GridRow> line = onCell ? lineAtCursor() : Optional.empty();
        if (line.isPresent()) {
            groups.add(List.of(
                    Controls.item("Trace this cell", "mdi2m-map-marker-path", () -> trace(field)),
                    Controls.item("View the value", "mdi2c-code-json", this::openCell),
                    Controls.item("Copy", "mdi2c-content-copy", this::copy)));
        }
        if (!before) {
            int column = rows.fields().indexOf(field);
            line.filter(each -> StepTemplate.canMatch(field, each.cells().get(column)))
                    .ifPresent(each ->
                            groups.add(steps().forValue(field, each.cells().get(column))));
            List<MenuItem> steps = steps().forColumn(field, selectedWith(field, rows));
            if (line.isPresent()) {
                steps = List.of(
                        new Menu("This column", new FontIcon("mdi2t-table-column"), steps.toArray(MenuItem[]::new)));
            }
            groups.add(steps);
            groups.add(List.of(new FormatMenu(shell, grid, field)));
        }
        groups.add(looks(field));
        List<MenuItem> items = new ArrayList<>();
        for (List<MenuItem> group : groups) {
            items.add(new SeparatorMenuItem());
            items.addAll(group);
        }
        return items.subList(1, items.size());
    }

    private List<MenuItem> looks(Field field) {
        List<MenuItem> items = new ArrayList<>();
        if (field.type().isNumber()) {
            Runnable toggle = () -> preview.pin(isPinned(field) ? Optional.empty() : Optional.of(field.name()));
            String title = isPinned(field) ? "Unpin its sum" : "Pin its sum to the wires";
            items.add(Controls.item(title, "mdi2p-pin-outline", toggle));
        }
        items.add(Controls.item("Show its profile", "mdi2c-chart-histogram", () -> profile(field)));
        items.add(Controls.item("Sort only this view", "mdi2s-swap-vertical", () -> sort(field)));
        return items;
    }

    /** The selected columns if this one is among them, and else just this one. */
    private List<String> selectedWith(Field field, GridModel rows) {
        return grid.selectionProperty()
                .get()
                .map(range -> rows.schema().names().subList(range.left(), range.right() + 1))
                .filter(selected -> selected.contains(field.name()))
                .map(List::copyOf)
                .orElse(List.of(field.name()));
    }
}
