package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Receipt.Role;
import dev.pintail.diagnostic.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One table of a file, as its lines are met: which are data, and what the others are. */
final class Section {
    /** A longer run of odd rows is data. */
    private static final int MOST_HELD = 200;

    private static final int MOST_LISTED = 200;

    final List<Cells> titles;
    final @Nullable Cells header;
    final Tally tally = new Tally();

    /** The lines below the header at which something starts that is neither data nor blank. */
    final BitSet aside = new BitSet();

    /** The first of them of each role. */
    final SortedMap<Long, Aside> listed = new TreeMap<>();

    private final Map<Role, Count> roles = new EnumMap<>(Role.class);

    /** Said only if this is the table that is read. */
    final List<Diagnostic> problems = new ArrayList<>();

    final Count shortRows = new Count();
    final Count keptTotals = new Count();

    /** The rows that could be names, below a blank line. */
    final Count belowGaps = new Count();

    @Nullable
    Cells first;

    long dataLines;
    long lastLine;

    /** Whether every line so far is a row of the header's size, or empty. */
    boolean uniform = true;

    /** The same up to the last row of data. */
    boolean uniformRows = true;

    private final Content content;
    private final Reading reading;
    private final int width;
    private final boolean sheet;
    private final Trailer trailer;
    private final List<Held> held = new ArrayList<>();

    private @Nullable Cells latest;
    private boolean setOff;
    private boolean paused;

    record Aside(Cells cells, Role role) {}

    private record Held(Cells row, boolean setOff) {}

    /** How many rows are so, and the line of the first. */
    static final class Count {
        long rows;
        long lines;
        long first;

        void add(Cells row) {
            lines += row.lines();
            first = rows++ == 0 ? row.line() : Math.min(first, row.line());
        }
    }

    Section(Content content, Reading reading, List<Cells> titles, @Nullable Cells header, int width) {
        this.content = content;
        this.reading = reading;
        this.titles = titles;
        this.header = header;
        this.width = width;
        this.sheet = content.format() == FileFormat.WORKBOOK;
        this.trailer = new Trailer(tally, width);
        this.lastLine = header == null ? 0 : header.lastLine();
    }

    Count count(Role role) {
        return roles.computeIfAbsent(role, unused -> new Count());
    }

    /** The lines that are not blank, by their role. */
    Map<Role, Long> lines() {
        Map<Role, Long> lines = new EnumMap<>(Role.class);
        lines.put(Role.TITLE, titles.stream().mapToLong(Cells::lines).sum());
        lines.put(Role.HEADER, header == null ? 0 : header.lines());
        lines.put(Role.DATA, dataLines);
        roles.forEach((role, count) -> lines.merge(role, count.lines, Long::sum));
        return lines;
    }

    int width() {
        return width;
    }

    /** Whether what comes next is set off from the rows above. */
    boolean isAtGap() {
        return setOff || followsTotal();
    }

    private boolean followsTotal() {
        return !held.isEmpty() && trailer.label(held.get(held.size() - 1).row).compareTo(Labels.Total.PLAIN) >= 0;
    }

    /** Whether the first row may yet turn out to be a total. */
    boolean isUnsettled() {
        return paused
                && first != null
                && width > 1
                && reading.totals() != Reading.Totals.DATA
                && (trailer.lacksItsName(first) || trailer.label(first) == Labels.Total.PLAIN);
    }

    /** False of a subtotal, which has data above and below it. */
    boolean isAtAnEnd(Cells row) {
        return row.line() > lastLine || first == null || row.line() <= first.line();
    }

    boolean repeatsHeader(Cells row) {
        return header != null
                && width > 1
                && row.text(0).replace("\ufeff", "").equals(header.text(0))
                && row.texts().subList(1, row.size()).equals(header.texts().subList(1, header.size()))
                && header.isNames();
    }

    void blank(Cells line) {
        setOff = tally.rows() > 0 || !held.isEmpty();
        uniform &= line.size() == 1 && line.text(0).isEmpty() && width > 1;
    }

    void add(Cells row) {
        boolean keepsAll = reading.totals() == Reading.Totals.DATA;
        if (setOff && row.isNames() && !repeatsHeader(row)) {
            belowGaps.add(row);
        }
        if (row.isComment(width) && width > 1 && !keepsAll) {
            setAside(row, Role.FOOTER);
            setOff = true;
            return;
        } else if (repeatsHeader(row) && !keepsAll) {
            setAside(row, Role.HEADER);
        } else if (keepsAll || (!trailer.isSuspect(row, setOff) && !(followsTotal() && row.filled() < width))) {
            release(held.size());
            data(row);
            latest = row;
        } else {
            held.add(new Held(row, setOff));
            release(held.size() - MOST_HELD);
        }
        setOff = false;
    }

    /** The first of the held rows have data below them, and so are data, or subtotals. */
    private void release(int count) {
        for (int i = 0; i < count; i++) {
            Cells row = held.remove(0).row;
            boolean labelled = trailer.label(row) == Labels.Total.PLAIN && tally.hasNumbers();
            Trailer.Verdict verdict =
                    labelled && reading.totals() == Reading.Totals.ASIDE ? Trailer.Verdict.DOUBT : trailer.between(row);
            if (verdict == Trailer.Verdict.DATA && labelled) {
                keptTotals.add(row);
            }
            settle(row, verdict);
            if (verdict != Trailer.Verdict.DATA) {
                tally.mark();
            }
        }
    }

