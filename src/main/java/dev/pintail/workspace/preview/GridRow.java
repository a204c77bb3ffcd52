package dev.pintail.workspace.preview;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row as a grid shows it.
 *
 * @param was the earlier value of each cell that the step has changed, by its place in the row. The values of removed columns follow.
 */
public record GridRow(List<@Nullable String> cells, Map<Integer, @Nullable String> was, State state) {
    public enum State {
        PLAIN,
        ADDED,
        REMOVED,
        /** A gap opposite a row that only the other side has. */
        ABSENT;

        public Expr code() {
            return Exprs.expr(name());
        }
    }
}
