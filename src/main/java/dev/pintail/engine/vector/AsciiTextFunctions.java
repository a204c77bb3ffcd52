package dev.pintail.engine.vector;

import dev.pintail.engine.FunctionRegistry;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.util.List;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBWritableVector;

/** The fast paths for trimming and changing case, for ASCII text. */
public final class AsciiTextFunctions {
    /** Padding after a text, since copies move whole 8-byte words and may overrun its end. */
    private static final int SPARE = 16;

    private static final long LETTERS = 26;

    /** Python's white space, a bit for each character. */
    private static final long SPACES = (0x1fL << '\t') | (0x1fL << 0x1c);

    private final boolean strips;

    // Added to ASCII, these set the high bit of the first letter to change and all above, and of all above the last.
    private final long fromFirst;
    private final long afterLast;

    private AsciiTextFunctions(Op op) {
        char first = op == Op.ASCII_LOWER ? 'A' : 'a';
        this.strips = op == Op.ASCII_STRIP;
        this.fromFirst = strips ? 0 : Memory.ONES * (0x80 - first);
        this.afterLast = strips ? 0 : Memory.ONES * (0x80 - first - LETTERS);
    }

    public static void define(FunctionRegistry functions) {
        for (Op op : List.of(Op.ASCII_LOWER, Op.ASCII_UPPER, Op.ASCII_STRIP)) {
            functions.define(
                    DuckDbFunctions.name(op),
                    function -> function.scalar(
                            false, List.of(Type.TEXT), null, Type.TEXT, new AsciiTextFunctions(op)::apply));
        }
    }

    private void apply(DuckDBDataChunkReader chunk, DuckDBWritableVector result) {
        Vector texts = Vector.of(chunk.vector(0));
        int rows = (int) chunk.rowCount();
        texts.emptyTheNulls(rows);
        // One long text has the vector own the memory that all the results then lie in.
        result.setStringUtf8Batch(0, new byte[][] {new byte[Math.toIntExact(bytesOf(texts, rows) + SPARE)]});
        Vector results = Vector.of(result);
        long memory = Vector.bytes(results.text(0));
        change(texts, results, Memory.borrowOften(memory, Vector.length(results.text(0))), rows);
    }

    private static long bytesOf(Vector texts, int rows) {
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            bytes += Vector.length(texts.text(row));
        }
        return bytes;
    }

    private void change(Vector texts, Vector results, long memory, int rows) {
        long next = memory;
        for (int row = 0; row < rows; row++) {
            long text = texts.text(row);
            long from = next;
            long to = next + Vector.length(text);
            boolean ascii = (copy(text, next) & Memory.HIGH_BITS) == 0;
            next = to;
            if (strips) {
                while (from < to && isSpace(Memory.getByte(from))) {
                    from++;
                }
                while (from < to && isSpace(Memory.getByte(to - 1))) {
                    to--;
                }
                ascii |= from == to || (Memory.getByte(from) | Memory.getByte(to - 1)) >= 0;
            }
            Vector.refer(results.text(row), from, (int) (to - from));
            if (!ascii || texts.isNull(row)) {
                results.setNull(row);
            }
        }
    }

    private static boolean isSpace(byte character) {
        return character >= 0 && character <= ' ' && ((SPACES >>> character) & 1) != 0;
    }

    /** Copies the text, and returns the bitwise OR of its words, which shows whether all of it is ASCII. */
    private long copy(long text, long to) {
        long from = Vector.bytes(text);
        // The last word overlaps the one before it, so that nothing past the text or its entry is read.
        long last = (long) Math.max(Vector.length(text), Vector.LONGEST_INLINED) - Long.BYTES;
        long all = copyWord(from + last, to + last);
        for (long at = 0; at < last; at += Long.BYTES) {
            all |= copyWord(from + at, to + at);
        }
        return all;
    }

    private long copyWord(long from, long to) {
        long word = Memory.getLong(from);
        long letters = (word + fromFirst) & ~(word + afterLast) & Memory.HIGH_BITS;
        Memory.putLong(to, word ^ (letters >>> 2));
        return word;
    }
}
