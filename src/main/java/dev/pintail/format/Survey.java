package dev.pintail.format;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Receipt.Role;
import dev.pintail.diagnostic.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through the records of a file or a sheet, and gives each its role. */
final class Survey {
    private static final int LOOKAHEAD = 30;
    private static final int HEADING_SAMPLE = Heading.MOST_TITLES + 2 * LOOKAHEAD;
    private static final int MOST_LISTED = 500;
    private static final int MOST_TABLES = 1000;

    private final Content content;
    private final Reading reading;
    private final Cells.Cursor cursor;
    private final String delimiter;
    private final List<Cells> ahead = new ArrayList<>();
    private final List<Section> sections = new ArrayList<>();
    private long lines;
    private boolean ended;

    /** @param delimiter stands between cells where a line is shown */
    Survey(Content content, Reading reading, Cells.Cursor cursor, String delimiter) {
        this.content = content;
        this.reading = reading;
        this.cursor = cursor;
        this.delimiter = delimiter;
    }

    private List<Cells> peek(int count) {
        while (ahead.size() < count && !ended) {
            Cells next = cursor.next();
            ended = next == null;
            if (next != null) {
                ahead.add(next);
                lines = next.lastLine();
            }
        }
        return ahead.size() <= count ? ahead : ahead.subList(0, count);
    }

    private List<Cells> take(int count) {
        List<Cells> taken = List.copyOf(ahead.subList(0, count));
        ahead.subList(0, count).clear();
        return taken;
    }

    /**
     * Looks at about so many records.
     *
     * @param skipped the lines above the cursor, each as one cell
     */
    TableLayout run(List<Cells> skipped, long records, String form) {
        List<Cells> titles = new ArrayList<>(skipped);
        while (!peek(1).isEmpty() && ahead.get(0).isBlank()) {
            take(1);
        }
        if (ahead.isEmpty()) {
            throw content.failure(
                            reading.skip().orElse(0L) > 0
                                    ? "has nothing below the lines that are skipped."
                                    : "is empty: it has not even a header.")
                    .error();
        }
        List<Cells> start = peek(HEADING_SAMPLE);
        boolean oneColumn = start.stream().allMatch(record -> record.size() <= 1);
        int widest = start.stream().mapToInt(Cells::size).max().orElse(1);
        titles.addAll(take(reading.isHeaderUnplaced() ? Heading.find(start) : 0));
        if (oneColumn && reading.isHeaderUnplaced()) {
            OneColumn.refuseDoubtfulTitle(
                    content,
                    peek(LOOKAHEAD).stream().filter(record -> !record.isBlank()).toList());
        }
        Section section = open(titles, reading.header() ? take(1).get(0) : null, widest);
        List<Cells> gap = new ArrayList<>();
        for (long seen = 0; seen < records && !peek(1).isEmpty(); seen++) {
            Cells next = ahead.get(0);
            int header = next.isBlank() || oneColumn ? -1 : nextHeader(section, next);
            if (header >= 0) {
                section.end();
                List<Cells> above = take(header);
                section = open(above, take(1).get(0), 0);
            } else if (oneColumn && content.format() != FileFormat.WORKBOOK) {
                // Between the values of one column, a blank line is how a spreadsheet writes an empty cell.
                gap.add(ahead.remove(0));
                if (!next.text(0).isEmpty() || next.size() > 1 || next.values().get(0) != null) {
                    gap.forEach(section::data);
                    gap.clear();
                }
            } else if (next.isBlank()) {
                section.blank(ahead.remove(0));
            } else {
                section.add(ahead.remove(0));
            }
        }
        boolean whole = peek(1).isEmpty();
        if (whole) {
            gap.forEach(section::blank);
            section.end();
        } else {
            section.pause();
        }
        return layout(chosen(whole), whole, oneColumn, form);
    }

