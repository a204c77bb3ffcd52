package dev.pintail.plan;

import java.util.List;

/**
 * The order of a table's rows.
 *
 * @param keys columns, mostly hidden ones, that tell all rows apart and put them in order
 * @param streaming whether the engine delivers the rows in that order anyway, so that the keys need not be computed
 */
public record RowOrder(List<SortKey> keys, boolean streaming) {
    public RowOrder lost() {
        return new RowOrder(keys, false);
    }

    /** The keys that a query must sort by. */
    public List<SortKey> needed() {
        return streaming ? List.of() : keys;
    }
}
