package dev.pintail.ui.grid;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.ui.control.DisplayList;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.preview.GridRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** A table of any length and width. It draws only the cells in view, since a control per cell scrolls too slowly. */
public final class GridView extends Region {
    private static final double BAR = 10;
    private static final double SMALLEST_THUMB = 0.1;

    public final GridColumns columns = new GridColumns();
    private final Canvas canvas = new Canvas();
    private final DisplayList displayList = new DisplayList(canvas.getGraphicsContext2D());
    private final GridPainter painter = new GridPainter(displayList);
    private final ScrollBar down = new ScrollBar();
    private final ScrollBar across = new ScrollBar();
    private final InvalidationListener redraw = changed -> requestLayout();
    private final ObjectProperty<Optional<GridSelection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private Optional<GridModel> model = Optional.empty();
    private Optional<ColumnProfiles> profiles = Optional.empty();
    private Function<Field, String> badge = field -> "";
    /** Whether the changed column is kept in view, as it is until the user goes elsewhere. */
    private boolean follows;

    private boolean layingOut;
    private boolean withOldValues;
    private List<GridRow> painted = List.of();

    GridView() {
        getStyleClass().add("grid");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TEXT);
        setAccessibleRoleDescription("table");
        setMinSize(0, 0);
        setPrefSize(0, 0);
        down.setOrientation(Orientation.VERTICAL);
        across.setUnitIncrement(40);
        getChildren().addAll(painter.swatches(redraw));
        getChildren().addAll(canvas, down, across);
        down.valueProperty().addListener(redraw);
        across.valueProperty().addListener((property, old, value) -> {
            follows &= layingOut;
            requestLayout();
        });
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> follows = false);
        selection.addListener((property, old, range) -> {
            requestLayout();
            range.ifPresent(cells ->
                    setAccessibleText("Row " + (cells.row() + 1) + ", " + describe(cells.row(), cells.column())));
        });
        setOnScroll(event -> {
            scroll(down, -event.getDeltaY() / GridPainter.ROW * 2);
            scroll(across, -event.getDeltaX());
        });
    }

    Node surface() {
        return canvas;
    }

    Optional<GridModel> model() {
        return model;
    }

    public ObjectProperty<Optional<GridSelection>> selectionProperty() {
        return selection;
    }

    /** The index of the first row in view. */
    public DoubleProperty topRowProperty() {
        return down.valueProperty();
    }

    /** The rows that were last drawn, whole. */
    public List<GridRow> paintedLines() {
        return painted;
    }

    /** @param badges what goes before each column's name */
    void decorate(ColumnProfiles known, Function<Field, String> badges) {
        profiles = Optional.of(known);
        badge = badges;
        known.changes().addListener(redraw);
    }

    Optional<ColumnProfile> profile(Field field) {
        return profiles.flatMap(known -> model.flatMap(rows -> known.of(rows.port(), field.name())));
    }

    /** Puts each changed cell's old value beside it, for when the rows before are not in view. */
    public void showOldValues(boolean shown) {
        follows |= shown != withOldValues;
        withOldValues = shown;
        columns.show(model, shown);
        requestLayout();
    }

    /** Brings the changed column into view, as is needed when the grid has another width. */
    public void followChange() {
        follows = true;
        requestLayout();
    }

    void show(Optional<GridModel> rows, boolean samePlace) {
        Optional<String> oldLead = model.flatMap(GridModel::leadName);
        model.ifPresent(old -> old.versionProperty().removeListener(redraw));
        model = rows;
        rows.ifPresent(current -> current.versionProperty().addListener(redraw));
        if (!samePlace) {
            toTop();
            across.setValue(0);
            columns.forgetWidths();
        }
        showOldValues(withOldValues);
        selection.set(
                selection.get().filter(range -> range.right() < columns.fields().size()));
        follows |= !samePlace || !oldLead.equals(model.flatMap(GridModel::leadName));
    }

    /** Whether it has rows to show, if only those of an earlier version of the step. */
    public boolean hasRows() {
        return model.isPresent();
    }

    public void toTop() {
        down.setValue(0);
        selection.set(Optional.empty());
    }

    long rowCount() {
        return model.map(GridModel::rowCount).orElse(0L);
    }

    int rowsInView() {
        return (int) Math.max(1, (getHeight() - BAR - GridPainter.HEADER) / GridPainter.ROW);
    }

    double gutter() {
        return GridPainter.gutter(rowCount());
    }

    private double widthInView() {
        return Math.max(1, getWidth() - BAR - gutter());
    }

    /** A distance from the grid's left edge as one from the first column's. */
    double unscrolled(double x) {
        return x - gutter() + across.getValue();
    }

    /** Whether a point of the grid is on the arrow at the right end of a column's name. */
    boolean isOnArrow(double x, double y) {
        int column = columns.at(unscrolled(x));
        return x >= gutter()
                && y < GridPainter.NAME_HEIGHT
                && column < columns.fields().size()
                && columns.left(column + 1) - unscrolled(x) < GridPainter.MENU_WIDTH;
    }

    long rowAt(double y) {
        return Math.round(down.getValue()) + (long) Math.floor((y - GridPainter.HEADER) / GridPainter.ROW);
    }

    /** The middle of a cell on the screen. Row -1 is the header. */
    public Point2D onScreen(long row, int column) {
        return localToScreen(
                columns.left(column) + columns.width(column) / 2 - unscrolled(0),
                row < 0
                        ? GridPainter.NAME_HEIGHT / 2
                        : GridPainter.HEADER + ((double) (row - Math.round(down.getValue())) + 0.5) * GridPainter.ROW);
    }

    /** A cell's text as it is drawn, or "" until its page has come. */
    public String displayed(long row, int column) {
        return model.flatMap(rows -> rows.line(row).map(line -> GridPainter.spelt(rows.displayed(line, column))))
                .orElse("");
    }

    /** A cell's column and value, and what it was before. */
    String describe(long row, int column) {
        return model.flatMap(rows -> rows.line(row))
                .map(line -> describe(line, column))
                .orElse("");
    }

    private String describe(GridRow line, int column) {
        String was =
                line.was().containsKey(column) ? ", was " + quoted(line.was().get(column)) : "";
        return columns.fields().get(column).name() + ": " + quoted(line.cells().get(column)) + was;
    }

    static String quoted(@Nullable String cell) {
        return cell == null ? "None" : Wording.quote(GridPainter.spelt(cell));
    }

    /** Moves the cursor, within the table, and brings it into view. */
    void moveTo(long row, int column, boolean extend) {
        if (rowCount() == 0 || columns.fields().isEmpty()) {
            return;
        }
        long r = Math.max(0, Math.min(rowCount() - 1, row));
        int c = Math.max(0, Math.min(columns.fields().size() - 1, column));
        GridSelection old = extend ? selection.get().orElse(null) : null;
        selection.set(Optional.of(old == null ? GridSelection.of(r, c) : old.extendedTo(r, c)));
        double place = (double) r;
        scroll(down, Math.min(place, Math.max(down.getValue(), place + 1 - rowsInView())) - down.getValue());
        double left = Math.min(columns.left(c), Math.max(across.getValue(), columns.left(c + 1) - widthInView()));
        scroll(across, left - across.getValue());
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
        range(down, (double) rowCount(), rowsInView());
        if (withOldValues) {
            model.ifPresent(rows -> columns.makeRoomForOldValues(
                    linesInView(rows).stream().flatMap(Optional::stream).toList()));
        }
        layingOut = true;
        // To the next column's edge, so that the far end cuts no column in two.
        range(across, widthInView() + edgeFrom(columns.total() - widthInView()), widthInView());
        // A grid that has not been given its width yet would scroll too far.
        if (follows && width > gutter()) {
            model.ifPresent(rows -> rows.lead().ifPresent(column -> reveal(rows, column)));
        }
        layingOut = false;
        painted = List.of();
        model.ifPresent(this::paint);
        displayList.show();
    }

    private List<Optional<GridRow>> linesInView(GridModel rows) {
        long top = Math.round(down.getValue());
        return LongStream.range(top, Math.min(rowCount(), top + rowsInView() + 1))
                .mapToObj(rows::line)
                .toList();
    }

    private void paint(GridModel rows) {
        long top = Math.round(down.getValue());
        rows.show(top, top + rowsInView());
        List<Optional<GridRow>> lines = linesInView(rows);
        painted = lines.stream().flatMap(Optional::stream).toList();
        painter.paint(
                new GridPainter.Frame(rows, top, lines, selection.get(), this::profile, badge, profiles.isPresent()),
                columns,
                across.getValue());
        int end = Math.min(columns.fields().size(), columns.at(across.getValue() + widthInView()) + 1);
        profiles.ifPresent(known -> known.want(
                rows.port(), rows.schema().names().subList(Math.min(end, columns.at(across.getValue())), end)));
    }

    /** Scrolls by whole columns, and no further than brings the column and the marked ones beside it into view. */
    private void reveal(GridModel rows, int column) {
        int last = column;
        while (last + 1 < columns.shown().size() && rows.isTouched(last + 1)) {
            last++;
        }
        double left = columns.left(column);
        double needed = Math.min(left, edgeFrom(columns.left(last + 1) - widthInView()));
        if (across.getValue() < needed || across.getValue() > left) {
            scroll(across, needed - across.getValue());
        }
    }

    private double edgeFrom(double x) {
        return x <= 0 ? 0 : Math.max(x, columns.left(Math.min(columns.shown().size() - 1, columns.shownAt(x - 1) + 1)));
    }

    private static void range(ScrollBar bar, double total, double inView) {
        bar.setMax(Math.max(0, total - inView));
        bar.setVisibleAmount(total <= 0 ? 0 : bar.getMax() * Math.max(SMALLEST_THUMB, inView / total));
        bar.setBlockIncrement(inView);
        bar.setVisible(total > inView);
        scroll(bar, 0);
    }
}
