package dev.pintail.sql;

import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How one engine spells what the printers put together. What it returns may stand as an operand without brackets. */
public interface SqlDialect {
    /** SQL has no relation without columns. */
    String NO_COLUMNS = "true AS no_columns";

    String identifier(String name);

    String literal(Expr.Literal literal);

    String call(Expr.Call call, ExprPrinter exprs);

    /** Whether the call's SQL stands in one pair of brackets. */
    boolean isBracketed(Expr.Call call);

    String cast(Expr.Cast cast, ExprPrinter exprs);

    String lambda(List<String> parameters, String body);

    /** @param window the keys of its window, or null for a measure of a group */
    String measure(AggregateCall measure, @Nullable List<Column> window, ExprPrinter exprs);

    default String variable(Expr.Variable variable, ExprPrinter exprs) {
        return exprs.print(variable.today());
    }

    default String routine(Expr.Use routine, ExprPrinter exprs) {
        return exprs.print(routine.inlined());
    }

    /** The word between a star and the columns that it leaves out, or empty where there is none. */
    String except();

    /** A column as ORDER BY takes it, so that text sorts by code point. */
    default String sortKey(String column, Type type) {
        return column;
    }

    /** Follows a SELECT of new columns, for an engine that would else copy their expressions into each use. */
    default String optimizationFence() {
        return "";
    }

    /** True, in a form that the engine will not fold away if its {@link #failure} is not enough for that. */
    String passed();

    /** Stops the statement with a message. */
    String failure(String message);

    /**
     * A row for each item of lists that are equally long.
     *
     * @param clause follows the FROM clause
     */
    record Unnesting(List<String> items, String index, String clause) {}

    Unnesting unnest(List<Expr> lists, ExprPrinter exprs, String alias);

    boolean hasAsOfJoin();

    /** What FROM takes for one row, whose columns do not matter. */
    String singleRow();

    /** The index of each row in a stored table, where the engine has one. */
    Optional<String> rowIndex();

    /** The result of a user's SELECT over these inputs. */
    PrintedRelation userSql(Rel.Sql sql, List<PrintedRelation> inputs, NameAllocator relations);

    /** Whether an aggregate or a window function may stand in this code, whose literals and names are masked. */
    default boolean takesMeasures(String code) {
        return true;
    }

    /** See {@link Op#SHORTCUT}. */
    default boolean hasShortcuts() {
        return false;
    }

    /** Whether a value's SQL may take the place of a column's name within other SQL. */
    default boolean canSubstitute(String value, String within) {
        return true;
    }
}
