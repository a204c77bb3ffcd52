package dev.pintail.engine.output.sheet;

import dev.pintail.plan.Output;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Works out what a column's SUBTOTAL formula gives, as its values are written. Exact numbers are added exactly. */
public final class ColumnTotal {
    /** As many digits as tell any two of a spreadsheet's numbers apart. */
    private static final MathContext DIGITS = new MathContext(17);

    private final Output.Sheet.Total function;
    private long count;
    private BigDecimal exact = BigDecimal.ZERO;
    private double floats;
    /** What rounding has taken from the sum of the floats. */
    private double lost;

    private @Nullable Number extreme;

    public ColumnTotal(Output.Sheet.Total function) {
        this.function = function;
    }

    /** SUBTOTAL's first argument, in the form that leaves out the rows which a filter hides. */
    public int number() {
        return switch (function) {
            case AVERAGE -> 101;
            case COUNT -> 103;
            case MAX -> 104;
            case MIN -> 105;
            case SUM -> 109;
        };
    }

    public boolean needsNumbers() {
        return function != Output.Sheet.Total.COUNT;
    }

    public void add(@Nullable Object value) {
        if (value == null || value.equals("")) {
            return;
        }
        count++;
        if (!needsNumbers() || !(value instanceof Number number)) {
            return;
        }
        if (function == Output.Sheet.Total.MIN || function == Output.Sheet.Total.MAX) {
            int sign = function == Output.Sheet.Total.MIN ? -1 : 1;
            if (extreme == null || sign * Double.compare(number.doubleValue(), extreme.doubleValue()) > 0) {
                extreme = number;
            }
        } else if (number instanceof Double each) {
            double sum = floats + each;
            lost += Math.abs(floats) >= Math.abs(each) ? (floats - sum) + each : (each - sum) + floats;
            floats = sum;
        } else {
            exact = exact.add(number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue()));
        }
    }

    /** A number, or the error that a spreadsheet gives, which starts with #. */
    public String result() {
        if (!Double.isFinite(floats)) {
            return "#NUM!";
        }
        BigDecimal sum = floats + lost == 0 ? exact : exact.add(BigDecimal.valueOf(floats + lost));
        return switch (function) {
            case COUNT -> Long.toString(count);
            case SUM -> sum.toPlainString();
            case AVERAGE ->
                count == 0
                        ? "#DIV/0!"
                        : sum.divide(BigDecimal.valueOf(count), DIGITS).toPlainString();
            case MIN, MAX -> extreme == null ? "0" : new BigDecimal(extreme.toString()).toPlainString();
        };
    }
}
