package dev.pintail.plan;

/** A column under the name that users see. */
public record Field(String name, Column column) {
    public Type type() {
        return column.type();
    }
}
