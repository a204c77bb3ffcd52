package dev.pintail.workspace;

import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Table;
import dev.pintail.project.Port;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row on a port.
 *
 * @param key the values that tell it from the others
 */
public record Pick(Port port, List<@Nullable Object> key) {
    /** A key column in a form that survives the trip to Java and back. Sums of floats vary in their last digits. */
    static Expr spelt(Column column) {
        return switch (column.type().kind()) {
            case INTEGER -> column;
            case FLOAT -> Op.PRINTF.of("%.13g", column);
            default -> Exprs.asText(column);
        };
    }

    Carry.Marked in(Table table) {
        List<Column> keys = Carry.keys(table);
        List<Expr> tests = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Expr value = spelt(keys.get(i));
            Object wanted = key.get(i);
            tests.add(wanted == null ? Exprs.isNull(value) : Op.EQUAL.of(value, wanted));
        }
        return new Carry.Marked(table, Exprs.and(tests));
    }
}
