package dev.pintail.workspace;

import dev.pintail.plan.Column;
import dev.pintail.plan.Definition;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Op;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import dev.pintail.sql.DuckDbSql;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The rows of a table, a page at a time, with each cell as text or None. */
public final class View {
    private static final AtomicLong TABLES = new AtomicLong();

    private final Table table;
    private final boolean partial;
    private final Queries queries;
    private final Memo results;

    View(Table table, boolean partial, Queries queries, Memo results) {
        this.table = table;
        this.partial = partial;
        this.queries = queries;
        this.results = results;
    }

    public Schema schema() {
        return table.schema();
    }

    /** Whether it comes from only the first rows of a file that is still loading. */
    public boolean isPartial() {
        return partial;
    }

    /** Whether its rows are those of an earlier view, one for one and in the same order. */
    public boolean alignsWith(View earlier) {
        return Rels.sameRows(table.rel(), earlier.table.rel())
                && table.order().keys().equals(earlier.table.order().keys());
    }

    /** Whether its rows are its source's, one for one, so that counting them and finding a page cost nothing. */
    public boolean hasSourceRows() {
        return table.order().streaming()
                && Rels.sameRows(table.rel(), Rels.scans(List.of(table.rel())).get(0));
    }

    public long count() {
        return queries.count(table);
    }

    public List<List<@Nullable String>> page(long offset, int rows) {
        if (offset == 0) {
            return texts(table.query().first(rows));
        }
        Query all = hasSourceRows() ? table.query() : stored();
        return texts(all.over(Rels.replaceScans(
                all.rel(),
                each -> new Rel.Filter(
                        each.step(),
                        each,
                        Exprs.and(
                                Op.AT_MOST.of(offset, each.position()), Op.LESS.of(each.position(), offset + rows))))));
    }

    /** The result, computed once, so that any page of it is as quick as the first. */
    private Query stored() {
        String sql = queries.sql(table.query());
        List<Column> columns = table.schema().fields().stream()
                .map(field -> Column.root(field.name(), field.type()))
                .toList();
        String name = results.get(
                sql,
                String.class,
                () -> queries.on(List.of(), session -> {
                    String fresh = "result_" + TABLES.incrementAndGet();
                    session.execute(DuckDbSql.keep(fresh, sql, columns.size()));
                    return fresh;
                }));
        return new Query(
                new Rel.Scan(table.step(), new Source.Stored(name), columns, Column.root("row", Type.INTEGER)),
                columns,
                List.of());
    }

    /** Spelt by the engine, so that the grid shows what a file would hold. */
    private List<List<@Nullable String>> texts(Query query) {
        List<Definition> texts = query.columns().stream()
                .map(column -> Definition.of(column.hint(), Exprs.asText(column)))
                .toList();
        Query spelt = new Query(
                new Rel.Compute(table.step(), query.rel(), texts),
                texts.stream().map(Definition::column).toList(),
                query.order());
        return queries.rows(spelt).stream()
                .map(row -> Arrays.asList(row.toArray(new String[0])))
                .toList();
    }
}
