package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a reader should know about a table that was read all the same. */
record Cautions(Content content, Section section) {
    List<Diagnostic> about(List<Receipt.Total> totals, Reading reading) {
        List<Diagnostic> warnings = new ArrayList<>();
        if (section.shortRows.rows > 0) {
            warnings.add(
                    content.warning("has " + some(section.shortRows, "short row") + ". The missing cells are None."));
        }
        if (section.keptTotals.rows > 0) {
            warnings.add(content.warning("has " + some(section.keptTotals, "row")
                            + " with a total's label, which nothing shows to be a total, and was read as data.")
                    .withHint(
                            "Set 'totals' to aside to leave such rows out, or to data to keep them with no warning."));
        }
        Section.Count rejected = section.count(Receipt.Role.REJECTED);
        if (rejected.rows > 0) {
            warnings.add(
                    content.warning("has " + some(rejected, "rejected row") + ", with more cells than the header."));
        }
        Section.Count repeated = section.count(Receipt.Role.HEADER);
        if (repeated.rows > 0) {
            warnings.add(content.warning("has " + some(repeated, "repeated header") + ", which is no data."));
        }
        if (!totals.isEmpty() && totals.stream().noneMatch(Receipt.Total::addsUp)) {
            Receipt.Total first = totals.get(0);
            warnings.add(
                    content.warning("states a total of " + first.stated() + " for " + Words.quote(first.column())
                                    + " on line " + first.line() + ", and its data adds up to " + first.sum() + ".")
                            .withHint(
                                    "The report may be filtered or cut short. If that line is no total, set 'totals' to data."));
        }
        if (section.belowGaps.rows == 1
                && section.first != null
                && section.first.isNames()
                && section.belowGaps.first < section.lastLine
                && reading.table().isEmpty()
                && IntStream.range(0, section.width()).allMatch(column -> section.tally.look(column) == Look.TEXT)) {
            warnings.add(
                    content.warning("has a blank line above line " + section.belowGaps.first
                                    + ", and all its rows were read as one table.")
                            .withHint(
                                    "If that is right, set 'table' to 0. If another table starts there, give it a title line."));
        }
        Cells header = section.header;
        if (header != null && reading.isHeaderUnplaced() && section.tally.rows() == 0 && !section.titles.isEmpty()) {
            warnings.add(
                    content.warning("has no rows below line " + header.line() + ", which was taken for its header.")
                            .withHint("Set 'skip' if the header is further up."));
        }
        if (header != null && reading.isHeaderUnplaced() && section.tally.rows() > 0 && looksLikeData(header)) {
            warnings.add(content.warning("has a header on line " + header.line() + " that looks like a row of data.")
                    .withHint("If it is one, set 'header' to false. If it is not, set 'skip' to " + (header.line() - 1)
                            + ".")
                    .withFix(new Fix("It has no header", "header", false)));
        }
        Cells first = section.first;
        if (header != null
                && first != null
                && section.tally.rows() > 2
                && !section.listed.containsKey(first.line())
                && looksLikeNames(first)) {
            warnings.add(content.warning("has a first row on line " + first.line()
                            + " that looks like units or a second header, and was read as data.")
                    .withHint("Set 'skip' to " + (first.line() - 1)
                            + " to make it the header, or leave it out with a select step."));
        }
        return warnings;
    }

    private boolean looksLikeNames(Cells row) {
        List<Look> looks =
                typed(row).stream().map(column -> Look.of(row.text(column))).toList();
        return looks.contains(Look.TEXT) && !looks.contains(Look.NUMBER) && !looks.contains(Look.DATE);
    }

    /** The row's columns that hold mostly numbers or dates. */
    private List<Integer> typed(Cells row) {
        return IntStream.range(0, row.size())
                .filter(column -> section.tally.look(column) == Look.NUMBER || section.tally.look(column) == Look.DATE)
                .boxed()
                .toList();
    }

    private boolean looksLikeData(Cells header) {
        List<Integer> typed = typed(header);
        return !header.isNames()
                && !typed.isEmpty()
                && typed.stream().allMatch(column -> Look.of(header.text(column)) == section.tally.look(column));
    }

    private static String some(Section.Count count, String noun) {
        return Words.count(count.rows, noun) + (count.rows == 1 ? " (line " : " (the first on line ") + count.first
                + ")";
    }
}
