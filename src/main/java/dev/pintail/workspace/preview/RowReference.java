package dev.pintail.workspace.preview;

import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.project.Port;
import dev.pintail.workspace.inspect.ColumnPropagator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row on a port.
 *
 * @param key the values that tell it from the others
 */
public record RowReference(Port port, List<@Nullable Object> key) {
    /** A key column in a form that survives the trip to Java and back. Sums of floats vary in their last digits. */
    static Expr spelt(Column column) {
        return switch (column.type().kind()) {
            case INTEGER -> column;
            case FLOAT -> Op.PRINTF.of("%.13g", column);
            default -> Exprs.asText(column);
        };
    }

    public ColumnPropagator.Marked in(Table table) {
        List<Column> keys = ColumnPropagator.keys(table);
        List<Expr> tests = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Expr value = spelt(keys.get(i));
            Object wanted = key.get(i);
            tests.add(wanted == null ? Exprs.isNull(value) : Op.EQUAL.of(value, wanted));
        }
        return new ColumnPropagator.Marked(table, Exprs.and(tests));
    }
}
