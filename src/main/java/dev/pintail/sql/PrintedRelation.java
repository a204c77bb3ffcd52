package dev.pintail.sql;

import dev.pintail.plan.expr.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A printed relation: its name, and the common table expressions that a statement needs to use it.
 *
 * @param columns with their names, not yet quoted
 * @param gate one of them that is always true, and whose evaluation makes the checks below it act; see {@link RelPrinter}
 * @param depth how many SELECTs lie between it and the nearest file or table, views included
 */
public record PrintedRelation(
        String name, Map<Column, String> columns, @Nullable Column gate, List<Cte> ctes, int depth) {
    public record Cte(String name, String step, String select) {}

    static PrintedRelation table(String name, Map<Column, String> columns) {
        return new PrintedRelation(name, columns, null, List.of(), 0);
    }

    /** The same rows, as a view of this name. */
    PrintedRelation asView(String view) {
        return new PrintedRelation(view, columns, gate, List.of(), depth);
    }

    /** The next common table expression of a chain, which may read all the inputs. */
    public static PrintedRelation after(
            List<PrintedRelation> inputs, Cte link, Map<Column, String> columns, @Nullable Column gate) {
        List<Cte> ctes = inputs.size() == 1
                ? new ArrayList<>(inputs.get(0).ctes)
                : inputs.stream()
                        .flatMap(input -> input.ctes.stream())
                        .distinct()
                        .collect(Collectors.toCollection(ArrayList::new));
        ctes.add(link);
        int depth = inputs.stream().mapToInt(PrintedRelation::depth).sum() + 1;
        return new PrintedRelation(link.name, columns, gate, ctes, depth);
    }

    List<Column> columnsAmong(Set<Column> wanted) {
        return columns.keySet().stream().filter(wanted::contains).toList();
    }

    public ExprPrinter exprs(SqlDialect dialect) {
        return new ExprPrinter(dialect, columns);
    }

    /** The FROM clause, with the condition that lets no row out unchecked. */
    public String checkedFrom(SqlDialect dialect) {
        return "FROM " + name + (gate == null ? "" : "\nWHERE " + exprs(dialect).print(gate));
    }

    /** The WITH clause, or nothing. */
    public String with() {
        return with(ctes, step -> "");
    }

    /** The same, with a comment at the start of each step's part. */
    public String with(UnaryOperator<String> describeStep) {
        return with(ctes, step -> Quoting.comment(describeStep.apply(step)) + "\n");
    }

    /** A query for all of it, which ends in the chain's last link. */
    String query() {
        return ctes.isEmpty() || ctes.get(ctes.size() - 1).select.startsWith("WITH")
                ? with() + "SELECT * FROM " + name
                : with(ctes.subList(0, ctes.size() - 1), step -> "") + ctes.get(ctes.size() - 1).select;
    }

    private static String with(List<Cte> ctes, UnaryOperator<String> heading) {
        StringBuilder sql = new StringBuilder();
        String step = null;
        for (Cte cte : ctes) {
            sql.append(sql.isEmpty() ? "WITH\n" : ",\n").append(cte.step.equals(step) ? "" : heading.apply(cte.step));
            step = cte.step;
            sql.append(cte.name)
                    .append(" AS (\n  ")
                    .append(Quoting.indented(cte.select))
                    .append("\n)");
        }
        return sql.isEmpty() ? "" : sql + "\n";
    }
}
