package dev.pintail.format.layout;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Receipt.Role;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.ReadSettings.Totals;
import dev.pintail.format.csv.CsvChunk;
import dev.pintail.format.csv.NonDataRowFilter;
import dev.pintail.format.csv.RowLengthCheck;
import dev.pintail.format.layout.ColumnSums.Depth;
import dev.pintail.format.layout.TotalLabels.Total;
import dev.pintail.format.layout.TotalRowDetector.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table of a file. It takes the lines in order, and records which are data and what the others are. */
public final class TableSection {
    /** The most unusual rows that are held back as possible footers. A longer run is data. */
    private static final int MOST_HELD = 200;

    private static final int MOST_LISTED = 200;
    /** Two totals below this size are too often equal by chance to prove anything. */
    private static final int SMALLEST_TELLING = 1000;

    final List<RawRecord> titles;
    public final @Nullable Header header;
    public final TableStart start;
    public final ColumnStatistics statistics;
    final ColumnSums sums;
    public final RowLengthCheck lengths;

    /** The first few lines of each role other than data and blank, for the receipt. */
    final SortedMap<Long, Aside> listed = new TreeMap<>();

    /** Reported only if this is the table that is read. */
    final List<Diagnostic> problems = new ArrayList<>();

    /** The first row after a blank line that could be a second header, and (next) the number of such rows. */
    @Nullable
    RawRecord belowGap;

    long gaps;

    @Nullable
    RawRecord first;

    long lastLine;
    /** Whether every line so far is a row of the header's size, or empty. */
    boolean uniform = true;
    /** Whether the verdicts depend on rows that the search has not reached. */
    boolean needsAllRows;

    private final FileContent content;
    private final ReadSettings settings;
    private final int width;
    private final Depth depth;
    private final BitSet aside;
    private final AmountColumns columns;
    private final TotalRowDetector totalRows;
    private final Map<Role, Count> roles = new EnumMap<>(Role.class);
    private final List<Held> held = new ArrayList<>();
    /** The rows that have been kept as data though they call themselves totals, by their lines. */
    private final SortedMap<Long, RawRecord> claimedTotals = new TreeMap<>();

    /** The line of the first total that has these amounts. */
    private final Map<List<Double>, Long> totals = new HashMap<>();

    private boolean totalIsAValue;
    private long dataLines;
    private boolean setOff;

    record Aside(RawRecord cells, Role role) {}

    private record Held(RawRecord row, boolean setOff) {}

    /** A count of rows and of their lines, with the line of the first. */
    public static final class Count {
        public long rows;
        long lines;
        long first;

        public void add(RawRecord row) {
            lines += row.lines();
            first = rows++ == 0 ? row.line() : Math.min(first, row.line());
        }
    }

    /** @param aside takes the lines on which a record starts that is no row */
    TableSection(
            FileContent content,
            ReadSettings settings,
            TableStart start,
            ColumnStatistics statistics,
            Depth depth,
            BitSet aside) {
        this.content = content;
        this.settings = settings;
        this.start = start;
        this.titles = start.titles;
        this.header = start.header;
        this.width = start.width;
        this.statistics = statistics;
        this.aside = aside;
        this.columns = start.columns;
        this.sums = new ColumnSums(columns, depth, this::isLabelled);
        this.depth = depth;
        this.totalRows = new TotalRowDetector(statistics, sums, columns, width);
        this.lengths = new RowLengthCheck(content, settings, start);
        this.lastLine = start.headerEnd();
    }

    Count count(Role role) {
        return roles.computeIfAbsent(role, unused -> new Count());
    }

    /** The lines that are not blank, by their role. */
    Map<Role, Long> lines() {
        Map<Role, Long> lines = new EnumMap<>(Role.class);
        lines.put(Role.TITLE, titles.stream().mapToLong(RawRecord::lines).sum());
        lines.put(Role.HEADER, header == null ? 0 : header.names().lines());
        lines.put(Role.DATA, dataLines);
        roles.forEach((role, count) -> lines.merge(role, count.lines, Long::sum));
        return lines;
    }

