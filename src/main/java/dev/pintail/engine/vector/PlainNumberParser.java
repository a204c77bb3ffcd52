package dev.pintail.engine.vector;

import dev.pintail.engine.FunctionRegistry;
import dev.pintail.format.csv.DigitParser;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainNumber;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.util.List;
import java.util.stream.LongStream;
import org.duckdb.DuckDBScalarFunction;

/** The fast path of {@link PlainNumber}. It takes a fifth of the time of a pattern and a cast. */
public final class PlainNumberParser {
    private static final long[] POWERS = LongStream.iterate(1, power -> 10 * power)
            .limit(Type.INTEGER_DIGITS + 1)
            .toArray();

    /** A number of up to this many digits, divided by a power of ten, gives the correctly rounded float. */
    private static final int FLOAT_DIGITS = 15;

    private static final int GROUP = 3;

    private final PlainNumber form;
    private final boolean floating;
    private final int scale;
    private final Vector numbers;

    private final long marks;

    private PlainNumberParser(PlainNumber form, Type type, Vector numbers) {
        this.form = form;
        this.floating = type.is(Type.Kind.FLOAT);
        this.scale = type.scale();
        this.numbers = numbers;
        this.marks = Memory.ONES * form.mark();
    }

    public static void define(FunctionRegistry functions) {
        functions.define(DuckDbFunctions.name(Op.PLAIN_NUMBER), function -> {
            DuckDBScalarFunction body = kernel(function.type()).asFunction();
            function.scalar(false, List.of(Type.INTEGER, Type.TEXT), null, function.type(), body);
        });
    }

    static VectorFunction kernel(Type type) {
        return (form, texts, numbers, rows) ->
                new PlainNumberParser(PlainNumber.of(form), type, numbers).read(texts[0], rows);
    }

    private void read(Vector texts, int rows) {
        texts.emptyTheNulls(rows);
        for (int row = 0; row < rows; row++) {
            long text = texts.text(row);
            if (!(Vector.length(text) <= Long.BYTES && readWord(text, row)) && !readEach(text, row)) {
                numbers.setNull(row);
            }
        }
    }

    /** Parses text of up to eight bytes with no group marks. It is branch-free, since lengths are unpredictable. */
    private boolean readWord(long text, int row) {
        long word = Memory.getLong(text + Integer.BYTES);
        int minus = ((((int) word & 0xff) ^ '-') - 1) >>> 31;
        int length = Vector.length(text) - minus;
        word >>>= Byte.SIZE * minus;
        int whole = DigitParser.before(word, length, marks);
        int marked = (whole - length) >>> 31;
        long digits = DigitParser.without(word, length, whole);
        return digits >= 0 && put(row, minus, digits, whole, marked, length - whole - marked);
    }

    private boolean readEach(long text, int row) {
        long bytes = Vector.bytes(text);
        int length = Vector.length(text);
        int minus = Memory.getByte(bytes) == '-' ? 1 : 0;
        long value = 0;
        int group = 0;
        int digits = 0;
        int whole = -1;
        for (int at = minus; at < length; at++) {
            int next = Memory.getByte(bytes + at);
            if (next >= '0' && next <= '9') {
                value = 10 * value + (next - '0');
                digits++;
            } else if (whole >= 0 || (group != 0 && at - group != GROUP + 1)) {
                return false;
            } else if (next == form.mark()) {
                whole = digits;
                group = 0;
            } else if (form.groupsBy(next)
                    && (group != 0 || (digits > 0 && digits <= GROUP && value >= POWERS[digits - 1]))
                    && digits + GROUP <= form.whole() / GROUP * GROUP) {
                group = at;
            } else {
                return false;
            }
        }
        return (group == 0 || length - group == GROUP + 1)
                && (!floating || digits <= FLOAT_DIGITS)
                && (whole < 0
                        ? put(row, minus, value, digits, 0, 0)
                        : put(row, minus, value, whole, 1, digits - whole));
    }

    /** @param minus 1 or 0, as is {@code marked} */
    private boolean put(int row, int minus, long digits, int whole, int marked, int fraction) {
        if (((whole - 1) | (form.whole() - whole) | (fraction - marked) | (form.scale() - fraction)) < 0) {
            return false;
        }
        numbers.setLong(
                row,
                floating
                        ? Double.doubleToRawLongBits((double) digits / (double) POWERS[fraction]) | ((long) minus << 63)
                        : ((digits ^ -minus) + minus) * POWERS[scale - fraction]);
        return true;
    }
}
