package dev.pintail.engine;

import dev.pintail.format.Memory;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import dev.pintail.sql.DuckDbFunctions;
import java.util.List;

/** The shortcut of {@link Op#MAY_BE_FORMULA}. */
final class Formulas {
    /** A bit for each of the 64 characters from the plus on. */
    private static final long SIGNS = 1L | (1L << ('-' - '+')) | (1L << ('=' - '+')) | (1L << ('@' - '+'));

    private Formulas() {}

    static void define(Functions functions) {
        functions.define(
                DuckDbFunctions.name(Op.MAY_BE_FORMULA),
                function -> function.scalar(false, List.of(), Type.TEXT, Type.BOOLEAN, (rows, result) -> {
                    Vector flags = Vector.of(result);
                    int count = (int) rows.rowCount();
                    for (Vector texts : Vector.all(rows, 0)) {
                        for (int row = next(texts, 0, count); row < count; row = next(texts, row + 1, count)) {
                            flags.set(row, Byte.BYTES, 1);
                        }
                    }
                }));
    }

    /** The first row from one on that holds a formula, or else the number of rows. */
    static int next(Vector texts, int from, int rows) {
        for (int row = from; row < rows; row++) {
            // Every entry has the text's first bytes. With NULL they mean nothing.
            long text = texts.text(row);
            if (isSign(text + Integer.BYTES)
                    && !texts.isNull(row)
                    && isFormula(Vector.bytes(text), Vector.length(text))) {
                return row;
            }
        }
        return rows;
    }

    /** Whether a formula may start with the byte. */
    static boolean isSign(long address) {
        int first = Memory.getByte(address) - '+';
        return ((SIGNS >>> first) & (((first >>> 6) - 1L) >>> 63)) != 0;
    }

    /** @param bytes of which the first is a sign */
    static boolean isFormula(long bytes, int length) {
        boolean found = length > 0 && Memory.getByte(bytes) == '=';
        for (int at = 1; at < length; at++) {
            byte each = Memory.getByte(bytes + at);
            found |= each == '(' || each == '|' || each == '!';
        }
        return found;
    }
}
