package dev.pintail.ui.grid;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Json;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.editor.ExpressionEditor;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.StepAdder;
import dev.pintail.ui.pane.DataPane;
import dev.pintail.ui.shell.Shell;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.preview.BeforeAfterRows;
import dev.pintail.workspace.preview.GridRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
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
    private static final int LABEL_LETTERS = 28;

    private final Shell shell;
    private final PreviewModel preview;
    private final DataPane pane;
    private final GridView grid;
    private final boolean before;
    private final ContextMenu menu = new ContextMenu();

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
    public void menu(Field field, boolean onCell, Point2D screen) {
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
                    .ifPresent(each -> groups.add(cellSteps(field, each.cells().get(column))));
            List<MenuItem> steps = columnSteps(field, rows);
            if (line.isPresent()) {
                steps = List.of(
                        new Menu("This column", new FontIcon("mdi2t-table-column"), steps.toArray(MenuItem[]::new)));
            }
            groups.add(steps);
            groups.add(List.of(new FormatMenu(shell, grid, field)));
        }
        groups.add(looks(field));
        menu.getItems().clear();
        for (List<MenuItem> group : groups) {
            menu.getItems().add(new SeparatorMenuItem());
            menu.getItems().addAll(group);
        }
        menu.getItems().remove(0);
        menu.show(grid, screen.getX(), screen.getY());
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

    private MenuItem step(String title, StepTemplate template) {
        String icon = Steps.named(template.type()).map(StepType::icon).orElse("mdi2p-plus");
        StepAdder adder = shell.designer().project().adding();
        Consumer<GridModel> add = rows -> shell.attempt(() -> adder.apply(template, rows.port()));
        return Controls.item(title, icon, () -> grid.model().ifPresent(add));
    }

    private List<MenuItem> cellSteps(Field field, @Nullable String cell) {
        String value = GridView.quoted(
                cell != null && cell.length() > LABEL_LETTERS ? cell.substring(0, LABEL_LETTERS) + "…" : cell);
        return List.of(
                step("Keep rows with " + value, StepTemplate.matching(field, cell, true)),
                step("Exclude rows with " + value, StepTemplate.matching(field, cell, false)));
    }

    private List<MenuItem> columnSteps(Field field, GridModel rows) {
        String name = field.name();
        List<String> names = grid.selectionProperty()
                .get()
                .map(range -> rows.schema().names().subList(range.left(), range.right() + 1))
                .filter(selected -> selected.contains(name))
                .map(List::copyOf)
                .orElse(List.of(name));
        String them = names.size() == 1 ? "" : " these " + names.size();
        Runnable rename =
                () -> shell.overlay().show("Rename " + Wording.quote(name), new RenameForm(shell, rows.port(), name));
        List<MenuItem> items = new ArrayList<>(List.of(
                Controls.item("Rename…", "mdi2r-rename-box", rename),
                step("Remove" + them, StepTemplate.of("cutout", "fields", names)),
                step("Keep only" + (them.isEmpty() ? " this" : them), StepTemplate.of("cut", "fields", names))));
        if (field.type().is(Type.Kind.TEXT)) {
            Optional<ColumnProfile.Patterns> habits =
                    grid.profile(field).map(ColumnProfile::patterns).filter(found -> found.parts() > 1);
            items.add(step("Convert" + them + " to numbers", StepTemplate.of("convertnumbers", "fields", names)));
            items.add(step("Convert" + them + " to dates", StepTemplate.of("convertdates", "fields", names)));
            String separator = habits.map(ColumnProfile.Patterns::separator).orElse(" ");
            int parts = habits.map(ColumnProfile.Patterns::parts).orElse(2);
            items.add(step("Split", StepTemplate.splitting(name, separator, parts, rows.schema())));
        } else if (field.type().is(Type.Kind.JSON) || field.type().is(Type.Kind.LIST)) {
            items.add(step("Unpack into columns", StepTemplate.of("unpackdict", "field", name)));
            items.add(step("Unpack into rows", StepTemplate.of("unpacklist", "field", name)));
        }
        items.add(step(
                "Change with an expression",
                StepTemplate.of("convertx", "field", name, "expression", StepTemplate.reference(name))));
        items.add(step("Exclude rows where it is empty", StepTemplate.of("selectnotnone", "field", name)));
        items.add(step("Group by" + (them.isEmpty() ? " it" : them), StepTemplate.grouping(names, rows.schema())));
        items.add(step("Sort ascending", StepTemplate.of("sort", "by", List.of(Map.of("field", name)))));
        items.add(step(
                "Sort descending",
                StepTemplate.of("sort", "by", List.of(Json.with(Map.of("field", name), "descending", true)))));
        return items;
    }
}
