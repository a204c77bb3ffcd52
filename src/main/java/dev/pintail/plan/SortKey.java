package dev.pintail.plan;

/** None sorts last in either direction, and text by code point. */
public record SortKey(Column column, boolean descending) {
    public static SortKey ascending(Column column) {
        return new SortKey(column, false);
    }
}
