package dev.pintail.plan;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;

/** A column under the name that users see. */
public record Field(String name, Column column) {
    public Type type() {
        return column.type();
    }
}
