package dev.pintail.sql;

import dev.pintail.plan.Column;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A printed relation: its name, and the common table expressions that a statement needs to use it.
 *
 * @param gate a column that is always true, and whose evaluation makes the checks below it act; see {@link RelPrinter}
 */
record Relation(String name, List<Column> columns, @Nullable String gate, List<Cte> ctes) {
    record Cte(String name, String step, String select) {}

    static Relation table(String name, List<Column> columns) {
        return new Relation(name, columns, null, List.of());
    }

    /** The FROM clause, with the condition that lets no row out unchecked. */
    String checkedFrom() {
        return "FROM " + name + (gate == null ? "" : "\nWHERE " + gate);
    }

    /** The WITH clause, with a comment at the start of each step's part. */
    String with(UnaryOperator<String> describeStep) {
        StringBuilder sql = new StringBuilder();
        String step = null;
        for (Cte cte : ctes) {
            sql.append(sql.isEmpty() ? "WITH\n" : ",\n");
            if (!cte.step.equals(step)) {
                sql.append(Quoting.comment(describeStep.apply(cte.step))).append('\n');
            }
            step = cte.step;
            sql.append(cte.name).append(" AS (\n").append(cte.select.indent(2)).append(')');
        }
        return sql.isEmpty() ? "" : sql + "\n";
    }
}
