package dev.pintail.format.layout;

import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.SingleColumnCheck;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the header among the first records, below whatever titles, remarks and account details stand above it. */
public final class HeaderDetector {
    /** The most lines that may stand above a header that is to be found. */
    public static final int MOST_TITLES = 100;

    /** A run of this many name-and-value lines counts as a table, not as account details. */
    private static final int LONGEST_DETAILS = 15;

    private static final int ROWS_COMPARED = 30;

    private final List<RawRecord> records;

    private HeaderDetector(List<RawRecord> records) {
        this.records = records;
    }

    /** The index of the header, or the number of records if all are blank. */
    public static int find(List<RawRecord> records) {
        HeaderDetector detector = new HeaderDetector(records);
        int first = detector.nextFilled(0);
        int header = first;
        for (int next = first; next < records.size() && next <= MOST_TITLES; next = detector.afterTitle(next)) {
            header = next;
        }
        return header;
    }

    /** The commonest number of cells, among records of several. */
    public static int usualSize(List<RawRecord> records) {
        Map<Integer, Integer> counts = new TreeMap<>();
        records.stream()
                .filter(record -> record.size() > 1)
                .forEach(record -> counts.merge(record.size(), 1, Integer::sum));
        int usual = 1;
        for (Map.Entry<Integer, Integer> size : counts.entrySet()) {
            usual = size.getValue() >= counts.getOrDefault(usual, 0) ? size.getKey() : usual;
        }
        return usual;
    }

    /** Whether records cut at some delimiter make a table, and not one column in which that character occurs. */
    public static boolean isTable(List<RawRecord> records, ReadSettings settings) {
        HeaderDetector detector = new HeaderDetector(records);
        int first = detector.nextFilled(0);
        int index = settings.isHeaderUnplaced() ? find(records) : first;
        if (index >= records.size() || records.get(index).size() < 2) {
            return false;
        }
        RawRecord header = records.get(index);
        List<RawRecord> rows = detector.below(index);
        if (index == first || records.get(first).size() > 1) {
            return true;
        }
        long split = rows.stream().filter(row -> row.size() > 1).count();
        if (split == ROWS_COMPARED && header.text(1).isEmpty() && hasValues(rows, rows.get(0))) {
            return true;
        }
        boolean names = header.isNames() || (header.hasTextLabel() && header.size() > 2);
        return names
                && (rows.isEmpty()
                        ? header.size() > 3
                                || (records.get(index - 1).isBlank() && (header.size() > 2 || index == first + 2))
                        : split * 2 > rows.size() || detector.contrasts(index));
    }

    /** Asks the user when "Name" above "Smith, John" may be either a title or the header of a single column. */
    public static void refuseDoubtfulTitle(FileContent content, List<RawRecord> records) {
        int index = find(records);
        if (index != 1 || records.size() < 2 || records.get(1).size() != 2) {
            return;
        }
        RawRecord top = records.get(0);
        boolean loneText = top.size() == 1 && !top.isBlank() && !top.text(0).startsWith("#");
        if (loneText && top.line() == 1 && !new HeaderDetector(records).contrasts(index)) {
            throw content.failure("starts with " + Wording.quote(top.shown(""))
                            + ", which may be a title or the name of its only column.")
                    .withHint("Set 'skip' to 1 for a title, or to 0 for one column.")
                    .withFix(new Fix("It is a title", "skip", 1L))
                    .withFix(new Fix("It names the only column", "skip", 0L))
                    .error();
        }
    }

    private int nextFilled(int from) {
        int index = from;
        while (index < records.size() && records.get(index).isBlank()) {
            index++;
        }
        return index;
    }

    private List<RawRecord> below(int index) {
        return records.stream()
                .skip(index + 1L)
                .filter(record -> !record.isBlank())
                .limit(ROWS_COMPARED)
                .toList();
    }

    /** Whether the record is names, of which one stands above numbers or dates. */
    private boolean contrasts(int index) {
        RawRecord names = records.get(index);
        return names.isNames()
                && hasValues(
                        below(index).stream().filter(row -> row.filled() > 1).toList(), names);
    }

    private static boolean hasValues(List<RawRecord> rows, RawRecord names) {
        return IntStream.range(0, names.reach()).anyMatch(column -> {
            List<CellShape> shapes = rows.stream()
                    .map(row -> row.shape(column))
                    .filter(shape -> shape != CellShape.EMPTY)
                    .toList();
            return 2 * shapes.stream().filter(shape -> shape != CellShape.TEXT).count() > shapes.size();
        });
    }

    /** The index to try next if this record is a title, or an index past the end if it is the header. */
    private int afterTitle(int index) {
        RawRecord record = records.get(index);
        List<RawRecord> rows = below(index);
        int next = nextFilled(index + 1);
        if (rows.isEmpty()) {
            return records.size();
        }

        boolean imported = isPlaceholders(record)
                && rows.get(0).filled() == 1
                && rows.stream().anyMatch(RawRecord::isNames);
        boolean sentence = record.isProse() && isAboveHeader(next, record);
        if (isComment(index, next, rows) || sentence || isRepeatedTitle(index) || imported) {
            return next;
        } else if (record.filled() == 1) {
            return isTitle(index, rows) ? next : records.size();
        }
        int end = index;
        while (end < records.size() && !records.get(end).isBlank()) {
            end++;
        }
        // A header within this block of lines, or the first thing of several cells after it.
        for (int later = index + 1; later < Math.min(records.size(), index + MOST_TITLES); later++) {
            RawRecord candidate = records.get(later);
            if ((candidate.filled() > record.filled() || record.label().endsWith(":"))
                    && candidate.isNames()
                    && !candidate.isBlank()) {
                List<RawRecord> above = records.subList(index, later).stream()
                        .filter(line -> !line.isBlank())
                        .toList();
                if (areDetails(above, later, later > end)) {
                    return later;
                }
            }
        }
        return records.size();
    }

