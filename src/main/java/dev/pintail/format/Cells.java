package dev.pintail.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of delimited text, or one row of a sheet, before it is known what it is.
 *
 * @param lastLine later than {@code line} if a cell holds line breaks
 * @param values the cells with their types; in delimited text the texts themselves, or for an empty line None
 */
record Cells(long line, long lastLine, List<String> texts, List<? extends @Nullable Object> values) {
    private static final int LONGEST_SHOWN = 300;

    /** Gives the records of a file in order. */
    interface Cursor extends AutoCloseable {
        @Nullable
        Cells next();

        @Override
        void close();
    }

    static boolean isYear(String text) {
        return text.length() == 4
                && (text.startsWith("19") || text.startsWith("20"))
                && Character.isDigit(text.charAt(2))
                && Character.isDigit(text.charAt(3));
    }

    long lines() {
        return lastLine - line + 1;
    }

    int size() {
        return texts.size();
    }

    String text(int column) {
        return column < size() ? texts.get(column) : "";
    }

    /** The cells up to the last that holds something. */
    int reach() {
        int reach = size();
        while (reach > 0 && texts.get(reach - 1).isBlank()) {
            reach--;
        }
        return reach;
    }

    int filled() {
        int filled = 0;
        for (String text : texts) {
            filled += text.isBlank() ? 0 : 1;
        }
        return filled;
    }

    long count(Look look) {
        long count = 0;
        for (String text : texts) {
            count += Look.of(text) == look ? 1 : 0;
        }
        return count;
    }

    /** Nothing but empty cells, or a ruled line. */
    boolean isBlank() {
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

    /** The place of the first cell that says something, or the size. */
    int lead() {
        int column = 0;
        while (column < size() && Look.isEmpty(texts.get(column))) {
            column++;
        }
        return column;
    }

    String label() {
        return text(lead()).strip();
    }

    /** Starts with #, but not as an order number or a hashtag does. */
    boolean isComment(int width) {
        String first = text(0);
        boolean spaced = first.startsWith("# ") || first.startsWith("##") || first.equals("#");
        return first.startsWith("#")
                && (spaced
                        ? size() != width || filled() == 1
                        : size() == 1 && width > 1 && Look.of(first.substring(1)) == Look.TEXT);
    }

    /** Could be column names: some, and none of them a value. A year may name a column, though not the first. */
    boolean isNames() {
        for (int column = 0; column < size(); column++) {
            String text = texts.get(column);
            if (!text.isBlank() && Look.of(text) != Look.TEXT && !(column > 0 && isYear(text.strip()))) {
                return false;
            }
        }
        return filled() > 1;
    }

    /** Cut from a sentence, in which a space follows every comma. */
    boolean isProse() {
        return size() > 1 && texts.stream().skip(1).allMatch(text -> text.startsWith(" "));
    }

    /** The line without its quotes and padding. */
    String joined(String delimiter) {
        return String.join(delimiter, texts.subList(Math.min(lead(), reach()), reach()));
    }

    String shown(String delimiter) {
        String all = joined(delimiter);
        return all.length() > LONGEST_SHOWN ? all.substring(0, LONGEST_SHOWN) + "…" : all;
    }
}
