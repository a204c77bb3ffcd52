package dev.pintail.workspace.preview;

import dev.pintail.plan.Field;
import dev.pintail.plan.Lineage;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.project.Port;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.inspect.ColumnPropagator;
import dev.pintail.workspace.inspect.StepComparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a table, a page at a time, with each cell as text or None. */
public final class PagedTable {

    /** Up to here, reading from the start is quicker than storing the whole result. */
    private static final int NEAR_ROWS = 1000;

    private static final int MOST_ROWS_KEPT = 1_000_000;

    private final Place place;
    private final Table table;
    private final List<Column> identity;
    private final Map<Integer, Earlier> earlier;
    private final Expr state;
    private final boolean withRemovedRows;

    /** Where the rows are, and what answers questions about them. */
    record Place(Port port, boolean partial, PreviewQueries queries) {}

    private record Earlier(Field field, Expr differs) {}

    PagedTable(Place place, Table table) {
        this(place, table, ColumnPropagator.keys(table), Map.of(), GridRow.State.PLAIN.code(), false);
    }

    private PagedTable(
            Place place,
            Table table,
            List<Column> identity,
            Map<Integer, Earlier> earlier,
            Expr state,
            boolean withRemovedRows) {
        this.place = place;
        this.table = table;
        this.identity = identity;
        this.earlier = earlier;
        this.state = state;
        this.withRemovedRows = withRemovedRows;
    }

    public Table table() {
        return table;
    }

    public QueryRunner queries() {
        return place.queries;
    }

    /** Some of the same rows, or the same in another order. */
    public PagedTable over(Table changed) {
        return new PagedTable(place, changed, identity, earlier, state, withRemovedRows);
    }

    public PagedTable identifiedBy(List<Column> keys) {
        return new PagedTable(place, table, keys, earlier, state, withRemovedRows);
    }

    public PagedTable inState(Expr code) {
        return new PagedTable(place, table, identity, earlier, code, withRemovedRows);
    }

    /** Marks each cell that differs from the column of the same name before the step, with its old value. */
    public PagedTable comparedWith(Schema before, Expr comparable) {
        Map<Integer, Earlier> olds = new TreeMap<>();
        List<Field> fields = schema().fields();
        for (int i = 0; i < fields.size(); i++) {
            Column now = fields.get(i).column();
            Field old = before.find(fields.get(i).name()).orElse(fields.get(i));
            if (!old.column().equals(now)) {
                olds.put(i, new Earlier(old, Exprs.and(comparable, StepComparison.differs(old.column(), now))));
            }
        }
        return new PagedTable(place, table, identity, olds, state, withRemovedRows);
    }

    /** Fills each gap with the row that was removed there. */
    public PagedTable withRemovedRows() {
        Expr isGap = Op.EQUAL.of(state, GridRow.State.ABSENT.code());
        Map<Integer, Earlier> olds = new TreeMap<>(earlier);
        olds.replaceAll((column, old) -> new Earlier(old.field, Exprs.or(isGap, old.differs)));
        return new PagedTable(
                place, table, identity, olds, Exprs.when(isGap, GridRow.State.REMOVED.code(), state), true);
    }

    /** Whether removed rows stand among those of the output. */
    public boolean hasRemovedRows() {
        return withRemovedRows;
    }

    /** Gives the values of these columns as earlier ones, at the places after the last column. */
    public PagedTable withRemovedColumns(List<Field> removed) {
        Map<Integer, Earlier> olds = new TreeMap<>(earlier);
        for (int i = 0; i < removed.size(); i++) {
            olds.put(schema().fields().size() + i, new Earlier(removed.get(i), Exprs.TRUE));
        }
        return new PagedTable(place, table, identity, olds, state, withRemovedRows);
    }

    public List<Field> removedColumns() {
        return earlier.entrySet().stream()
                .filter(old -> old.getKey() >= schema().fields().size())
                .map(old -> old.getValue().field)
                .toList();
    }

    public Expr holds(String text) {
        return Exprs.or(schema().columns().stream()
                .map(column -> Op.CONTAINS.of(Op.LOWER.of(Exprs.asText(column)), Op.LOWER.of(text)))
                .toList());
    }

    public Port port() {
        return place.port;
    }

    public Schema schema() {
        return table.schema();
    }

    /** Whether it comes from only the first rows of a file that is still loading. */
    public boolean isPartial() {
        return place.partial;
    }

    /** Whether its rows are its source's, one for one, so that counting them and finding a page cost nothing. */
    public boolean hasSourceRows() {
        return table.order().streaming()
                && Rels.inputsFirst(List.of(table.rel())).stream()
                        .allMatch(rel -> rel instanceof Rel.Scan
                                || (Rels.isRowByRow(rel) && rel.lineage() == Lineage.SAME_ROWS));
    }

    /** Whether a step has taken a number's form or its columns from the first rows, which the rest may overturn. */
    public boolean isGuessed() {
        return place.queries.guessed();
    }

    public long count() {
        return place.queries.count(table);
    }