    public int width() {
        return width;
    }

    /** Whether a blank line separates the next record from the rows above. */
    boolean isAtGap() {
        return setOff || followsTotal();
    }

    private boolean followsTotal() {
        return !held.isEmpty() && totalRows.label(held.get(held.size() - 1).row).compareTo(Total.PLAIN) >= 0;
    }

    /** Whether the first row is likely to be a total, which only the sums of all rows can confirm. */
    boolean startsWithLikelyTotal() {
        return first != null
                && width > 1
                && settings.totals() != Totals.DATA
                && !columns.hasOwnKey(first)
                && (totalRows.label(first) == Total.PLAIN
                        || (totalRows.lacksItsName(first) && sums.isLargestByFar(first)));
    }

    /** Whether the row is at the top or bottom of the data, unlike a subtotal. */
    boolean isAtAnEnd(RawRecord row) {
        return row.line() > lastLine || first == null || row.line() <= first.line();
    }

    public boolean repeatsHeader(RawRecord row) {
        return header != null && header.isRepeatedBy(row);
    }

    void blank(RawRecord line) {
        setOff = statistics.rows() > 0 || !held.isEmpty();
        uniform &= line.size() == 1 && line.text(0).isEmpty() && width > 1;
        aside.set(Math.toIntExact(line.line()));
    }

    void add(RawRecord row) {
        boolean keepsAll = settings.totals() == Totals.DATA;
        if (setOff && row.isNames() && !repeatsHeader(row) && gaps++ == 0) {
            belowGap = row;
        }
        if (row.isComment(width) && width > 1 && !keepsAll) {
            setAside(row, Role.FOOTER);
            setOff = true;
            return;
        } else if (repeatsHeader(row) && !keepsAll) {
            setAside(row, Role.HEADER);
        } else if (keepsAll || (!totalRows.isSuspect(row, setOff) && !(followsTotal() && row.filled() < width))) {
            release(held.size());
            data(row);
        } else {
            held.add(new Held(row, setOff));
            release(held.size() - MOST_HELD);
        }
        setOff = false;
    }

    /** Whether rows that {@link NonDataRowFilter} passes can be added without their texts. */
    boolean takesPlainRows() {
        for (Held waiting : held) {
            if (waiting.setOff || waiting.row.size() != width || waiting.row.filled() < 2) {
                return false;
            }
        }
        boolean sampled = first != null && statistics.hasSample();
        return sampled && !isAtGap() && !sums.needsTexts() && lengths.isSettled();
    }

    boolean isSurelyData(RawRecord row) {
        return row.filled() > 1 && !row.isBlank() && !totalRows.isSuspect(row, false);
    }

    void addPlain(CsvChunk chunk, int from, int to) {
        release(held.size());
        statistics.addPlain(to - from);
        sums.add(chunk, from, to);
        totalRows.follow(chunk.cells(to - 1));
        uniform &= lengths.addPlain(chunk, from, to);
        lastLine = chunk.lastLine(to - 1);
        dataLines += lastLine - chunk.line(from) + 1;
    }

    /** Stops holding the first rows back: data follows them, so they are data or subtotals. */
    private void release(int count) {
        for (int i = 0; i < count; i++) {
            RawRecord row = held.remove(0).row;
            Verdict verdict = totalRows.between(row);
            if (verdict == Verdict.DATA && totalRows.claimsToBeTotal(row)) {
                if (settings.totals() == Totals.ASIDE) {
                    verdict = Verdict.DOUBT;
                } else if (claimedTotals.size() < ColumnSums.SEARCHED_ROWS || sums.needsTexts()) {
                    claimedTotals.put(row.line(), row);
                }
            } else if (verdict == Verdict.DATA) {
                totalIsAValue |= totalRows.label(row) == Total.PLAIN && statistics.hasNumbers();
            }
            settle(row, verdict);
        }
    }

