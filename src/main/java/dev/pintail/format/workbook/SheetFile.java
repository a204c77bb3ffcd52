package dev.pintail.format.workbook;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.pintail.connector.file.FileContent;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.format.CellRange;
import dev.pintail.format.FileFormat;
import dev.pintail.format.RawRecord;
import dev.pintail.format.ReadSettings;
import dev.pintail.format.csv.CsvScan;
import dev.pintail.format.layout.ColumnSums.Depth;
import dev.pintail.format.layout.LayoutDetector;
import dev.pintail.format.layout.TableLayout;
import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.format.workbook.Workbook.DefinedTable;
import dev.pintail.format.workbook.Workbook.Sheet;
import java.lang.ref.SoftReference;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A sheet of a workbook, and the table on it. */
public final class SheetFile {
    private static final int FEWEST_KEPT_BYTES = 1 << 18;

    /** Parsed rows take up to about half of this many times the bytes of their file. */
    private static final int PARSED_GROWTH = 40;

    private final Area area;
    private final TableLayout table;
    private final List<Class<?>> classes;
    private final boolean defined;

    /** Where the table is looked for, and what must be known of the sheet before its rows are read. */
    private record Area(
            Supplier<Workbook> opener,
            Sheet sheet,
            CellRange range,
            List<CellRange> merges,
            boolean zeroIsNoResult,
            SoftReference<@Nullable ParsedRows> parsed) {
        SheetCursor open(Workbook workbook, boolean rightwards) {
            ParsedRows kept = parsed.get();
            return new SheetCursor(
                    kept == null ? workbook.rows(sheet, zeroIsNoResult) : kept.pass(),
                    range,
                    new MergedCells(merges, rightwards, workbook.isAllText()));
        }

        void rows(Workbook workbook, TableLayout table, TableLayout.Receiver receiver) {
            try (SheetCursor rows = open(workbook, true)) {
                table.rows(rows, receiver);
            }
        }
    }

    private SheetFile(Area area, TableLayout table, List<Class<?>> classes, boolean defined) {
        this.defined = defined;
        this.area = area;
        this.table = table;
        this.classes = classes;
    }

    /** Text for which widths are given is fixed-width text, whatever its name says. */
    public static FileContent withFormat(FileContent content, ReadSettings settings) {
        return content.format().isDelimited() && !settings.widths().isEmpty()
                ? content.as(FileFormat.FIXED_WIDTH)
                : content;
    }

    /** @param filled those that are visible and have a cell */
    public record Names(List<String> all, List<String> filled) {}

    public static Names names(FileContent content, ReadSettings settings) {
        try (Workbook workbook = Workbook.opener(content, settings).get()) {
            return new Names(workbook.sheets().stream().map(Sheet::name).toList(), SheetSelector.filled(workbook));
        }
    }

    /** The names of the tables that a sheet defines, or else the whole workbook. */
    public static List<String> tables(FileContent content, Optional<String> sheet) {
        try (Workbook workbook = Workbook.opener(content, ReadSettings.DEFAULT).get()) {
            return DefinedTables.all(workbook, sheet).stream()
                    .map(DefinedTable::name)
                    .toList();
        }
    }

    /**
     * The first rows of the sheet that would be read, from A1 on and as they stand, with no cells for an empty row. Only
     * the start of the sheet is parsed, and nothing is asked.
     */
    public static List<List<String>> firstRows(FileContent content, ReadSettings settings, int count) {
        List<List<String>> first = new ArrayList<>();
        try (Workbook workbook =
                        Workbook.opener(withFormat(content, settings), settings).get();
                SheetCursor rows = SheetCursor.asStored(
                        workbook, sheet(workbook, settings, named(workbook, settings), note -> {}))) {
            for (RawRecord row; first.size() < count && (row = rows.next()) != null; ) {
                while (first.size() < Math.min(count, row.lastLine())) {
                    first.add(row.texts());
                }
            }
        }
        return first;
    }

    private static Optional<DefinedTable> named(Workbook workbook, ReadSettings settings) {
        return settings.tableName().map(name -> DefinedTables.named(workbook, settings, name));
    }

    private static Sheet sheet(
            Workbook workbook, ReadSettings settings, Optional<DefinedTable> named, Consumer<Diagnostic> notes) {
        return named.map(DefinedTable::sheet)
                .or(() -> settings.sheet().map(name -> SheetSelector.named(workbook, name)))
                .orElseGet(() -> SheetSelector.likeliest(workbook, notes));
    }

    public static SheetFile detect(FileContent content, ReadSettings given) {
        return detect(Workbook.opener(withFormat(content, given), given), given, Depth.FIRST_ROWS, Long.MAX_VALUE);
    }

    /** As if the sheet ended at this line. Empty if that leaves a question open. */
    public static Optional<SheetFile> detectStart(FileContent content, ReadSettings given, long lastLine) {
        try {
            return Optional.of(detect(Workbook.opener(content, given), given, Depth.FIRST_ROWS, lastLine));
        } catch (DiagnosticException reportedForTheWholeSheet) {
            return Optional.empty();
        }
    }

