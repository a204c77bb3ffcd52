package dev.pintail.step.option;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import org.jspecify.annotations.Nullable;

/**
 * An existing column.
 *
 * @param side the option that names the table which has the column; null for the step's input
 */
public record ColumnType(@Nullable Option<Table> side) implements OptionType<Field> {
    @Override
    public Field read(Object stored, ReadContext context) {
        return context.columns(side).field(BasicType.text(this, stored));
    }

    @Override
    public String describe() {
        return side == null ? "a column" : "a column of " + side.name();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
