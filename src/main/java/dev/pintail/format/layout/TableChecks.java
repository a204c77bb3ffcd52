package dev.pintail.format.layout;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Checks on a whole table: questions that stop the read, and warnings that do not. */
record TableChecks(FileContent content, ReadSettings settings, TableSection section) {
    /**
     * @param whole whether all rows have been seen
     * @param knownHeader whether another file has shown the header to be one
     */
    Optional<Diagnostic> question(boolean whole, boolean knownHeader) {
        if (section.header == null) {
            return Optional.empty();
        }
        RawRecord header = section.header.names();
        if (!knownHeader && !settings.isHeaderStated() && section.header.rows().size() == 1 && looksLikeData(header)) {
            return Optional.of(content.failure("has " + Wording.quote(header.shown(", ")) + " on line " + header.line()
                            + ", which may be its header or its first row of data.")
                    .withHint("Set 'header' to false if it is data, or to true if it names the columns.")
                    .inOption("header")
                    .withFix(new Fix("It is data", "header", false))
                    .withFix(new Fix("It is the header", "header", true)));
        } else if (whole && settings.isHeaderUnplaced() && section.statistics.rows() == 0 && mayBeLastRow(header)) {
            long top = section.titles.get(0).line() - 1;
            return Optional.of(content.failure("has no rows below line " + header.line()
                            + ", which may be the header of an empty table, or a row below a header further up.")
                    .withHint("Set 'skip' to the number of lines above the header.")
                    .inOption("skip")
                    .withFix(new Fix("The table is empty", "skip", header.line() - 1))
                    .withFix(new Fix("The header is on line " + (top + 1), "skip", top)));
        }
        return Optional.ofNullable(section.belowGap)
                .filter(row -> whole && mayHeadAnotherTable(row, header))
                .map(row -> content.failure("has " + Wording.quote(row.shown(", ")) + " below a blank line, on line "
                                + row.line() + ". It may be a row, or the header of another table.")
                        .withHint(
                                "Set 'table' to 0 if it is a row. If another table starts there, give it a title line.")
                        .inOption("table")
                        .withFix(new Fix("It is all one table", "table", 0L)));
    }

    /** Whether a header with no rows below may really be data. An empty bank statement's header plainly is not. */
    private boolean mayBeLastRow(RawRecord header) {
        return !section.titles.isEmpty()
                && !(header.isNames()
                        && header.filled() > 2
                        && section.titles.stream().allMatch(title -> title.filled() < header.filled()));
    }

    private boolean mayHeadAnotherTable(RawRecord row, RawRecord header) {
        return section.gaps == 1
                && row.line() < section.lastLine
                && settings.table().isEmpty()
                && section.statistics.typedColumns(section.width()).isEmpty()
                && ColumnNameHeuristics.namesIn(row, header, List.of()) > 0;
    }

    private boolean looksLikeData(RawRecord header) {
        if (section.statistics.rows() == 0) {
            return header.count(CellShape.DATE) > 0 && header.hasNumbers();
        }
        List<Integer> typed = new ArrayList<>(section.statistics.typedColumns(header.size()));
        typed.removeIf(header::isEmpty);
        long alike = typed.stream()
                .filter(column -> header.shape(column) == section.statistics.shape(column))
                .count();
        return (!header.isNames() && 2 * alike > typed.size() && !counts(header, typed))
                || hasAnAddressToo(header)
                || recursBelow(header);
    }

    /** Whether a supposed name recurs as a value, as "active" does in a list of people with no header. */
    private boolean recursBelow(RawRecord header) {
        return section.statistics.typedColumns(header.size()).isEmpty()
                && IntStream.range(0, header.size())
                        .anyMatch(column ->
                                !header.isEmpty(column) && section.start.isAValueOf(column, header.text(column)));
    }

    private boolean hasAnAddressToo(RawRecord header) {
        RawRecord first = section.first;
        return first != null
                && IntStream.range(0, header.size())
                        .anyMatch(column -> isAddress(header.text(column)) && isAddress(first.text(column)));
    }

    private static boolean isAddress(String text) {
        return text.startsWith("https://") || (text.indexOf('@') > 0 && text.lastIndexOf('.') > text.indexOf('@'));
    }

    /** Whether the header's numbers count up, as ages or weeks do when they name columns. */
    private static boolean counts(RawRecord header, List<Integer> columns) {
        double first = CellShape.amount(header.text(columns.get(columns.size() - 1)), '.') - columns.size() + 1;
        return columns.size() > 3
                && columns.get(0) > 0
                && IntStream.range(0, columns.size())
                        .allMatch(i -> CellShape.amount(header.text(columns.get(i)), '.') == first + i);
    }

    /** Warnings about the table. None of them means that the rows may be wrong. */
    List<Diagnostic> warnings(List<Receipt.Total> totals) {
        List<Diagnostic> warnings = new ArrayList<>();
        if (section.lengths.shortRows.rows > 0 && !settings.padsShortRows()) {
            warnings.add(content.warning(
                    "has " + some(section.lengths.shortRows, "short row") + ". The missing cells are None."));
        }
        TableSection.Count rejected = section.count(Receipt.Role.REJECTED);
        if (rejected.rows > 0) {
            warnings.add(
                    content.warning("has " + some(rejected, "rejected row") + ", with more cells than the header."));
        }
        TableSection.Count repeated = section.count(Receipt.Role.HEADER);
        if (repeated.rows > 0) {
            warnings.add(content.warning("has " + some(repeated, "repeated header") + ", which is no data."));
        }
        if (!totals.isEmpty() && totals.stream().noneMatch(Receipt.Total::addsUp)) {
            Receipt.Total first = totals.get(0);
            warnings.add(
                    content.warning("states a total of " + first.stated() + " for " + Wording.quote(first.column())
                                    + " on line " + first.line() + ", and its data adds up to " + first.sum() + ".")
                            .withHint(
                                    "The report may be filtered or cut short. If that line is no total, set 'totals' to data."));
        }
        return warnings;
    }

    private static String some(TableSection.Count count, String noun) {
        return Wording.count(count.rows, noun) + (count.rows == 1 ? " (line " : " (the first on line ") + count.first
                + ")";
    }
}
