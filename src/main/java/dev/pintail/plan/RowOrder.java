package dev.pintail.plan;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.SortKey;
import java.util.List;

/**
 * The order of a table's rows.
 *
 * @param keys columns, mostly hidden ones, that tell all rows apart and put them in order
 */
public record RowOrder(List<SortKey> keys, Flow flow) {
    public enum Flow {
        /** The engine delivers the rows in order anyway, so that the keys need not be computed. */
        STREAMING,
        /** The rows streamed in order, and have since passed only through lookups; see ReplaceJoinWithLookup. */
        THROUGH_LOOKUPS,
        LOST
    }

    public RowOrder(List<SortKey> keys, boolean streaming) {
        this(keys, streaming ? Flow.STREAMING : Flow.LOST);
    }

    public boolean streaming() {
        return flow == Flow.STREAMING;
    }

    public RowOrder lost() {
        return new RowOrder(keys, Flow.LOST);
    }

    /** After a join that gives each row at most one partner. */
    public RowOrder afterLookup() {
        return flow == Flow.LOST ? this : new RowOrder(keys, Flow.THROUGH_LOOKUPS);
    }

    /** The keys that a query must sort by. */
    public List<SortKey> needed() {
        return streaming() ? List.of() : keys;
    }

    /** Whether the rows ascend by this column alone. */
    public boolean isBy(Column column) {
        return keys.size() == 1
                && keys.get(0).column().equals(column)
                && !keys.get(0).descending();
    }
}
