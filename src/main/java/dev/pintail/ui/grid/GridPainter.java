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
import java.util.stream.Stream;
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
    private static final double SMALL_LETTER = 6;
    private static final String ARROW = " →";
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

    static double naturalWidth(GridModel rows, List<GridRow> lines, int column) {
        Field field = rows.shownColumns().get(column);
        double values = widest(lines.stream().map(line -> spelt(rows.displayed(line, column))));
        double header = Math.max(
                field.name().length() * 8.4 + MENU_WIDTH + 8,
                captionWidth(rows.marks().caption(field)) + 26);
        return Math.ceil(Math.min(WIDEST, Math.max(values, header) + 2 * PADDING));
    }

    static double widthOfOldValues(List<GridRow> lines, int column) {
        double values = widest(lines.stream()
                .filter(line -> line.was().containsKey(column))
                .map(line -> spelt(line.was().get(column)) + ARROW));
        return Math.ceil(Math.min(WIDEST, values + LETTER + PADDING));
    }

    private static double widest(Stream<String> texts) {
        String longest = texts.max(Comparator.comparingInt(String::length)).orElse("");
        return Math.max(longest.length() * LETTER, advance(longest));
    }

    private static double captionWidth(String caption) {
        return Math.max(TYPE_WIDTH, caption.length() * SMALL_LETTER + PADDING);
    }

    private static double advance(String text) {
        return text.codePoints().mapToDouble(GridPainter::advance).sum();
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
        for (int column = 0; column < columns.shown().size() && x < width; column++) {
            Span span = new Span(x, x + columns.width(column));
            if (span.right > gutter) {
                if (column < columns.fields().size()) {
                    paintHeader(frame, columns.fields().get(column), span);
                } else {
                    paintRemovedHeader(columns.shown().get(column), span);
                }
                for (int row = 0; row < frame.lines.size(); row++) {
                    paintCell(frame, row, column, span, columns.widthOfOldValues(column));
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
        ColumnMarks marks = frame.rows.marks();
        if (frame.rows.isMarked(field)
                || marks.isAdded(field)
                || marks.changes().renamed().containsKey(field.name())) {
            fill(marks.isAdded(field) ? Role.ADDED : Role.MARKED, span.left, 0, span.right - span.left, HEADER);
        }
        String name = frame.badge.apply(field) + Wording.oneLine(field.name());
        write(name, NAME, Role.INK, false, new Span(span.left, span.right - MENU_WIDTH + PADDING), 12);
        write(marks.caption(field), SMALL, Role.FAINT, false, span, 31);
        if (frame.withMenus) {
            displayList.arrow(colour(Role.FAINT), span.right - 10, 10);
        }
        frame.profile
                .apply(field)
                .filter(profile -> profile.rows() > 0)
                .ifPresent(profile -> paintProfile(profile, span, captionWidth(marks.caption(field))));
    }

    private void paintRemovedHeader(Field field, Span span) {
        fill(Role.REMOVED, span.left, 0, span.right - span.left, HEADER);
        write(Wording.oneLine(field.name()), NAME, Role.FAINT, false, span, 12);
        write("removed", SMALL, Role.FAINT, false, span, 31);
    }

    private void paintProfile(ColumnProfile profile, Span span, double captionWidth) {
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
        double step = Math.min(6, Math.floor((width - captionWidth - PADDING - 2) / Math.max(1, bars.size())));
        for (int i = 0; i < bars.size() && step >= 1; i++) {
            double height = Math.ceil(15.0 * bars.get(i).rows() / most);
            double left = span.right - 6 - (bars.size() - i) * step;
            fill(Role.BAR, left, HEADER - 7 - height, Math.max(1, step - 1), height);
        }
    }

    /** @param forOldValues the width at the left in which a changed cell shows what it was; 0 for none */
    private void paintCell(Frame frame, int row, int column, Span span, double forOldValues) {
        double y = HEADER + row * ROW;
        double width = span.right - span.left;
        Field field = frame.rows.shownColumns().get(column);
        frame.lines.get(row).ifPresent(line -> {
            boolean removed = column >= line.cells().size() || frame.rows.isStruckOut(line);
            Role ground = removed ? Role.REMOVED : ground(frame, line, column);
            if (ground != Role.PAPER) {
                fill(ground, span.left, y, width, ROW);
            }
            Span now = new Span(span.left + forOldValues, span.right);
            if (forOldValues > 0 && line.was().containsKey(column)) {
                write(
                        spelt(line.was().get(column)) + ARROW,
                        TEXT,
                        Role.FAINT,
                        true,
                        new Span(span.left, now.left + PADDING),
                        y + ROW / 2);
            }
            String cell = frame.rows.displayed(line, column);
            boolean number = field.type().isNumber();
            if (line.state() != GridRow.State.ABSENT) {
                write(
                        spelt(cell),
                        cell == null ? ABSENT : TEXT,
                        cell == null || removed ? Role.FAINT : Role.INK,
                        number,
                        now,
                        y + ROW / 2);
            }
            if (removed) {
                double length = Math.min(advance(spelt(cell)), now.right - now.left - 2 * PADDING);
                fill(
                        Role.FAINT,
                        number ? now.right - PADDING - length : now.left + PADDING,
                        Math.floor(y + ROW / 2),
                        length,
                        1);
            }
        });
        frame.selection.filter(range -> range.contains(frame.top + row, column)).ifPresent(range -> {
            fill(Role.SELECTED, span.left, y, width, ROW);
            if (range.row() == frame.top + row && range.column() == column) {
                displayList.outline(colour(Role.CURSOR), span.left + 1, y + 1, width - 3, ROW - 3, 2);
            }
        });
    }

    private static Role ground(Frame frame, GridRow line, int column) {
        if (line.was().containsKey(column)) {
            return Role.CHANGED;
        }
        boolean added = frame.rows.marks().isAdded(frame.rows.shownColumns().get(column));
        return switch (line.state()) {
            case ABSENT -> Role.HEADER;
            case ADDED -> Role.ADDED;
            case REMOVED -> Role.REMOVED;
            case PLAIN -> added ? Role.ADDED : Role.PAPER;
        };
    }

    private void write(String text, Font font, Role role, boolean toTheRight, Span span, double y) {
        double width = span.right - span.left;
        int room = (int) Math.max(1, (width - 2 * PADDING + 4) / (font.equals(SMALL) ? SMALL_LETTER : LETTER));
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
