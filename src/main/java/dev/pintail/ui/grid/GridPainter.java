package dev.pintail.ui.grid;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.ui.control.Controls;
import dev.pintail.ui.control.DisplayList;
import dev.pintail.workspace.inspect.ColumnProfile;
import dev.pintail.workspace.preview.GridRow;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.regex.Pattern;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.FontPosture;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Draws a grid's cells. Its colours come from the style sheet, through a hidden shape for each role. */
public final class GridPainter {
    static final double ROW = 23;
    static final double HEADER = 46;

    /** The header's upper part holds the name, and at its right end the menu. */
    static final double NAME_HEIGHT = 22;

    static final double MENU_WIDTH = 20;

    private static final double PADDING = 8;
    private static final double LETTER = 7.4;
    private static final double WIDEST = 300;
    private static final double TYPE_WIDTH = 58;

    private static final int LETTERS_DRAWN = 400;
    private static final Font TEXT = Font.font(12.5);
    private static final Font NAME = Font.font(TEXT.getFamily(), FontWeight.BOLD, 12);
    private static final Font SMALL = Font.font(10.5);
    private static final Font ABSENT = Font.font(TEXT.getFamily(), FontPosture.ITALIC, 12);
    private static final Pattern OUTER_SPACE = Pattern.compile("\\G[ \u00a0]|[ \u00a0](?=[ \u00a0]*$)");

    private static final Map<Integer, Double> ADVANCES = new HashMap<>();

    private enum Role {
        PAPER,
        HEADER,
        RULE,
        INK,
        FAINT,
        MARKED,
        CHANGED,
        ADDED,
        REMOVED,
        SELECTED,
        CURSOR,
        VALID,
        EMPTY,
        FAILED,
        BAR
    }

    /**
     * All that one frame shows.
     *
     * @param lines those in view, each empty until it has come
     * @param badge what goes before a column's name
     */
    record Frame(
            GridModel rows,
            long top,
            List<Optional<GridRow>> lines,
            Optional<GridSelection> selection,
            Function<Field, Optional<ColumnProfile>> profile,
            Function<Field, String> badge,
            boolean withOldValues,
            boolean withMenus) {}

    private record Span(double left, double right) {}

    private final DisplayList displayList;
    private final Map<Role, Rectangle> swatches = new EnumMap<>(Role.class);

    GridPainter(DisplayList displayList) {
        this.displayList = displayList;
    }

    List<Node> swatches(InvalidationListener onChange) {
        for (Role role : Role.values()) {
            Rectangle swatch =
                    Controls.styled(new Rectangle(), "swatch-" + role.name().toLowerCase(Locale.ROOT));
            swatch.fillProperty().addListener((property, old, fill) -> onChange.invalidated(property));
            swatches.put(role, swatch);
        }
        return List.copyOf(swatches.values());
    }

    static double gutter(long rows) {
        return Math.ceil(Math.max(2, Wording.number(rows).length()) * 7 + 2 * PADDING);
    }

    static double naturalWidth(List<GridRow> lines, Field field, int column, boolean withOldValues) {
        String longest = spelt(lines.stream()
                .map(line -> Objects.requireNonNullElse(line.cells().get(column), "None"))
                .max(Comparator.comparingInt(String::length))
                .orElse(""));
        double values = Math.max(
                longest.length() * LETTER,
                longest.codePoints().mapToDouble(GridPainter::advance).sum());
        double width = Math.max(values, Math.max(field.name().length() * 8.4 + MENU_WIDTH + 8, TYPE_WIDTH + 26));
        boolean twice =
                withOldValues && lines.stream().anyMatch(line -> line.was().containsKey(column));
        return Math.ceil(Math.min(WIDEST, width + 2 * PADDING)) * (twice ? 2 : 1);
    }

    /** Laying out a text for each of 300 columns would delay every preview. */
    private static double advance(int letter) {
        return ADVANCES.computeIfAbsent(letter, unused -> {
            Text text = new Text(Character.toString(letter));
            text.setFont(TEXT);
            return text.getLayoutBounds().getWidth();
        });
    }

    /** With a dot for each space at either end, which could not be seen otherwise. */
    public static String spelt(@Nullable String cell) {
        if (cell == null) {
            return "None";
        }
        String text = Wording.oneLine(cell.substring(0, Math.min(cell.length(), LETTERS_DRAWN)));
        boolean padded = !text.isEmpty()
                && (Character.isSpaceChar(text.charAt(0)) || Character.isSpaceChar(text.charAt(text.length() - 1)));
        return padded ? OUTER_SPACE.matcher(text).replaceAll("·") : text;
    }

    void paint(Frame frame, GridColumns columns, double scrolled) {
        double width = displayList.width();
        double bottom = HEADER + frame.lines.size() * ROW;
        double gutter = gutter(frame.rows.rowCount());
        double x = Math.round(gutter - scrolled);

        fill(Role.PAPER, 0, HEADER, Math.min(width, x + columns.total()), bottom - HEADER);
        for (int column = 0; column < columns.fields().size() && x < width; column++) {
            Span span = new Span(x, x + columns.width(column));
            if (span.right > gutter) {
                paintHeader(frame, columns.fields().get(column), span);
                for (int row = 0; row < frame.lines.size(); row++) {
                    paintCell(frame, columns.fields().get(column), row, column, span);
                }
                fill(Role.RULE, span.right - 1, 0, 1, bottom);
            }
            x = span.right;
        }
        fill(Role.HEADER, x, 0, width - x, HEADER);
        fill(Role.HEADER, 0, 0, gutter, bottom);
        fill(Role.RULE, gutter - 1, 0, 1, bottom);
        fill(Role.RULE, 0, HEADER - 1, width, 1);
        for (int row = 0; row < frame.lines.size(); row++) {
            double y = HEADER + row * ROW;
            GridRow.State state = frame.lines.get(row).map(GridRow::state).orElse(GridRow.State.PLAIN);
            fill(Role.RULE, 0, y + ROW - 1, x, 1);
            write(Wording.number(frame.top + row + 1), SMALL, Role.FAINT, true, new Span(0, gutter), y + ROW / 2);
            if (state == GridRow.State.ADDED || state == GridRow.State.REMOVED) {
                String sign = state == GridRow.State.ADDED ? "+" : "−";
                displayList.write(sign, SMALL, colour(Role.FAINT), TextAlignment.LEFT, 1, y + ROW / 2, gutter);
            }
        }
    }