    private Section open(List<Cells> titles, @Nullable Cells header, int widest) {
        if (sections.size() == MOST_TABLES) {
            throw content.failure("seems to hold more than " + Words.count(MOST_TABLES, "table") + ".")
                    .withHint("Set 'table' to 0 to read it as one.")
                    .error();
        }
        sections.add(new Section(
                content,
                reading,
                titles.stream().filter(title -> !title.isBlank()).toList(),
                header,
                header == null ? widest : header.size()));
        return sections.get(sections.size() - 1);
    }

    /** How many records ahead another table's header stands, or -1. */
    private int nextHeader(Section section, Cells next) {
        if (reading.table().equals(Optional.of(0L))
                || section.header == null
                || !(section.isAtGap() || next.filled() == 1 || next.size() != section.width())) {
            return -1;
        }
        List<Cells> coming = peek(LOOKAHEAD);
        int index = 0;
        while (index < coming.size()
                && (coming.get(index).filled() <= 1
                        || coming.get(index).isBlank()
                        || coming.get(index).isComment(0))) {
            index++;
        }
        if (index == coming.size()
                || !coming.get(index).isNames()
                || coming.get(index).label().endsWith(":")) {
            return -1;
        }
        Cells names = coming.get(index);
        List<Cells> between = coming.subList(0, index);
        boolean setOff = section.isAtGap() || between.stream().anyMatch(line -> line.isBlank() || line.isComment(0));
        Optional<Cells> row = coming.stream().skip(index + 1L).findFirst().filter(line -> !line.isBlank());
        List<Integer> numeric = IntStream.range(0, section.tally.width())
                .filter(column -> section.tally.look(column) == Look.NUMBER || section.tally.look(column) == Look.DATE)
                .boxed()
                .toList();
        boolean aboveValues =
                row.filter(line -> line.filled() > 1 && !line.isNames()).isPresent();
        boolean resized = (names.size() != section.width() || names.reach() > section.header.reach())
                && row.filter(line -> line.size() == names.size() || line.reach() == names.reach())
                        .isPresent();
        List<String> misplaced = numeric.stream()
                .map(names::text)
                .filter(text -> Look.of(text) == Look.TEXT)
                .toList();
        // One word in lower case, below a single row, is as likely a bad value as a name.
        boolean outOfPlace = !misplaced.isEmpty()
                && (section.tally.rows() > 1
                        || misplaced.size() > 1
                        || index > 0
                        || reading.table().isPresent()
                        || !Character.isLowerCase(misplaced.get(0).charAt(0))
                        || section.header.texts().contains(misplaced.get(0)));
        boolean found = setOff
                ? section.repeatsHeader(names)
                        || (resized && !Labels.isRemark(names.label()))
                        || (aboveValues && (outOfPlace || (numeric.isEmpty() && index > 0)))
                        || (numeric.isEmpty()
                                && row.filter(line -> line.filled() > 1).isPresent()
                                && (between.stream().anyMatch(line -> !line.isBlank())
                                        || Naming.heads(
                                                names,
                                                section.header,
                                                coming.stream()
                                                        .skip(index + 1L)
                                                        .takeWhile(line -> !line.isBlank())
                                                        .toList())))
                : index > 0 && aboveValues && (resized || outOfPlace);
        if (!found) {
            return -1;
        }
        // What stands right below the rows, before a blank line, still belongs to them.
        return section.isAtGap() || next.isComment(0) || between.stream().noneMatch(Cells::isBlank) ? index : -1;
    }

