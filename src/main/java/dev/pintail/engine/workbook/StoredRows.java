package dev.pintail.engine.workbook;

import dev.pintail.format.CellRange;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Gives a sheet's rows and cells their places, which a workbook may leave to their order. */
final class StoredRows implements Xml.RowReceiver {
    private final Receiver receiver;
    private int number;

    /** @param cells by column */
    record Row(int number, Xml element, NavigableMap<Integer, Xml> cells) {}

    interface Receiver {
        /** Returns whether to read on. */
        boolean accept(Row row) throws IOException;
    }

    private StoredRows(Receiver receiver) {
        this.receiver = receiver;
    }

    /** Returns the sheet without its rows. */
    static Xml read(WorkbookPackage parts, String sheet, Receiver receiver) {
        return parts.readStored(sheet, new StoredRows(receiver));
    }

    @Override
    public boolean accept(Xml row) throws IOException {
        number = row.number("r", number + 1);
        NavigableMap<Integer, Xml> cells = new TreeMap<>();
        int column = -1;
        for (Xml cell : row.all("c")) {
            column = cell.get("r").isEmpty() ? column + 1 : CellRange.column(cell.get("r"));
            cells.put(column, cell);
        }
        return receiver.accept(new Row(number, row, cells));
    }

    static boolean isFilled(Xml cell) {
        return cell.first("v").isPresent()
                || cell.first("is").isPresent()
                || cell.first("f").isPresent();
    }

    static boolean isNumber(Xml cell) {
        return cell.get("t").isEmpty() || cell.get("t").equals("n");
    }

    /** Leaves the cell its formula and its style. */
    static void clearValue(Xml cell) {
        cell.unset("t", "vm").removeIf(child -> child.is("v") || child.is("is"));
    }
}