    private void paintHeader(Frame frame, Field field, Span span) {
        fill(Role.HEADER, span.left, 0, span.right - span.left, HEADER);
        if (frame.rows.isMarked(field)) {
            fill(Role.MARKED, span.left, 0, span.right - span.left, HEADER);
        }
        String name = frame.badge.apply(field) + Wording.oneLine(field.name());
        write(name, NAME, Role.INK, false, new Span(span.left, span.right - MENU_WIDTH + PADDING), 12);
        write(field.type().label(), SMALL, Role.FAINT, false, span, 31);
        if (frame.withMenus) {
            displayList.arrow(colour(Role.FAINT), span.right - 10, 10);
        }
        frame.profile
                .apply(field)
                .filter(profile -> profile.rows() > 0)
                .ifPresent(profile -> paintProfile(profile, span));
    }

    private void paintProfile(ColumnProfile profile, Span span) {
        double width = span.right - span.left - 1;
        // Never thinner than can be seen, so that one bad cell among millions shows.
        LongToDoubleFunction share = rows -> rows == 0 ? 0 : Math.max(3, width * rows / profile.rows());
        double failed = share.applyAsDouble(profile.failed());
        double empty = Math.min(width - failed, share.applyAsDouble(profile.empty()));
        fill(Role.VALID, span.left, HEADER - 4, width - failed - empty, 3);
        fill(Role.EMPTY, span.left + width - failed - empty, HEADER - 4, empty, 3);
        fill(Role.FAILED, span.left + width - failed, HEADER - 4, failed, 3);
        List<ColumnProfile.Bucket> bars = profile.histogram();
        long most = bars.stream().mapToLong(ColumnProfile.Bucket::rows).max().orElse(1);
        double step = Math.min(6, Math.floor((width - TYPE_WIDTH - PADDING - 2) / Math.max(1, bars.size())));
        for (int i = 0; i < bars.size() && step >= 1; i++) {
            double height = Math.ceil(15.0 * bars.get(i).rows() / most);
            double left = span.right - 6 - (bars.size() - i) * step;
            fill(Role.BAR, left, HEADER - 7 - height, Math.max(1, step - 1), height);
        }
    }

    private void paintCell(Frame frame, Field field, int row, int column, Span span) {
        double y = HEADER + row * ROW;
        double width = span.right - span.left;

        frame.lines.get(row).ifPresent(line -> {
            boolean changed = line.was().containsKey(column);
            Role ground = switch (line.state()) {
                case ABSENT -> Role.HEADER;
                case ADDED -> Role.ADDED;
                case REMOVED -> Role.REMOVED;
                case PLAIN -> Role.PAPER;
            };
            if (changed || ground != Role.PAPER) {
                fill(changed ? Role.CHANGED : ground, span.left, y, width, ROW);
            }
            boolean number = field.type().isNumber();
            boolean both = changed && frame.withOldValues;
            double middle = both ? span.left + width / 2 : span.left;
            if (both) {
                String old = spelt(line.was().get(column)) + " →";
                write(old, TEXT, Role.FAINT, true, new Span(span.left, middle + PADDING), y + ROW / 2);
            }
            String cell = line.cells().get(column);
            if (line.state() != GridRow.State.ABSENT) {
                Role ink = cell == null ? Role.FAINT : Role.INK;
                Font font = cell == null ? ABSENT : TEXT;
                write(spelt(cell), font, ink, number, new Span(middle, span.right), y + ROW / 2);
            }
        });
        frame.selection.filter(range -> range.contains(frame.top + row, column)).ifPresent(range -> {
            fill(Role.SELECTED, span.left, y, width, ROW);
            if (range.row() == frame.top + row && range.column() == column) {
                displayList.outline(colour(Role.CURSOR), span.left + 1, y + 1, width - 3, ROW - 3, 2);
            }
        });
    }

    private void write(String text, Font font, Role role, boolean toTheRight, Span span, double y) {
        double width = span.right - span.left;
        int room = (int) Math.max(1, (width - 2 * PADDING + 4) / (font.equals(SMALL) ? 6 : LETTER));
        // Cut with a mark, so that a part of a number is never taken for the whole.
        String shown = text.length() > room ? text.substring(0, room - 1) + "…" : text;
        TextAlignment side = toTheRight ? TextAlignment.RIGHT : TextAlignment.LEFT;
        double x = toTheRight ? span.right - PADDING : span.left + PADDING;
        displayList.write(shown, font, colour(role), side, x, y, Math.max(1, width - PADDING - 2));
    }

    private void fill(Role role, double x, double y, double width, double height) {
        displayList.fill(colour(role), x, y, width, height);
    }

    private Paint colour(Role role) {
        return Objects.requireNonNull(swatches.get(role)).getFill();
    }
}
