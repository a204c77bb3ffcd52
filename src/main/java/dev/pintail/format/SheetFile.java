package dev.pintail.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sheet of a workbook, and the table on it. */
public record SheetFile(Content content, boolean strict, Reading reading, String sheet, TableLayout table) {
    private static final int ROWS_JUDGED = 200;

    /** Also the hidden ones. */
    public static List<String> sheets(Content content) {
        try (SheetCursor workbook = new SheetCursor(content, SheetCursor.inspect(content))) {
            return workbook.sheets(true);
        }
    }

    public static SheetFile survey(Content content, Reading reading) {
        boolean strict = SheetCursor.inspect(content);
        try (SheetCursor workbook = new SheetCursor(content, strict)) {
            List<Diagnostic> warnings = new ArrayList<>();
            String sheet = reading.sheet()
                    .map(name -> named(content, workbook.sheets(true), name))
                    .orElseGet(() -> likeliest(content, workbook, warnings));
            TableLayout table =
                    Survey.ofSheet(content, reading, workbook.at(sheet, range(reading)), "sheet " + Words.quote(sheet));
            warnings.addAll(workbook.warnings());
            return new SheetFile(
                    content, strict, reading, sheet, table.with(table.receipt().warning(warnings)));
        }
    }

    private static CellRange range(Reading reading) {
        CellRange range = reading.range().map(CellRange::parse).orElse(CellRange.ALL);
        return new CellRange(range.left(), range.top() + reading.skip().orElse(0L), range.right(), range.bottom());
    }

    private static String named(Content content, List<String> sheets, String name) {
        if (sheets.contains(name)) {
            return name;
        }
        throw content.failure("has no sheet " + Words.quote(name) + ".")
                .withHint(Nearest.hint(name, sheets))
                .inOption("sheet")
                .error();
    }

    /** The first visible sheet that holds a table, and not just a cover's few lines. */
    private static String likeliest(Content content, SheetCursor workbook, List<Diagnostic> warnings) {
        List<String> filled = new ArrayList<>();
        List<String> tables = new ArrayList<>();
        for (String sheet : workbook.sheets(false)) {
            SheetCursor rows = workbook.at(sheet, CellRange.ALL);
            List<Integer> cells = Stream.generate(rows::next)
                    .takeWhile(Objects::nonNull)
                    .map(Cells::filled)
                    .filter(count -> count > 0)
                    .limit(ROWS_JUDGED)
                    .toList();
            if (!cells.isEmpty()) {
                filled.add(sheet);
            }
            if (cells.stream().filter(count -> count > 1).count() > 1 || cells.size() == ROWS_JUDGED) {
                tables.add(sheet);
            }
        }
        String chosen = Stream.concat(tables.stream(), filled.stream())
                .findFirst()
                .orElseThrow(() -> content.failure("is empty: no visible sheet has a cell.")
                        .error());
        if (filled.size() > 1) {
            Diagnostic warning = content.warning(
                            "has the sheets " + Words.list(filled) + ", of which " + Words.quote(chosen) + " was read.")
                    .withHint("Set 'sheet' to choose.");
            for (String sheet : filled) {
                warning = warning.withFix(new Fix("Read " + sheet, "sheet", sheet));
            }
            warnings.add(warning);
        }
        return chosen;
    }

    /** The class of a column's values: a common one if they have one, else Object; Void if it has none. */
    public Class<?> classOf(int column) {
        Set<Class<?>> classes = table.classes().get(column);
        return classes.size() <= 1
                ? classes.stream().findFirst().orElse(Void.class)
                : classes.equals(Set.of(Long.class, Double.class))
                        ? Double.class
                        : classes.equals(Set.of(LocalDate.class, LocalDateTime.class))
                                ? LocalDateTime.class
                                : Object.class;
    }

    /** Each value has its column's class; in a column of mixed types, it is JSON text. */
    public void rows(TableLayout.Receiver receiver) {
        List<Class<?>> classes = IntStream.range(0, table.names().size())
                .<Class<?>>mapToObj(this::classOf)
                .toList();
        try (SheetCursor workbook = new SheetCursor(content, strict)) {
            table.rows(workbook.at(sheet, range(reading)), (line, cells) -> {
                for (int i = 0; i < cells.length; i++) {
                    Object value = cells[i];
                    if (value != null && classes.get(i) == Object.class) {
                        cells[i] = value instanceof Number || value instanceof Boolean
                                ? SheetCells.text(value)
                                : '"'
                                        + new String(
                                                JsonStringEncoder.getInstance().quoteAsString(SheetCells.text(value)))
                                        + '"';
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
}