    /** Ends the look at a file's start, where nothing trails yet. */
    void pause() {
        paused = true;
        release(held.size());
    }

    /** Ends the table. What trails it is judged from the top down, and is data if data follows it. */
    void end() {
        while (!held.isEmpty()) {
            List<Trailer.Verdict> verdicts = trailing();
            if (verdicts.size() == held.size()) {
                verdicts.forEach(verdict -> settle(held.remove(0).row, verdict));
            } else if (verdicts.contains(Trailer.Verdict.TOTAL)
                    && tally.rows() > 0
                    && held.get(verdicts.size()).row.filled() < width) {
                // Below a total, what is no whole row may be a remark on it.
                verdicts.forEach(verdict -> settle(held.remove(0).row, verdict));
                settle(held.remove(0).row, Trailer.Verdict.DOUBT);
            } else {
                release(verdicts.size() + 1);
            }
            latest = null;
        }
        Cells top = first;
        if (top != null && width > 1 && reading.totals() != Reading.Totals.DATA) {
            Trailer.Verdict verdict = keptTotals.rows > 0 ? Trailer.Verdict.DATA : trailer.first(top);
            if (verdict != Trailer.Verdict.DATA) {
                retract(top, verdict);
            } else if (latest != null && trailer.repeatsTheSums(latest)) {
                retract(latest, Trailer.Verdict.DOUBT);
            }
        }
    }

    /** The verdicts on the held rows, up to the first that is data. */
    private List<Trailer.Verdict> trailing() {
        boolean remarks = held.get(0).setOff
                && held.stream().anyMatch(row -> trailer.last(row.row, true) != Trailer.Verdict.DATA);
        List<Trailer.Verdict> verdicts = new ArrayList<>();
        for (Held row : held) {
            Trailer.Verdict verdict = trailer.last(row.row, row.setOff || !verdicts.isEmpty());
            if (verdict == Trailer.Verdict.DATA
                    && (remarks || verdicts.contains(Trailer.Verdict.TOTAL))
                    && trailer.isSlight(row.row)
                    && Look.of(row.row.label()) == Look.TEXT) {
                verdict = Trailer.Verdict.FOOTER;
            }
            // "Total" is a value like any other in a column where it has been one before.
            boolean usual = keptTotals.rows > 0
                    && trailer.label(row.row) == Labels.Total.PLAIN
                    && tally.match(row.row).matches() == 0;
            if (usual || verdict == Trailer.Verdict.DATA) {
                break;
            }
            verdicts.add(verdict);
        }
        return verdicts;
    }

    /** Takes back a row that has been counted as data. */
    private void retract(Cells row, Trailer.Verdict verdict) {
        uniformRows = false;
        tally.remove(row);
        dataLines -= row.lines();
        settle(row, verdict);
    }

    private void settle(Cells row, Trailer.Verdict verdict) {
        if (verdict == Trailer.Verdict.DATA) {
            data(row);
            return;
        } else if (verdict == Trailer.Verdict.DOUBT && reading.totals() == Reading.Totals.AUTO) {
            problems.add(content.failure("has a row on line " + row.line() + " that may be a total: "
                            + Words.quote(row.shown(", ")) + ".")
                    .withHint("Set 'totals' to aside to leave such rows out, or to data to keep every row.")
                    .withFix(new Fix("Leave totals out", "totals", "aside"))
                    .withFix(new Fix("Keep every row", "totals", "data")));
        }
        setAside(row, verdict == Trailer.Verdict.FOOTER ? Role.FOOTER : Role.TOTAL);
    }

    void data(Cells row) {
        if (!sheet && row.size() > width && row.reach() > width) {
            if (reading.strict() && problems.isEmpty()) {
                problems.add(content.failure("has " + Words.count(row.size(), "cell") + " on line " + row.line()
                                + ", where the " + (header == null ? "first rows have " : "header has ") + width
                                + ".")
                        .withHint(
                                "Look there for a stray delimiter. Set 'skip' if the header is further down, or 'errors' to leave such rows out.")
                        .withFix(new Fix("Leave such rows out", "errors", "raise")));
            } else if (!reading.strict()) {
                setAside(row, Role.REJECTED);
            }
            return;
        } else if (!sheet && row.size() < (header == null ? width : header.reach())) {
            shortRows.add(row);
        }
        uniform &= row.size() == width;
        uniformRows = uniform;
        first = first == null ? row : first;
        tally.add(row);
        dataLines += row.lines();
        lastLine = Math.max(lastLine, row.lastLine());
    }

    private void setAside(Cells row, Role role) {
        aside.set(Math.toIntExact(row.line()));
        count(role).add(row);
        if (count(role).rows <= MOST_LISTED) {
            listed.put(row.line(), new Aside(row, role));
        }
        uniform = false;
    }
}
