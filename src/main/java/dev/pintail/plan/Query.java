package dev.pintail.plan;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.SortKey;
import java.util.List;

/**
 * Some columns of a relation, in order.
 *
 * @param order empty if the rows stream in order, or if their order does not matter
 */
public record Query(Rel rel, List<Column> columns, List<SortKey> order) {
    public Query first(long rows) {
        return new Query(new Rel.Limit(rel.step(), rel, order, rows), columns, order);
    }

    public Query over(Rel changed) {
        return new Query(changed, columns, order);
    }
}