    private static SheetFile detect(Supplier<Workbook> opener, ReadSettings given, Depth depth, long lastLine) {
        ParsedRows parsed = null;
        try (Workbook workbook = opener.get()) {
            FileContent content = workbook.content();
            List<Diagnostic> notes = new ArrayList<>();
            Optional<DefinedTable> named = named(workbook, given);
            Sheet sheet = sheet(workbook, given, named, note -> {
                if (note.severity() == Severity.FAILED) {
                    throw note.error();
                }
                notes.add(note);
            });
            Optional<DefinedTable> defined = named.or(() -> DefinedTables.only(workbook, sheet, given));
            ReadSettings settings = defined.map(table -> DefinedTables.readSettings(table, given))
                    .orElse(given);
            CellRange range = range(settings, lastLine);
            boolean zeroIsNoResult = workbook.hasOnlyZeroResults(sheet);
            parsed = lastLine == Long.MAX_VALUE && isWorthKeeping(workbook)
                    ? new ParsedRows(opener, sheet, zeroIsNoResult)
                    : null;
            Area area =
                    new Area(opener, sheet, range, workbook.merges(sheet), zeroIsNoResult, new SoftReference<>(parsed));
            String form = workbook.describe(sheet)
                    + defined.map(table -> ", table " + Wording.quote(table.name()))
                            .orElse("");
            try (SheetCursor rows = area.open(workbook, false)) {
                TableLayout table = LayoutDetector.ofSheet(content, settings, rows, form, depth)
                        .orElse(null);
                if (table == null) {
                    return detect(opener, given, Depth.ALL_ROWS, lastLine);
                }
                RawRecord below = rows.below();
                DefinedTable implied = named.isEmpty() ? defined.orElse(null) : null;
                if (below != null && range.bottom() < lastLine && implied != null && implied.totalRows() == 0) {
                    DefinedTables.refuseRowsBelow(content, implied, table, below);
                }
                List<Set<Class<?>>> classes = table.classes().stream()
                        .<Set<Class<?>>>map(HashSet::new)
                        .toList();
                boolean widens = area.merges.stream()
                        .anyMatch(merge -> merge.right() > merge.left()
                                && merge.bottom() > table.headerEnd()
                                && merge.top() <= table.lastLine());
                if (widens || !rows.checks.isEmpty()) {
                    BitSet dataRows = dataRows(workbook, area, table, classes);
                    notes.addAll(rows.checks.about(content, dataRows, settings.strict()));
                }
                List<Class<?>> common =
                        classes.stream().<Class<?>>map(SheetFile::common).toList();
                return new SheetFile(area, table.with(table.receipt().warning(notes)), common, defined.isPresent());
            }
        } finally {
            if (parsed != null) {
                parsed.stop();
            }
        }
    }

    /** Whether parsing the sheet takes long, and its rows fit in memory with much to spare. */
    private static boolean isWorthKeeping(Workbook workbook) {
        long bytes = workbook.content().size();
        return (workbook instanceof XlsxWorkbook || workbook instanceof XlsbWorkbook)
                && CsvScan.Settings.current().asUsual(bytes) > FEWEST_KEPT_BYTES
                && bytes < MemoryBudget.unspillable() / PARSED_GROWTH;
    }

    private static CellRange range(ReadSettings settings, long lastLine) {
        CellRange range = settings.range().map(CellRange::parse).orElse(CellRange.ALL);
        return new CellRange(
                range.left(),
                range.top() + settings.skip().orElse(0L),
                range.right(),
                Math.min(range.bottom(), lastLine));
    }

    /** Also adds the classes of the values that merged cells bring into a column, which detection has not seen. */
    private static BitSet dataRows(Workbook workbook, Area area, TableLayout table, List<Set<Class<?>>> classes) {
        BitSet rows = new BitSet();
        area.rows(workbook, table, (line, cells) -> {
            rows.set(Math.toIntExact(line));
            for (int i = 0; i < cells.length; i++) {
                Object value = cells[i];
                if (value != null) {
                    classes.get(i).add(value.getClass());
                }
            }
            return true;
        });
        return rows;
    }

    private static Class<?> common(Set<Class<?>> classes) {
        if (classes.size() <= 1) {
            return classes.isEmpty() ? Void.class : classes.iterator().next();
        } else if (classes.equals(Set.of(Long.class, Double.class))) {
            return Double.class;
        }
        return classes.equals(Set.of(LocalDate.class, LocalDateTime.class)) ? LocalDateTime.class : Object.class;
    }

    /** Whether the workbook defines the table, which then knows its own place. */
    public boolean isDefined() {
        return defined;
    }

    /** Empty for fixed-width text. */
    public String sheet() {
        return area.sheet.name();
    }

    /** The number formats that each column has, by the column's index. */
    public Map<Integer, Set<String>> numberFormats() {
        Map<Integer, Set<String>> formats = new HashMap<>();
        try (Workbook workbook = area.opener.get()) {
            LongPredicate isData = line -> line > table.headerEnd()
                    && line <= Math.min(table.lastLine(), area.range.bottom())
                    && !table.aside().get((int) line);
            SheetFormats.used(workbook, area.sheet, isData)
                    .forEach((column, codes) -> formats.put(column - area.range.left(), codes));
        }
        return formats;
    }

    public TableLayout table() {
        return table;
    }

    /** The class of a column's values: a common one if they have one, else Object; Void if it has none. */
    public Class<?> classOf(int column) {
        return classes.get(column);
    }

    /** Each value has its column's class; in a column of mixed types, it is JSON text. */
    public void rows(TableLayout.Receiver receiver) {
        try (Workbook workbook = area.opener.get()) {
            area.rows(workbook, table, (line, cells) -> {
                for (int i = 0; i < cells.length; i++) {
                    Object value = cells[i];
                    if (value != null && classes.get(i) == Object.class) {
                        cells[i] = json(value);
                    } else if (value != null && !classes.get(i).isInstance(value)) {
                        cells[i] = value instanceof LocalDate day
                                ? day.atStartOfDay()
                                : (Object) ((Number) value).doubleValue();
                    }
                }
                return receiver.accept(line, cells);
            });
        }
    }

    private static String json(Object value) {
        String text = CellValues.text(value);
        boolean bare = value instanceof Number || value instanceof Boolean;
        return bare ? text : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
