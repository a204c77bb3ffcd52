package dev.pintail.format.csv;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.layout.CellShape;
import dev.pintail.format.layout.ColumnNameHeuristics;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Checks that a file with no known delimiter really is one column with a header. */
public final class SingleColumnCheck {
    private static final String RARE_DELIMITERS = " ^~¦\u0001";
    private static final String USUAL_DELIMITERS = "\t;|,";

    private SingleColumnCheck() {}

    /** @param lines the first ones, but for blank lines */
    static void refuseHiddenTable(FileContent content, List<String> lines) {
        for (char delimiter : (RARE_DELIMITERS + USUAL_DELIMITERS).toCharArray()) {
            List<List<String>> rows = lines.stream()
                    .map(line -> List.of(
                            line.strip().split(delimiter == ' ' ? " +" : Pattern.quote(String.valueOf(delimiter)), -1)))
                    .toList();
            if (RARE_DELIMITERS.indexOf(delimiter) >= 0
                    ? isTable(rows, delimiter == ' ' ? 3 : 2)
                    : isHeadless(lines, rows)) {
                String named = delimiter == ' ' ? "spaces" : Wording.quote(String.valueOf(delimiter));
                throw content.failure("may be one column, or a table with " + named + " between its cells.")
                        .withHint(
                                "Set 'delimiter' to that character, and 'skip' and 'header' if its first line is no header."
                                        + " For one column, set it to a character that the file does not use.")
                        .inOption("delimiter")
                        .withFix(new Fix("Cut at " + named, "delimiter", String.valueOf(delimiter)))
                        .withFix(new Fix("It is one column", "delimiter", String.valueOf(CsvDialect.NO_DELIMITER)))
                        .error();
            }
        }
    }

    /** Whether the rows look like a table: names above rows of the same length that hold some numbers. */
    private static boolean isTable(List<List<String>> rows, int fewestColumns) {
        return rows.size() > 2
                && rows.get(0).size() >= fewestColumns
                && rows.stream().allMatch(row -> row.size() == rows.get(0).size())
                && rows.get(0).stream().allMatch(name -> CellShape.of(name) == CellShape.TEXT)
                && IntStream.range(0, rows.get(0).size())
                        .anyMatch(column -> rows.stream()
                                .skip(1)
                                .allMatch(row -> CellShape.of(row.get(column)) == CellShape.NUMBER));
    }

    /** Whether the lines are mostly a label and a number with no header, as in Google Trends' related queries. */
    private static boolean isHeadless(List<String> lines, List<List<String>> rows) {
        long pairs = IntStream.range(0, rows.size())
                .filter(i -> !lines.get(i).startsWith("\"") && CellShape.of(lines.get(i)) == CellShape.TEXT)
                .mapToObj(rows::get)
                .filter(row -> row.size() > 1
                        && CellShape.of(row.get(0)) == CellShape.TEXT
                        && !Character.isDigit(row.get(0).charAt(row.get(0).length() - 1))
                        && !row.get(1).startsWith(" ")
                        && CellShape.of(row.get(row.size() - 1)) == CellShape.NUMBER)
                .count();
        return pairs > 2 && pairs * 3 > rows.size();
    }

    /** Whether the first line is a title, right above the column's name. */
    public static boolean startsWithTitle(List<RawRecord> records) {
        return mayStartWithTitle(records)
                && ColumnNameHeuristics.isColumnName(records.get(1).label())
                && records.get(0).label().contains(" ");
    }

    private static boolean mayStartWithTitle(List<RawRecord> records) {
        if (records.size() < 3
                || ColumnNameHeuristics.isColumnName(records.get(0).label())) {
            return false;
        }
        String name = records.get(1).label();
        List<String> values = records.stream().skip(2).map(RawRecord::label).toList();
        return ColumnNameHeuristics.isColumnName(name)
                ? values.stream().filter(ColumnNameHeuristics::isColumnName).count() * 4 <= values.size()
                : ColumnNameHeuristics.standsOut(name, values)
                        && Character.isUpperCase(name.charAt(0))
                        && records.get(0).label().contains(" ");
    }

    /** @param records from the one that was taken for the header */
    public static void refuseDoubtfulTitle(FileContent content, List<RawRecord> records) {
        if (mayStartWithTitle(records)) {
            long line = records.get(0).line();
            long next = records.get(1).line();
            String both = Wording.quote(records.get(0).label()) + " above "
                    + Wording.quote(records.get(1).label());
            throw content.failure("has " + both + ", and either may be the name of its only column.")
                    .withHint(
                            "Set 'skip' to " + (next - 1) + " if the first is a title, or else to " + (line - 1) + ".")
                    .withFix(new Fix("It is a title", "skip", next - 1))
                    .withFix(new Fix("It names the column", "skip", line - 1))
                    .error();
        }
    }
}
