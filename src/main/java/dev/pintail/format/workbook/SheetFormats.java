package dev.pintail.format.workbook;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;

/** Finds the number formats that the columns of a sheet have. */
public final class SheetFormats {
    private static final int ROWS = 1_000;

    private SheetFormats() {}

    /** The code of a format that a workbook names only by its id. Those that follow the reader's locale are given as ISO dates. */
    static String builtIn(int id) {
        return switch (id) {
            case 1 -> "0";
            case 2 -> "0.00";
            case 3 -> "#,##0";
            case 4 -> "#,##0.00";
            case 9 -> "0%";
            case 10 -> "0.00%";
            case 11 -> "0.00E+00";
            case 14 -> "yyyy-mm-dd";
            case 15 -> "d-mmm-yy";
            case 16 -> "d-mmm";
            case 17 -> "mmm-yy";
            case 22 -> "yyyy-mm-dd hh:mm";
            case 37 -> "#,##0_);(#,##0)";
            case 38 -> "#,##0_);[Red](#,##0)";
            case 39 -> "#,##0.00_);(#,##0.00)";
            case 40 -> "#,##0.00_);[Red](#,##0.00)";
            default -> "";
        };
    }

    /** By column, the code that all its numbers in these rows share. Amounts in several currencies have none. */
    static Map<Integer, String> shared(WorkbookFile workbook, WorkbookFile.Sheet sheet, LongPredicate isData) {
        Map<Integer, String> shared = new HashMap<>();
        Map<Integer, String> ofRow = new HashMap<>();
        try (SheetRows rows = new SheetRows(workbook, sheet, false)) {
            rows.reportFormats(ofRow::put);
            int seen = 0;
            for (SheetRows.Row row; (row = rows.next()) != null; ofRow.clear()) {
                if (isData.test(row.number())) {
                    if (++seen % ROWS == 0 && !namesCurrency(shared)) {
                        break;
                    }
                    ofRow.forEach(
                            (column, code) -> shared.merge(column, code, (old, now) -> old.equals(now) ? old : ""));
                }
            }
        }
        shared.values().removeIf(String::isEmpty);
        return shared;
    }

    /** A currency that the first rows share may not be that of the others. */
    private static boolean namesCurrency(Map<Integer, String> codes) {
        return codes.values().stream()
                .flatMap(code -> CellFormat.parse(code).stream())
                .anyMatch(CellFormat::hasUnit);
    }
}