    public List<List<@Nullable String>> page(long offset, int rows) {
        return lines(offset, rows).stream().map(GridRow::cells).toList();
    }

    /** The first page of rows that may come from anywhere in their source. */
    public List<List<@Nullable String>> scatteredPage(int rows) {
        return lines(values -> fetchFromAll(values, 0, rows)).stream()
                .map(GridRow::cells)
                .toList();
    }

    /** Spelt by the engine, so that the grid shows what a file would hold. */
    public List<GridRow> lines(long offset, int rows) {
        return lines(values -> fetch(values, offset, rows));
    }

    private List<GridRow> lines(Function<List<Expr>, List<List<@Nullable Object>>> fetch) {
        List<Expr> values =
                new ArrayList<>(schema().columns().stream().map(Exprs::asText).toList());
        int width = values.size();
        values.add(state);
        earlier.values().forEach(old -> values.addAll(List.of(old.differs, Exprs.asText(old.field.column()))));
        List<GridRow> lines = new ArrayList<>();
        for (List<@Nullable Object> row : fetch.apply(values)) {
            List<@Nullable String> cells = Arrays.asList(row.subList(0, width).toArray(new String[0]));
            GridRow.State rowState = GridRow.State.valueOf(String.valueOf(row.get(width)));
            Map<Integer, @Nullable String> was = new HashMap<>();
            int at = width + 1;
            for (int column : earlier.keySet()) {
                if (rowState == GridRow.State.REMOVED && column < width) {
                    cells.set(column, (String) row.get(at + 1));
                } else if (Boolean.TRUE.equals(row.get(at))) {
                    was.put(column, (String) row.get(at + 1));
                }
                at += 2;
            }
            lines.add(new GridRow(cells, was, rowState));
        }
        return lines;
    }

    /** The row at this place, in a form that finds it again in any order. */
    public Optional<RowReference> pick(long index) {
        return fetch(identity.stream().map(RowReference::spelt).toList(), index, 1).stream()
                .findFirst()
                .map(key -> new RowReference(place.port, key));
    }

    private List<List<@Nullable Object>> fetch(List<Expr> values, long offset, int rows) {
        if (offset >= NEAR_ROWS || (offset != 0 && hasSourceRows())) {
            return fetchFromAll(values, offset, rows);
        }
        return FirstPagePlanner.of(table, offset + rows, values, place.queries)
                .map(start -> over(table.withRel(start)).fetchFromAll(values, offset, rows))
                .filter(found -> found.size() == rows)
                .orElseGet(() -> fetchFromAll(values, offset, rows));
    }

    private List<List<@Nullable Object>> fetchFromAll(List<Expr> values, long offset, int rows) {
        Query part = table.query();
        Map<Column, Column> copies = new HashMap<>();
        boolean near = offset == 0 || (offset < NEAR_ROWS && !hasSourceRows());
        if (near) {
            part = part.first(offset + rows);
        } else {
            Query all = hasSourceRows() ? part : stored(copies);
            part = all.over(Rels.replaceScans(all.rel(), scan -> slice(scan, offset, offset + rows)));
        }
        List<Definition> spelt = values.stream()
                .map(value -> Definition.of("cell", value.substitute(copies)))
                .toList();
        List<List<@Nullable Object>> found = place.queries.rows(new Query(
                new Rel.Compute(table.step(), part.rel(), spelt),
                spelt.stream().map(Definition::column).toList(),
                part.order()));
        return near ? found.subList((int) Math.min(offset, found.size()), found.size()) : found;
    }

    private static Rel slice(Rel.Scan scan, long from, long to) {
        Expr within = Exprs.and(Op.AT_MOST.of(from, scan.position()), Op.LESS.of(scan.position(), to));
        return new Rel.Filter(scan.step(), scan, within);
    }

    /** The same cells in no order, for many queries. A small but expensive result is computed only once for them. */
    public Table cells() {
        if (Rels.sample(table.rel(), 1).isPresent() || count() > MOST_ROWS_KEPT) {
            return table;
        }
        Map<Column, Column> copies = new HashMap<>();
        Rel stored = stored(copies).rel();
        return table.withRel(stored)
                .withFields(schema().fields().stream()
                        .map(field -> new Field(field.name(), Objects.requireNonNull(copies.get(field.column()))))
                        .toList());
    }

    /** The result, computed once, so that any page of it is as quick as the first. */
    private Query stored(Map<Column, Column> copies) {
        Set<Column> needed = new LinkedHashSet<>(schema().columns());
        needed.addAll(identity);
        needed.addAll(state.columns());
        for (Earlier old : earlier.values()) {
            needed.add(old.field.column());
            needed.addAll(old.differs.columns());
        }
        needed.forEach(column -> copies.put(column, Column.root(column.hint(), column.type())));
        List<Column> columns = needed.stream().map(copies::get).toList();
        String name = place.queries.result(table.query(List.copyOf(needed)));
        Rel scan = new Rel.Scan(table.step(), new Source.Stored(name), columns, Column.root("row", Type.INTEGER));
        return new Query(scan, columns, List.of());
    }
}
