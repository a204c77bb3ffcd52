package dev.pintail.engine.output.workbook;

import dev.pintail.format.CellRange;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Gives a sheet's rows and cells their places, which a workbook may leave to their order. */
final class XmlRows implements XmlElement.RowReceiver {
    private final Receiver receiver;
    private int number;

    /** @param cells by column */
    record Row(int number, XmlElement element, NavigableMap<Integer, XmlElement> cells) {}

    interface Receiver {
        /** Returns whether to read on. */
        boolean accept(Row row) throws IOException;
    }

    private XmlRows(Receiver receiver) {
        this.receiver = receiver;
    }

    /** Returns the sheet without its rows. */
    static XmlElement read(WorkbookPackage parts, String sheet, Receiver receiver) {
        return parts.readStored(sheet, new XmlRows(receiver));
    }

    @Override
    public boolean accept(XmlElement row) throws IOException {
        number = row.number("r", number + 1);
        NavigableMap<Integer, XmlElement> cells = new TreeMap<>();
        int column = -1;
        for (XmlElement cell : row.all("c")) {
            column = cell.get("r").isEmpty() ? column + 1 : CellRange.column(cell.get("r"));
            cells.put(column, cell);
        }
        return receiver.accept(new Row(number, row, cells));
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
