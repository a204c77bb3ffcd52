package dev.pintail.sql;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    /** @param parts of the SELECT, if another may be merged with it */
    public record Cte(
            String name,
            String step,
            String select,
            @Nullable Select parts) {
        public Cte(String name, String step, String select) {
            this(name, step, select, null);
        }
    }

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

    private Optional<Cte> own() {
        return ctes.stream().filter(cte -> cte.name.equals(name)).findFirst();
    }

    /** A SELECT that reads it, with this one's own taken in, if that is of the same step. */
    Optional<Select> mergedWith(Select outer, String step, SqlDialect dialect) {
        return own().filter(cte -> cte.step.equals(step))
                .map(Cte::parts)
                .flatMap(inner -> SelectMerger.merged(
                        inner, outer, Optional.ofNullable(gate).map(exprs(dialect)::print), dialect));
    }

    /** For a SELECT that has taken this one's in. It stays if another reads it too. */
    PrintedRelation withoutOwnSelect() {
        if (ctes.stream().anyMatch(cte -> cte.select.contains(name))) {
            return this;
        }
        return new PrintedRelation(
                name,
                columns,
                gate,
                ctes.stream().filter(cte -> !cte.name.equals(name)).toList(),
                depth - 1);
    }

    /**
     * A query for the checked rows in their order, which takes in the last SELECT where it can.
     *
     * @param items the SQL of each column, by its quoted name
     */
    public String query(SqlDialect dialect, Map<String, String> items, List<SortKey> order) {
        ExprPrinter exprs = exprs(dialect);
        List<String> keys = order.stream().map(key -> exprs.print(key.column())).toList();
        Select outer = gate == null
                ? new Select(Select.Kind.PROJECT, items, name, List.of(), "")
                : new Select(Select.Kind.FILTER, items, name, List.of(), "\nWHERE " + exprs.print(gate));
        Predicate<Select> passesKeys = inner -> inner.kind() == Select.Kind.PROJECT
                && SqlText.isName(inner.from())
                && keys.stream().allMatch(key -> key.equals(inner.items().get(key)));
        Optional<Select> merged = own().filter(
                        cte -> cte.parts != null && (keys.isEmpty() || passesKeys.test(cte.parts)))
                .flatMap(cte -> mergedWith(outer, cte.step, dialect));
        Select select = merged.orElse(outer);
        // Qualified, since a bare name in ORDER BY means an output column of that name.
        return (merged.isPresent() ? withoutOwnSelect() : this).with()
                + select.inOrder()
                + exprs.orderBy(order, select.from() + ".").replaceFirst(" ", "\n");
    }

    /** A query of one row that makes every check act, for an engine that takes a check within a measure. */
    public String checking(SqlDialect dialect) {
        Optional<Select> inner = own().map(Cte::parts);
        if (inner.filter(select -> select.kind() == Select.Kind.AGGREGATE
                        && select.clauses().isEmpty())
                .isPresent()) {
            return query();
        }
        String all = "bool_and(" + exprs(dialect).print(Objects.requireNonNull(gate)) + ")";
        Select outer = new Select(Select.Kind.AGGREGATE, Map.of("checked", all), name, List.of(), "");
        Optional<Select> merged =
                inner.flatMap(select -> SelectMerger.merged(select, outer, Optional.empty(), dialect));
        return (merged.isPresent() ? withoutOwnSelect() : this).with()
                + merged.orElse(outer).inOrder();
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
