package dev.pintail.step.combine;

import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.ArrayList;
import java.util.List;

/** How messages name a group of rows. */
public final class GroupLabels {
    private GroupLabels() {}

    /** Such as "The key Day = '2026-01-05', Shop = 7". */
    public static Expr describe(List<Field> keys) {
        List<Object> parts = new ArrayList<>(List.of(keys.isEmpty() ? "The table" : "The key "));
        for (Field key : keys) {
            parts.addAll(List.of((parts.size() == 1 ? "" : ", ") + key.name() + " = ", Exprs.shown(key.column())));
        }
        return Exprs.concat(parts.toArray());
    }
}
