package dev.pintail.format.layout;

import dev.pintail.format.RawRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rows of a table's header, and the names that they give its columns.
 *
 * @param rows also a row of units, which is no part of the names
 * @param names on the lines of all the rows
 */
public record Header(List<RawRecord> rows, RawRecord names) {
    /** @param naming how many of the rows make the names */
    static Header of(List<RawRecord> rows, int naming) {
        List<String> names = naming == 1 ? rows.get(0).texts() : joined(rows.subList(0, naming));
        return new Header(
                List.copyOf(rows),
                new RawRecord(rows.get(0).line(), rows.get(rows.size() - 1).lastLine(), names, names));
    }

    /** Joins the header rows into names. An upper cell spans the blanks to its right, within the span of the cell above. */
    private static List<String> joined(List<RawRecord> rows) {
        int width = rows.stream().mapToInt(RawRecord::size).max().orElse(0);
        String[] spanning = new String[rows.size()];
        List<String> names = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            List<String> parts = new ArrayList<>();
            boolean spanEnded = column == 0;
            for (int level = 0; level < rows.size(); level++) {
                String text = rows.get(level).text(column).strip();
                int own = column;
                boolean namedBelow =
                        rows.subList(level + 1, rows.size()).stream().anyMatch(below -> below.isFilled(own));
                if (!text.isEmpty() || spanEnded || !namedBelow) {
                    // A cell with nothing below it is a whole name, and spans nothing.
                    spanning[level] = namedBelow ? text : "";
                    spanEnded = true;
                }
                String part = text.isEmpty() ? spanning[level] : text;
                if (!part.isEmpty()
                        && (parts.isEmpty() || !parts.get(parts.size() - 1).equals(part))) {
                    parts.add(part);
                }
            }
            names.add(String.join(" ", parts));
        }
        return names;
    }

    /** Whether the record is one of the rows again. */
    boolean isRepeatedBy(RawRecord record) {
        for (RawRecord row : rows) {
            if (row.size() > 1
                    && record.size() == row.size()
                    && record.texts().subList(1, row.size()).equals(row.texts().subList(1, row.size()))
                    && record.text(0).replace("\ufeff", "").equals(row.text(0))) {
                return rows.size() > 1 || row.isNames();
            }
        }
        return false;
    }

    /** The number of columns whose name is missing or repeated. */
    int unclear() {
        Set<String> seen = new HashSet<>();
        return (int) IntStream.range(names.lead(), names.reach())
                .filter(column ->
                        !names.isFilled(column) || !seen.add(names.text(column).strip()))
                .count();
    }
}