    /** Ends detection after only the start of the file, where no row is a trailing one yet. */
    void pause() {
        release(held.size());
    }

    /** Ends the table. Trailing rows are judged from the top down, and any that data follows is data. */
    void end() {
        while (!held.isEmpty()) {
            List<Verdict> verdicts = trailing();
            if (verdicts.size() == held.size()) {
                verdicts.forEach(verdict -> settle(held.remove(0).row, verdict));
            } else if (verdicts.contains(Verdict.TOTAL)
                    && statistics.rows() > 0
                    && held.get(verdicts.size()).row.filled() < width) {
                // Below a total, what is no whole row may be a remark on it.
                verdicts.forEach(verdict -> settle(held.remove(0).row, verdict));
                settle(held.remove(0).row, Verdict.DOUBT);
            } else {
                release(verdicts.size() + 1);
            }
        }
        if (first != null && width > 1 && settings.totals() != Totals.DATA) {
            retractSums(first);
        }
    }

    /** The verdicts on the held rows, up to the first that is data. */
    private List<Verdict> trailing() {
        boolean remarks =
                held.get(0).setOff && held.stream().anyMatch(row -> totalRows.last(row.row, true) != Verdict.DATA);
        List<Verdict> verdicts = new ArrayList<>();
        for (Held row : held) {
            Verdict verdict = totalRows.last(row.row, row.setOff || !verdicts.isEmpty());
            if (verdict == Verdict.DATA
                    && (remarks || verdicts.contains(Verdict.TOTAL) || verdicts.contains(Verdict.FOOTER))
                    && totalRows.isSlight(row.row)
                    && row.row.hasTextLabel()
                    && !columns.hasOwnKey(row.row)) {
                verdict = Verdict.FOOTER;
            } else if (verdict == Verdict.DATA && !verdicts.isEmpty() && totalRows.lacksItsDate(row.row)) {
                // Such as the tax and the gross amount below a net total.
                verdict = Verdict.DOUBT;
            }
            // "Total" is a value like any other in a column where it has been one before.
            boolean usual = totalIsAValue
                    && totalRows.label(row.row) == Total.PLAIN
                    && sums.fit(row.row).matches() == 0;
            if (usual || verdict == Verdict.DATA) {
                break;
            }
            verdicts.add(verdict);
        }
        // Reports list several totals, of which only one is the sum of the rows.
        for (int i = 0; i < verdicts.size() && verdicts.contains(Verdict.TOTAL); i++) {
            if (verdicts.get(i) == Verdict.DOUBT && totalRows.claimsToBeTotal(held.get(i).row)) {
                verdicts.set(i, Verdict.TOTAL);
            }
        }
        return verdicts;
    }

    /** Reclassifies rows that were counted as data but hold the sums of others. */
    private void retractSums(RawRecord top) {
        Verdict onTop = totalIsAValue ? Verdict.DATA : totalRows.first(top);
        if (onTop != Verdict.DATA) {
            retract(top, columns.of(top), onTop);
        }
        Stream.of(top, totalRows.latest())
                .filter(row -> row != null && !aside.get(Math.toIntExact(row.line())) && !columns.hasOwnKey(row))
                .filter(sums::isSumOfOthersElsewhere)
                .findFirst()
                .ifPresent(row -> retract(row, columns.of(row), totalRows.ofSums(row)));
        List<ColumnSums.Found> found = new ArrayList<>(sums.search());
        found.sort(Comparator.comparing(each -> each.row().line()));
        for (ColumnSums.Found each : found) {
            Verdict verdict = totalRows.ofSums(each.row());
            // More rows like it may stand where the search has not reached. That changes no question.
            if (!each.ofAllOthers()
                    && !sums.hasSearchedAll()
                    && (verdict == Verdict.TOTAL || settings.totals() == Totals.ASIDE)) {
                requireAllRows(each.row());
            }
            retract(each.row(), each.amounts(), verdict);
        }
        for (RawRecord row : List.copyOf(claimedTotals.values())) {
            needsAllRows |= !sums.hasSearchedAll();
            retract(row, columns.of(row), Verdict.DOUBT);
        }
    }

