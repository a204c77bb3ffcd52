package dev.pintail.format;

import dev.pintail.format.layout.CellShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of delimited text, or one row of a sheet, before it is classified.
 *
 * @param lastLine later than {@code line} if a cell holds line breaks
 * @param values the cells with their types; in delimited text the texts themselves, or for an empty line None
 */
public record RawRecord(long line, long lastLine, List<String> texts, List<? extends @Nullable Object> values) {
    private static final int LONGEST_SHOWN = 300;

    /** Gives the records of a file in order. */
    public interface Cursor extends AutoCloseable {
        @Nullable
        RawRecord next();

        @Override
        void close();
    }

    public static boolean isYear(String text) {
        return text.length() == 4
                && (text.startsWith("19") || text.startsWith("20"))
                && Character.isDigit(text.charAt(2))
                && Character.isDigit(text.charAt(3));
    }

    public long lines() {
        return lastLine - line + 1;
    }

    public int size() {
        return texts.size();
    }

    public String text(int column) {
        return column < size() ? texts.get(column) : "";
    }

    public CellShape shape(int column) {
        return CellShape.of(text(column));
    }

    public boolean isFilled(int column) {
        return !text(column).isBlank();
    }

    /** Whether the cell is blank, or a placeholder such as "n/a". */
    public boolean isEmpty(int column) {
        return CellShape.isEmpty(text(column));
    }

    public boolean hasNumbers() {
        return count(CellShape.NUMBER) > 0;
    }

    /** The number of cells up to the last that is not blank. */
    public int reach() {
        int reach = size();
        while (reach > 0 && texts.get(reach - 1).isBlank()) {
            reach--;
        }
        return reach;
    }

    public int filled() {
        int filled = 0;
        for (String text : texts) {
            filled += text.isBlank() ? 0 : 1;
        }
        return filled;
    }

    public long count(CellShape shape) {
        long count = 0;
        for (String text : texts) {
            count += CellShape.of(text) == shape ? 1 : 0;
        }
        return count;
    }

    /** Nothing but empty cells, or a ruled line. */
    public boolean isBlank() {
        for (String text : texts) {
            if (!text.isBlank() && !isRule(text.strip())) {
                return false;
            }
        }
        return true;
    }

    private static boolean isRule(String text) {
        if (text.startsWith("---") || text.startsWith(":--")) {
            return text.chars().allMatch(c -> c == '-' || c == '+' || c == ':');
        }
        return (text.startsWith("===") || text.startsWith("___") || text.startsWith("```"))
                && (text.equals("```csv") || text.chars().allMatch(c -> c == text.charAt(0)));
    }

    /** The index of the first cell that is neither empty nor a placeholder, or else the size. */
    public int lead() {
        int column = 0;
        while (column < size() && CellShape.isEmpty(texts.get(column))) {
            column++;
        }
        return column;
    }

    public String label() {
        return text(lead()).strip();
    }

    public boolean hasTextLabel() {
        return CellShape.of(label()) == CellShape.TEXT;
    }

    /** Whether the record is a comment: it starts with #, but not as an order number or a hashtag does. */
    public boolean isComment(int width) {
        String first = text(0);
        boolean spaced = first.startsWith("# ") || first.startsWith("##") || first.equals("#");
        if (spaced) {
            return size() != width || filled() == 1;
        }
        return first.startsWith("#") && size() == 1 && width > 1 && CellShape.of(first.substring(1)) == CellShape.TEXT;
    }

    /** Whether the cells could be column names. None may be a value, though any but the first may be a year. */
    public boolean isNames() {
        for (int column = 0; column < size(); column++) {
            String text = texts.get(column);
            if (!text.isBlank() && CellShape.of(text) != CellShape.TEXT && !(column > 0 && isYear(text.strip()))) {
                return false;
            }
        }
        return filled() > 1;
    }

    /** Whether the record looks like a sentence that was split at its commas. */
    public boolean isProse() {
        return size() > 1 && texts.stream().skip(1).allMatch(text -> text.startsWith(" "));
    }

    /** The line without its quotes and padding. */
    public String joined(String delimiter) {
        return String.join(delimiter, texts.subList(Math.min(lead(), reach()), reach()));
    }

    public String shown(String delimiter) {
        String all = joined(delimiter);
        return all.length() > LONGEST_SHOWN ? all.substring(0, LONGEST_SHOWN) + "…" : all;
    }
}
