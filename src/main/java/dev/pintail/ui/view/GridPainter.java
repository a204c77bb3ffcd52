package dev.pintail.ui.view;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Field;
import dev.pintail.ui.model.GridModel;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;
import javafx.beans.InvalidationListener;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.FontPosture;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Draws a grid's cells. Its colours come from the style sheet, through a hidden shape for each role. */
final class GridPainter {
    static final double ROW = 24;
    static final double HEADER = 40;

    private static final double PADDING = 8;
    private static final double LETTER = 7.4;
    private static final double WIDEST = 280;
    private static final int ROWS_MEASURED = 50;
    private static final Font TEXT = Font.font(12.5);
    private static final Font NAME = Font.font(TEXT.getFamily(), FontWeight.BOLD, 12.5);
    private static final Font SMALL = Font.font(11);
    private static final Font ABSENT = Font.font(TEXT.getFamily(), FontPosture.ITALIC, 12);

    private enum Role {
        PAPER,
        HEADER,
        RULE,
        INK,
        FAINT,
        MARKED
    }

    private final GraphicsContext pen;
    private final Map<Role, Rectangle> swatches = new EnumMap<>(Role.class);

    GridPainter(GraphicsContext pen) {
        this.pen = pen;
    }

    List<Node> swatches(InvalidationListener onChange) {
        for (Role role : Role.values()) {
            Rectangle swatch = Controls.styled(new Rectangle(), role.name().toLowerCase(Locale.ROOT));
            swatch.fillProperty().addListener((property, old, fill) -> onChange.invalidated(property));
            swatches.put(role, swatch);
        }
        return List.copyOf(swatches.values());
    }

    static double gutter(long rows) {
        return Math.ceil(Math.max(3, Words.number(rows).length()) * 7 + 2 * PADDING);
    }

    static double naturalWidth(GridModel rows, Field field) {
        int index = rows.fields().indexOf(field);
        int longest = LongStream.range(0, ROWS_MEASURED)
                .mapToObj(rows::row)
                .flatMap(Optional::stream)
                .mapToInt(row ->
                        Objects.requireNonNullElse(row.get(index), "None").length())
                .max()
                .orElse(0);
        return Math.ceil(Math.min(
                WIDEST, Math.max(Math.max(longest, field.name().length() * 1.15), 7) * LETTER + 2 * PADDING));
    }

    void paint(Optional<GridModel> model, long top, double scrolled, ToDoubleFunction<Field> widths) {
        double width = pen.getCanvas().getWidth();
        double height = pen.getCanvas().getHeight();
        pen.clearRect(0, 0, width, height);
        if (model.isEmpty()) {
            return;
        }
        GridModel rows = model.get();
        int count = (int) Math.max(0, Math.min(rows.rowCount() - top, (long) Math.ceil((height - HEADER) / ROW)));
        List<Optional<List<@Nullable String>>> cells =
                LongStream.range(top, top + count).mapToObj(rows::row).toList();
        double bottom = HEADER + count * ROW;
        double gutter = gutter(rows.rowCount());
        double x = Math.round(gutter - scrolled);
        pen.setTextBaseline(VPos.CENTER);
        List<Field> fields = rows.fields();
        for (int column = 0; column < fields.size() && x < width; column++) {
            double right = x + Math.round(widths.applyAsDouble(fields.get(column)));
            if (right > gutter) {
                paintColumn(rows, column, cells, x, right, bottom);
            }
            x = right;
        }
        fill(Role.PAPER, x, 0, width - x, height);
        fill(Role.HEADER, x, 0, width - x, HEADER);
        fill(Role.HEADER, 0, 0, gutter, bottom);
        fill(Role.RULE, gutter - 1, 0, 1, bottom);
        for (int row = 0; row <= count; row++) {
            fill(Role.RULE, 0, HEADER + row * ROW - 1, row == 0 ? width : x, 1);
            if (row < count) {
                write(Words.number(top + row + 1), SMALL, Role.FAINT, true, 0, gutter, HEADER + (row + 0.5) * ROW);
            }
        }
    }

    /** Each column paints its own ground, which hides what the one before it has let run over. */
    private void paintColumn(
            GridModel rows,
            int column,
            List<Optional<List<@Nullable String>>> cells,
            double left,
            double right,
            double bottom) {
        Field field = rows.fields().get(column);
        boolean number = field.type().isNumber();
        fill(rows.isMarked(field) ? Role.MARKED : Role.PAPER, left, 0, right - left, bottom);
        fill(rows.isMarked(field) ? Role.MARKED : Role.HEADER, left, 0, right - left, HEADER);
        write(field.name(), NAME, Role.INK, number, left, right, 13);
        write(field.type().label(), SMALL, Role.FAINT, number, left, right, 29);
        for (int row = 0; row < cells.size(); row++) {
            String cell = cells.get(row).isPresent() ? cells.get(row).get().get(column) : "";
            write(
                    cell == null ? "None" : cell,
                    cell == null ? ABSENT : TEXT,
                    cell == null ? Role.FAINT : Role.INK,
                    number,
                    left,
                    right,
                    HEADER + (row + 0.5) * ROW);
        }
        fill(Role.RULE, right - 1, 0, 1, bottom);
    }

    private void write(String text, Font font, Role role, boolean toTheRight, double left, double right, double y) {
        int room = (int) Math.max(1, (right - left - 2 * PADDING + 4) / (font.equals(SMALL) ? 6 : LETTER));
        // Cut with a mark, so that a part of a number is never taken for the whole.
        String shown = Words.oneLine(text.length() > room ? text.substring(0, room - 1) + "…" : text);
        pen.setFont(font);
        pen.setFill(colour(role));
        pen.setTextAlign(toTheRight ? TextAlignment.RIGHT : TextAlignment.LEFT);
        pen.fillText(shown, toTheRight ? right - PADDING : left + PADDING, y, Math.max(1, right - left - PADDING - 2));
    }

    private void fill(Role role, double x, double y, double width, double height) {
        pen.setFill(colour(role));
        pen.fillRect(x, y, width, height);
    }

    private Paint colour(Role role) {
        return Objects.requireNonNull(swatches.get(role)).getFill();
    }
}
