package dev.pintail.python;

import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import java.util.List;
import java.util.Set;

/** One expression that is compiled into a block, in Python or as a formula. */
public interface CompiledExpression {
    /** The expression's value, as a column holds it. */
    Expr value();

    /** The expression's truth, as a named value that is never None. */
    Expr truth();

    /** The same, but None where a None keeps it from being decided. */
    Expr decision();

    /** The columns that it has been found to use. */
    List<Field> fields();

    List<PythonExpressions.Ordering> orderings();

    /** The text columns that it repeats, by multiplying them with a number. */
    default Set<Field> repeated() {
        return Set.of();
    }
}