    private Section chosen(boolean whole) {
        long wanted = Math.max(1, reading.table().orElse(1L));
        if ((sections.size() > 1 && reading.table().isEmpty()) || wanted > sections.size()) {
            Diagnostic problem = content.failure("holds " + Words.count(sections.size(), "table")
                            + (whole ? "" : " or more") + ", with headers on "
                            + sections.stream()
                                    .limit(LOOKAHEAD)
                                    .map(section -> "line " + (section.header == null ? 1 : section.header.line()))
                                    .collect(Collectors.joining(", "))
                            + ".")
                    .withHint("Set 'table' to the number of the one to read, or to 0 to read all lines as one table.")
                    .inOption("table");
            for (int i = 0; i < Math.min(sections.size(), LOOKAHEAD); i++) {
                Cells header = sections.get(i).header;
                problem = problem.withFix(new Fix(
                        "Table " + (i + 1) + (header == null ? "" : ": " + header.shown(", ")), "table", i + 1L));
            }
            throw problem.error();
        }
        Section section = sections.get((int) wanted - 1);
        if (!section.problems.isEmpty()) {
            throw section.problems.get(0).error();
        }
        return section;
    }

    private TableLayout layout(Section section, boolean whole, boolean oneColumn, String form) {
        List<String> header = section.header == null ? List.of() : section.header.texts();
        int width = content.format() == FileFormat.WORKBOOK
                ? Math.max(section.width(), section.tally.width())
                : section.width();
        IntPredicate unused =
                column -> (column >= header.size() || header.get(column).isBlank())
                        && !section.tally.isUsed(column)
                        && !section.isUnsettled();
        int from = 0;
        int to = width;
        while (to > 1 && !header.isEmpty() && unused.test(to - 1)) {
            to--;
        }
        while (from < to - 1 && section.tally.rows() > 0 && !header.isEmpty() && unused.test(from)) {
            from++;
        }
        List<String> names = TableLayout.names(header, width);
        List<Receipt.Total> totals = section.listed.values().stream()
                .filter(aside -> aside.role() == Role.TOTAL && section.isAtAnEnd(aside.cells()))
                .flatMap(aside -> section.tally.compare(aside.cells(), names).stream())
                .toList();
        List<Section.Aside> listed = Stream.of(
                        section.titles.stream().map(title -> new Section.Aside(title, Role.TITLE)),
                        Stream.ofNullable(section.header).map(cells -> new Section.Aside(cells, Role.HEADER)),
                        section.listed.values().stream())
                .flatMap(Function.identity())
                .toList();
        Map<Role, Long> counts = section.lines();
        sections.stream()
                .filter(other -> other != section)
                .forEach(other -> counts.merge(
                        Role.OTHER_TABLE,
                        other.lines().values().stream()
                                .mapToLong(Long::longValue)
                                .sum(),
                        Long::sum));
        counts.put(
                Role.BLANK,
                lines - counts.values().stream().mapToLong(Long::longValue).sum());
        Receipt receipt = new Receipt(
                content.shown(),
                form,
                counts,
                section.tally.rows(),
                listed.stream()
                        .limit(MOST_LISTED)
                        .map(aside -> new Receipt.Entry(
                                aside.cells().line(),
                                aside.role(),
                                aside.cells().shown(delimiter)))
                        .toList(),
                totals,
                new Cautions(content, section).about(totals, reading));
        return new TableLayout(
                header,
                names,
                from,
                to,
                IntStream.range(0, width).mapToObj(section.tally::classes).toList(),
                IntStream.range(0, width)
                        .filter(column -> section.tally.look(column) == Look.TEXT)
                        .findFirst()
                        .orElse(-1),
                section.titles.stream()
                        .map(title -> title.joined(delimiter))
                        .filter(title -> !Dialect.isSepLine(title) && !title.equals("sep="))
                        .toList(),
                section.header == null ? reading.skip().orElse(0L) : section.header.line() - 1,
                section.header == null
                        ? section.titles.stream()
                                .mapToLong(Cells::lastLine)
                                .max()
                                .orElse(0)
                        : section.header.lastLine(),
                whole ? section.lastLine : Long.MAX_VALUE,
                section.aside,
                oneColumn && content.format() != FileFormat.WORKBOOK,
                section.uniform
                        && sections.size() == 1
                        && !section.isUnsettled()
                        && section.titles.stream().allMatch(title -> title.lines() == 1),
                section.uniformRows && !oneColumn,
                receipt);
    }
}
