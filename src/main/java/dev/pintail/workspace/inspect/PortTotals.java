package dev.pintail.workspace.inspect;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.preview.PagedTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What flows from a port, over all rows.
 *
 * @param sum of the pinned column, if the rows have it as a number
 */
public record PortTotals(long rows, Optional<Number> sum) {
    /** As many as are the same from run to run. */
    private static final MathContext FLOAT_DIGITS = new MathContext(12);

    public static PortTotals of(PagedTable view, Optional<String> pinned) {
        Optional<Field> summed =
                pinned.flatMap(view.schema()::find).filter(field -> field.type().isNumber());
        return new PortTotals(view.count(), summed.map(field -> sumOf(view.table(), field, view.queries())));
    }

    public static Number sumOf(Table table, Field field, QueryRunner queries) {
        AggregateCall sum = AggregateCall.of("sum", AggregateCall.AggregateFunction.SUM, field.column());
        Object total = queries.totals(table, List.of(sum)).get(sum.column());
        return total instanceof Number number ? number : BigDecimal.ZERO;
    }

    /** Whether both have a sum, and the two differ. */
    public boolean sumDiffersFrom(PortTotals other) {
        return sum.isPresent() && other.sum.isPresent() && !plain(sum.get()).equals(plain(other.sum.get()));
    }

    private static String plain(Number number) {
        return spell(number).replaceFirst("(\\.\\d*?)0+$", "$1").replaceFirst("\\.$", "");
    }

    /** With thousands marks. An exact number keeps all of its digits. */
    public static String spell(Number number) {
        if (number instanceof Double real && !Double.isFinite(real)) {
            return real.toString();
        }
        BigDecimal exact = new BigDecimal(number.toString());
        BigDecimal shown = number instanceof Double ? exact.round(FLOAT_DIGITS).stripTrailingZeros() : exact;
        return String.format(Locale.ROOT, "%,." + Math.max(0, shown.scale()) + "f", shown);
    }
}
