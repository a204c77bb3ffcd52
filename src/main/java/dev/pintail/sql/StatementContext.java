package dev.pintail.sql;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Column;
import java.util.List;
import java.util.Optional;

/** What surrounds the relations that are printed: the rest of a script, or nothing. */
public interface StatementContext {
    SqlDialect dialect();

    /**
     * Where a scan's rows are.
     *
     * @param cells the SQL for each of the scan's columns
     * @param position the SQL for each row's index, if it comes for free
     */
    record Rows(String from, List<String> cells, Optional<String> position) {}

    /** @param names quoted, for the columns of a source that takes any */
    Rows rows(Rel.Scan scan, List<String> names);

    /** What to do with a row that fails the check, as an expression that is true if it returns; empty for nothing. */
    default Optional<String> onFailure(Rel.Check check, ExprPrinter exprs) {
        return Optional.empty();
    }

    /** A whole test of a row, which is true unless it stops the statement, where that is shorter than a CASE. */
    default Optional<String> passes(Rel.Check check, ExprPrinter exprs) {
        return Optional.empty();
    }

    /** Whether people read the SQL, so that a step's SELECTs are merged. */
    default boolean isForReading() {
        return false;
    }

    /** Whether relations can be stored in tables, by statements that come before the one being printed. */
    default boolean canStore() {
        return false;
    }

    default PrintedRelation store(String step, String name, PrintedRelation relation, List<Column> columns) {
        return relation;
    }

    /** Gives the relation a name of its own, where statements can. */
    default PrintedRelation view(String step, String name, PrintedRelation relation) {
        return relation;
    }

    /** The name that the gate of this check should have. */
    default String gateName(Rel.Check check) {
        return "checked";
    }
}
