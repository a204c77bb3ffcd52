package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads a sheet's rows, and works out the row and column numbers that a workbook may omit. */
final class XmlRows {

    /** @param cells by column */
    record Row(int number, XmlElement element, NavigableMap<Integer, XmlElement> cells) {}

    interface Receiver {
        /** Returns whether to read on. */
        boolean accept(Row row) throws IOException;
    }

    private XmlRows() {}

    /** Returns the sheet without its rows. */
    static XmlElement read(WorkbookPackage parts, String sheet, Receiver receiver) {
        int[] number = {0};
        return parts.readStored(sheet, row -> {
            number[0] = row.number("r", number[0] + 1);
            NavigableMap<Integer, XmlElement> cells = new TreeMap<>();
            int column = -1;
            for (XmlElement cell : row.all("c")) {
                column = cell.get("r").isEmpty() ? column + 1 : CellRange.column(cell.get("r"));
                cells.put(column, cell);
            }
            return receiver.accept(new Row(number[0], row, cells));
        });
    }

    static boolean isFilled(XmlElement cell) {
        return cell.has("v") || cell.has("is") || cell.has("f");
    }

    static boolean isNumber(XmlElement cell) {
        return cell.get("t").isEmpty() || cell.get("t").equals("n");
    }

    /** Leaves the cell its formula and its style. */
    static void clearValue(XmlElement cell) {
        cell.unset("t", "vm").removeIf(child -> child.is("v") || child.is("is"));
    }
}
