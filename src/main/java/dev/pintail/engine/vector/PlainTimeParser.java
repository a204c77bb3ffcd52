package dev.pintail.engine.vector;

import dev.pintail.engine.FunctionRegistry;
import dev.pintail.format.memory.Memory;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainTime;
import dev.pintail.plan.expr.PlainTime.Part;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;

/** The fast path of {@link PlainTime}. It spares each cell a pattern and strptime. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box each number.
public final class PlainTimeParser {
    private static final int MICROSECOND_DIGITS = 6;
    private static final int[] POWERS = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000};
    private static final int NUMBERS = Part.FRACTION.ordinal() + 1;

    private static final int FIRST_YEAR = 1900;
    private static final int MONTHS = 12;

    /** The epoch day on which each month of two centuries starts. Other years are left to the exact SQL. */
    private static final int[] MONTH_STARTS = new int[200 * MONTHS + 1];

    static {
        MONTH_STARTS[0] = (int) LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
        for (int month = 0; month < MONTH_STARTS.length - 1; month++) {
            MONTH_STARTS[month + 1] =
                    MONTH_STARTS[month] + Month.of(month % MONTHS + 1).length(Year.isLeap(FIRST_YEAR + month / MONTHS));
        }
    }

    /** For each number of the format: its part, its fewest and most digits, and the character after it or 0. */
    private final int[] parts = new int[NUMBERS];

    private final int[] fewest = new int[NUMBERS];
    private final int[] most = new int[NUMBERS];
    private final int[] following = new int[NUMBERS];
    private int count;
    private int shortest;
    private int longest;
    private final int[] values = new int[NUMBERS];

    private PlainTimeParser(PlainTime form) {
        for (Part part : form.parts()) {
            if (part.ordinal() >= NUMBERS) {
                following[count - 1] = part.code.charAt(0);
                shortest++;
                longest++;
                continue;
            }
            parts[count] = part.ordinal();
            fewest[count] = switch (part) {
                case YEAR -> 4;
                case MINUTE, SECOND -> 2;
                default -> 1;
            };
            most[count] = part == Part.FRACTION ? MICROSECOND_DIGITS : Math.max(2, fewest[count]);
            shortest += fewest[count];
            longest += most[count++];
        }
    }

    public static void define(FunctionRegistry functions) {
        functions.define(
                DuckDbFunctions.name(Op.PLAIN_TIME),
                function -> function.scalar(
                        false, List.of(Type.INTEGER, Type.TEXT), null, Type.TIMESTAMP, kernel().asFunction()));
    }

    static VectorFunction kernel() {
        return (form, texts, times, rows) -> new PlainTimeParser(PlainTime.of(form)).read(texts[0], times, rows);
    }

    private void read(Vector texts, Vector times, int rows) {
        texts.emptyTheNulls(rows);
        for (int row = 0; row < rows; row++) {
            long text = texts.text(row);
            int length = Vector.length(text);
            if (length < shortest || length > longest || !split(Vector.bytes(text), length) || !put(times, row)) {
                times.setNull(row);
            }
        }
    }

    private boolean split(long text, int length) {
        int at = 0;
        for (int i = 0; i < count; i++) {
            int start = at;
            int end = Math.min(length, at + most[i]);
            int value = 0;
            for (int digit; at < end && (digit = (Memory.getByte(text + at) - '0') & 0xff) <= 9; at++) {
                value = 10 * value + digit;
            }
            if (at - start < fewest[i]) {
                return false;
            }
            values[parts[i]] =
                    most[i] == MICROSECOND_DIGITS ? value * POWERS[MICROSECOND_DIGITS - (at - start)] : value;
            if (following[i] != 0 && (at == length || Memory.getByte(text + at++) != following[i])) {
                return false;
            }
        }
        return at == length;
    }

    private boolean put(Vector times, int row) {
        int month = (value(Part.YEAR) - FIRST_YEAR) * MONTHS + value(Part.MONTH) - 1;
        int day = value(Part.DAY) - 1;
        if (month < 0
                || month >= MONTH_STARTS.length - 1
                || value(Part.MONTH) < 1
                || value(Part.MONTH) > MONTHS
                || day < 0
                || MONTH_STARTS[month] + day >= MONTH_STARTS[month + 1]
                || value(Part.HOUR) > 23
                || value(Part.MINUTE) > 59
                || value(Part.SECOND) > 59) {
            return false;
        }
        long hours = (MONTH_STARTS[month] + day) * 24L + value(Part.HOUR);
        long seconds = (hours * 60 + value(Part.MINUTE)) * 60 + value(Part.SECOND);
        times.setLong(row, seconds * POWERS[MICROSECOND_DIGITS] + value(Part.FRACTION));
        return true;
    }

    private int value(Part part) {
        return values[part.ordinal()];
    }
}
