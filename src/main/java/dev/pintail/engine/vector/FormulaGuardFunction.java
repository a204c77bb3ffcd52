package dev.pintail.engine.vector;

import dev.pintail.engine.FunctionRegistry;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.util.List;

/** The fast path of {@link Op#MAY_BE_FORMULA}. */
public final class FormulaGuardFunction {
    /** The characters with which a formula may start: a bit for each of the 64 from the tab on. */
    private static final long SIGNS =
            "\t\n\r+-=@".chars().mapToLong(sign -> 1L << (sign - '\t')).sum();

    private FormulaGuardFunction() {}

    public static void define(FunctionRegistry functions) {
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

    /** The index of the next row that holds a formula, or the number of rows if there is none. */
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
        int first = Memory.getByte(address) - '\t';
        return ((SIGNS >>> first) & (((first >>> 6) - 1L) >>> 63)) != 0;
    }

    /** Rules out the common cases, such as negative numbers, and asks {@link FormulaGuard} about the rest. */
    static boolean isFormula(long bytes, int length) {
        boolean marked = false;
        for (int at = 0; at < length; at++) {
            byte each = Memory.getByte(bytes + at);
            marked |= each == '=' || each == '(' || each == '|' || each == '!';
        }
        return marked && FormulaGuard.isFormula(Vector.decode(bytes, length));
    }
}