    private boolean isComment(int index, int next, List<RawRecord> rows) {
        RawRecord record = records.get(index);
        if (!record.text(0).startsWith("#")) {
            return false;
        }
        int width = usualSize(rows);
        return record.isComment(width)
                || (record.size() != width && rows.get(0).isNames())
                || (record.text(0).startsWith("# ")
                        && (next > index + 1 || rows.get(0).text(0).startsWith("# ") || contrasts(next)));
    }

    /** Whether each line down to a blank one repeats one text in all cells, as some programs store a merged title. */
    private boolean isRepeatedTitle(int index) {
        int end = index;
        while (end < records.size() && repeatsOneText(records.get(end))) {
            end++;
        }
        return end > index && end < records.size() && records.get(end).isBlank();
    }

    private static boolean repeatsOneText(RawRecord record) {
        Stream<String> filled = record.texts().stream().filter(text -> !text.isBlank());
        return record.filled() > 2 && record.hasTextLabel() && filled.distinct().count() == 1;
    }

    /** Whether the record holds the placeholder names that Excel gives to imported text. */
    private static boolean isPlaceholders(RawRecord record) {
        return record.filled() > 1
                && IntStream.range(0, record.reach())
                        .allMatch(i -> record.text(i).equals("Column" + (i + 1)));
    }

    /** Whether sentences and lone cells, from this index on, lead to a header that is cut differently. */
    private boolean isAboveHeader(int from, RawRecord sentence) {
        int index = from;
        while (index < records.size()
                && (records.get(index).isProse() || records.get(index).filled() <= 1)) {
            index++;
        }
        return index < records.size()
                && records.get(index).isNames()
                && (contrasts(index) || records.get(index).size() != sentence.size());
    }

    /** A lone cell is a title if a header follows. Otherwise it names one column, beside others that have no name. */
    private boolean isTitle(int index, List<RawRecord> rows) {
        RawRecord record = records.get(index);
        Optional<RawRecord> wider = rows.stream()
                .filter(row -> row.filled() > 1)
                .min(Comparator.comparing(row -> row.isProse() && !row.isNames()));
        if (wider.isEmpty()) {
            if (SingleColumnCheck.startsWithTitle(
                    Stream.concat(Stream.of(record), rows.stream()).toList())) {
                return true;
            }
            // One column: a title is set off by a blank line, and a name stands above the values.
            return records.get(index + 1).isBlank()
                    && rows.size() > 1
                    && rows.get(0).hasTextLabel()
                    && rows.stream().skip(1).allMatch(row -> !row.hasTextLabel())
                    && record.size() == 1;
        }
        RawRecord next = wider.get();
        boolean belowTitle = index > 0 && records.get(index - 1).size() == 1;
        boolean pair = record.size() == 2 && next.size() == 2 && record.lead() == 0;
        if (pair && belowTitle && !next.isNames() && rows.get(0).equals(next)) {
            // Unlike the titles above it, it has a cell for each column.
            return false;
        }
        boolean setOff = records.get(index + 1).isBlank();
        boolean indexed = record.size() == 2 && record.lead() == 1 && !setOff;
        boolean headerFollows = next.isNames()
                || next.label().endsWith(":")
                || (next.filled() > 2 && next.hasTextLabel())
                || rows.stream().limit(LONGEST_DETAILS).anyMatch(row -> row.isNames() && row.filled() > next.filled());
        return record.size() < next.size() || (!indexed && (setOff || headerFollows));
    }

    /** Whether lines are details such as "Account:;1234" above the header at the index, and no table of their own. */
    private boolean areDetails(List<RawRecord> lines, int index, boolean setOff) {
        RawRecord header = records.get(index);
        int widest = lines.stream().mapToInt(RawRecord::filled).max().orElse(0);
        boolean labelled = lines.stream()
                .allMatch(line -> line.filled() == 1 || line.label().endsWith(":"));
        if (header.label().endsWith(":")) {
            return false;
        } else if (labelled) {
            return header.filled() > widest || setOff || contrasts(index);
        } else if (header.filled() <= widest || lines.size() > LONGEST_DETAILS) {
            return false;
        }
        RawRecord first = lines.get(0);
        List<RawRecord> body =
                lines.stream().skip(1).filter(line -> line.filled() > 1).toList();
        boolean table = first.isNames()
                && !first.label().endsWith(":")
                && !body.isEmpty()
                && (IntStream.range(0, first.reach())
                                .anyMatch(
                                        column -> body.stream().allMatch(row -> row.shape(column) == CellShape.NUMBER))
                        || (first.filled() > 2 && body.stream().allMatch(row -> row.reach() == first.reach())));
        return !table && (setOff || contrasts(index));
    }
}