    private void requireAllRows(RawRecord subtotal) {
        needsAllRows = true;
        if (depth == Depth.ALL_ROWS && problems.isEmpty()) {
            problems.add(content.failure("has a subtotal on line " + subtotal.line()
                            + ", and too many rows to find all the others. The limit is "
                            + Wording.count(ColumnSums.MOST_AMOUNTS_KEPT, "amount") + ".")
                    .withHint("Export it without subtotals, or set 'totals' to data and remove them with a filter.")
                    .inOption("totals")
                    .withFix(new Fix("Keep every row", "totals", "data")));
        }
    }

    private boolean isLabelled(RawRecord row) {
        return totalRows.isLabelled(row);
    }

    private void retract(RawRecord row, double[] amounts, Verdict verdict) {
        claimedTotals.remove(row.line());
        statistics.remove(row);
        sums.remove(row, amounts);
        dataLines -= row.lines();
        settle(row, verdict);
    }

    private void settle(RawRecord row, Verdict verdict) {
        if (verdict == Verdict.DATA) {
            data(row);
            return;
        } else if (verdict == Verdict.DOUBT && settings.totals() == Totals.AUTO && problems.isEmpty()) {
            problems.add(content.failure("has a row on line " + row.line() + " that may be data, or a total: "
                            + Wording.quote(row.shown(", ")) + ".")
                    .withHint("Set 'totals' to aside to leave such rows out, or to data to keep every row.")
                    .inOption("totals")
                    .withFix(new Fix("Leave totals out", "totals", "aside"))
                    .withFix(new Fix("Keep every row", "totals", "data")));
        }
        if (verdict != Verdict.FOOTER) {
            refuseSecondBreakdown(row);
            sums.mark();
        }
        setAside(row, verdict == Verdict.FOOTER ? Role.FOOTER : Role.TOTAL);
    }

    /** Refuses a report that lists the same amounts twice, say by device and then by region. */
    private void refuseSecondBreakdown(RawRecord total) {
        List<Double> amounts = Arrays.stream(columns.of(total)).boxed().toList();
        long large = amounts.stream()
                .filter(amount -> Math.abs(amount) >= SMALLEST_TELLING)
                .count();
        if (settings.table().isPresent() || settings.totals() != Totals.AUTO || large < 2) {
            return;
        }
        long other = totals.computeIfAbsent(amounts, unused -> total.line());
        long upper = Math.min(other, total.line());
        long lower = Math.max(other, total.line());
        // Not the same total at the top and again at the bottom.
        boolean belowRows = first != null && upper > first.line() + 1;
        if (belowRows && Math.min(lower - 1, lastLine) > upper + 1 && problems.isEmpty()) {
            problems.add(content.failure(
                            "has the same total on lines " + upper + " and " + lower
                                    + ". The rows between them may be further data, or the same amounts broken down in another way.")
                    .withHint("Set 'table' to 0 to read all the rows. To read one part, set 'range' or 'skip'.")
                    .inOption("table")
                    .withFix(new Fix("Read all the rows", "table", 0L)));
        }
    }

    void data(RawRecord row) {
        if (problems.isEmpty()) {
            lengths.problem(row, statistics).ifPresent(problems::add);
        }
        if (lengths.isTooLong(row)) {
            setAside(row, Role.REJECTED);
            return;
        }
        lengths.add(row);
        uniform &= row.size() == width;
        first = first == null ? row : first;
        statistics.add(row);
        sums.add(row);
        totalRows.follow(row);
        dataLines += row.lines();
        lastLine = Math.max(lastLine, row.lastLine());
    }

    private void setAside(RawRecord row, Role role) {
        aside.set(Math.toIntExact(row.line()));
        count(role).add(row);
        if (count(role).rows <= MOST_LISTED) {
            listed.put(row.line(), new Aside(row, role));
        }
        uniform = false;
    }
}
