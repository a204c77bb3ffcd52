package dev.pintail.format.layout;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Receipt.Role;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Accounts for every line of a file, once its tables are known.
 *
 * @param delimiter stands between cells where a line is shown
 * @param lines all that the file has
 */
record ReceiptBuilder(
        FileContent content, ReadSettings settings, String delimiter, List<TableSection> sections, long lines) {
    private static final int MOST_LISTED = 500;

    /** @param section the table that is read */
    Receipt build(TableSection section, List<String> names, String form) {
        List<Receipt.Total> totals = totals(section, names);
        List<Diagnostic> warnings = new TableChecks(content, settings, section).warnings(totals);
        long rows = section.statistics.rows();
        return new Receipt(content.shown(), form, counts(section), rows, listed(section), totals, warnings);
    }

    private static List<Receipt.Total> totals(TableSection section, List<String> names) {
        List<List<Receipt.Total>> atTheEnds = new ArrayList<>();
        boolean subtotals = false;
        for (TableSection.Aside line : section.listed.values()) {
            if (line.role() == Role.TOTAL && section.isAtAnEnd(line.cells())) {
                atTheEnds.add(section.sums.compare(line.cells(), names));
            } else {
                subtotals |= line.role() == Role.TOTAL;
            }
        }
        List<Receipt.Total> totals = new ArrayList<>();
        for (List<Receipt.Total> figures : atTheEnds) {
            // Where there are subtotals, the first or the last is one too.
            if (!subtotals || figures.stream().anyMatch(Receipt.Total::addsUp)) {
                totals.addAll(figures);
            }
        }
        return totals;
    }

    private List<Receipt.Entry> listed(TableSection section) {
        List<Receipt.Entry> listed = new ArrayList<>();
        section.titles.forEach(title -> listed.add(entry(title, Role.TITLE)));
        if (section.header != null) {
            section.header.rows().forEach(row -> listed.add(entry(row, Role.HEADER)));
        }
        section.listed.values().forEach(line -> listed.add(entry(line.cells(), line.role())));
        return listed.subList(0, Math.min(MOST_LISTED, listed.size()));
    }

    private Receipt.Entry entry(RawRecord line, Role role) {
        return new Receipt.Entry(line.line(), role, line.shown(delimiter));
    }

    private Map<Role, Long> counts(TableSection section) {
        Map<Role, Long> counts = section.lines();
        for (TableSection other : sections) {
            if (other != section) {
                counts.merge(Role.OTHER_TABLE, sum(other.lines()), Long::sum);
            }
        }
        counts.put(Role.BLANK, lines - sum(counts));
        return counts;
    }

    private static long sum(Map<Role, Long> lines) {
        long sum = 0;
        for (long count : lines.values()) {
            sum += count;
        }
        return sum;
    }
}
