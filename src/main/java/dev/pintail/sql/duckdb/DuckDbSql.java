package dev.pintail.sql.duckdb;

import dev.pintail.plan.Field;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Output;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import dev.pintail.plan.optimize.ScanPlanner;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.RelPrinter;
import dev.pintail.sql.RunScript;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.StatementContext;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The SQL for Pintail's own engine. */
public final class DuckDbSql {
    /**
     * DuckDB cannot tell a file's row count, and would build a join's hash table on the large side, not the lookup. It
     * would also turn a list of five or more values into a join, which loses the row order.
     */
    static final String REORDERING_RULES = "build_side_probe_side,join_order,in_clause";

    /** The column with each row's index. A table function names it as a table does, so that either can stand for a source. */
    public static final String ROW_INDEX = "rowid";

    private DuckDbSql() {}

    /**
     * One SELECT, in which no check acts.
     *
     * @param loaded the table that holds a scan's source, if one does
     */
    public static String select(Query query, Function<Rel.Scan, Optional<String>> loaded) {
        return select(query, true, loaded, step -> step, List.of());
    }

    /** The same for a reader: from the files, under the user's names, with a comment on each step. */
    public static String display(Table table, UnaryOperator<String> describeStep) {
        Function<Rel.Scan, Optional<String>> loaded =
                scan -> scan.source() instanceof Source.Direct ? Optional.empty() : Optional.of("supplied_by_pintail");
        return select(table.query(), false, loaded, describeStep, table.schema().names());
    }

    /** @param embedded whether Pintail's own engine runs it, or else a user reads it */
    private static String select(
            Query query,
            boolean embedded,
            Function<Rel.Scan, Optional<String>> loaded,
            UnaryOperator<String> describeStep,
            List<String> labels) {
        SqlDialect dialect =
                embedded ? EmbeddedDuckDbDialect.INSTANCE : new ReadableDuckDbDialect("CREATE OR REPLACE TEMP MACRO");
        StatementContext none = new StatementContext() {
            @Override
            public SqlDialect dialect() {
                return dialect;
            }

            @Override
            public boolean isForReading() {
                return !embedded;
            }

            @Override
            public Rows rows(Rel.Scan scan, List<String> names) {
                if (!embedded
                        && scan.source() instanceof Source.Delimited files
                        && !files.plain().isEmpty()) {
                    List<String> cells = names.subList(0, files.table().width());
                    return new Rows(DuckDbFiles.show(files.plain(), cells), names, Optional.empty());
                }
                return DuckDbSql.rows(scan, names, loaded.apply(scan));
            }
        };
        Liveness live = new Liveness(List.of(query), check -> false);
        PrintedRelation relation = new RelPrinter(new NameAllocator(), live, none, List.of()).print(query.rel());
        ExprPrinter exprs = relation.exprs(dialect);
        StringJoiner columns = new StringJoiner(", ").setEmptyValue(SqlDialect.NO_COLUMNS);
        for (int i = 0; i < query.columns().size(); i++) {
            String name = exprs.print(query.columns().get(i));
            String label = labels.isEmpty() ? name : Quoting.identifier(labels.get(i));
            columns.add(name.equals(label) ? name : name + " AS " + label);
        }
        String sql = relation.with(describeStep) + "SELECT " + columns + "\nFROM " + relation.name()
                + exprs.orderBy(query.order(), relation.name() + ".");
        return dialect instanceof ReadableDuckDbDialect readable
                ? ReadableDuckDbDialect.laidOut(readable.macros.definitions().stream()
                        .map(macro -> macro + "\n\n")
                        .collect(Collectors.joining("", "", sql)))
                : sql;
    }

    /** @param table the one into which the source has been loaded, if it has */
    static StatementContext.Rows rows(Rel.Scan scan, List<String> names, Optional<String> table) {
        return table.isPresent()
                ? new StatementContext.Rows(table.get(), loadedColumns(names.size()), Optional.of(ROW_INDEX))
                : new StatementContext.Rows(
                        DuckDbFiles.read((Source.Direct) scan.source(), names), names, Optional.empty());
    }

    public static List<String> loadedColumns(int count) {
        return IntStream.range(0, count).mapToObj(DuckDbSql::loadedColumn).toList();
    }

    /** The statements of a run, which put each output where {@code target} says: in a file, or if it is held in a table. */
    public static RunScript run(
            ScanPlanner job,
            Function<Rel.Scan, Optional<String>> loaded,
            ToLongFunction<Rel.Scan> newTableFunction,
            LongSupplier newCounter,
            Function<Output, String> target) {
        return new RunPrinter(job, loaded, newTableFunction, newCounter, target).script();
    }

    /** Creates a table for a scan's source: filled if the engine reads it by itself, else empty. */
    public static String load(String table, Rel.Scan scan, OptionalLong firstRows) {

        if (scan.source() instanceof Source.Direct direct) {
            List<String> columns = loadedColumns(scan.columns().size());
            return "CREATE TABLE " + table + " AS FROM " + DuckDbFiles.read(direct, columns) + limit(firstRows);
        }
        return create("TABLE " + table, scan.columns());
    }

    /** Creates a table of the rows that a function of ours gives in their order. */
    public static String load(String table, String function, OptionalLong firstRows) {
        return "CREATE TABLE " + table + " AS SELECT * EXCLUDE (" + ROW_INDEX + ") FROM " + function + limit(firstRows);
    }

    private static String limit(OptionalLong rows) {
        return rows.isPresent() ? " LIMIT " + rows.getAsLong() : "";
    }

    static String create(String what, List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i ->
                        loadedColumn(i) + " " + DuckDbOps.type(columns.get(i).type()))
                .collect(Collectors.joining(", ", "CREATE " + what + " (", ")"));
    }

    /** Creates a table that holds a SELECT's rows, as a loaded source would. */
    public static String keep(String table, String select, int width) {
        String columns = String.join(", ", loadedColumns(Math.max(1, width)));
        return "CREATE TABLE " + table + " (" + columns + ") AS " + select;
    }

    /** Some rows of a held table, with nested values as JSON. */
    public static String page(String table, List<Field> fields, long from, long to) {
        return IntStream.range(0, fields.size())
                .mapToObj(i ->
                        fields.get(i).type().is(Type.Kind.LIST) ? "to_json(" + loadedColumn(i) + ")" : loadedColumn(i))
                .collect(Collectors.joining(
                        ", ", "SELECT ", " FROM " + table + " WHERE rowid >= " + from + " AND rowid < " + to));
    }

    public static String drop(String table) {
        return "DROP TABLE IF EXISTS " + table;
    }

    /** Makes a connection keep track of its progress, and take long chains of steps. */
    public static String sessionSettings(long number) {
        return "SET late_materialization_max_rows = 0; " // It fails on a sort of rows that are picked by rowid.
                + "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET max_expression_depth = 100000; "
                // A plan names what it uses twice, and the search for more takes time with the square of the columns.
                + disabling(REORDERING_RULES + ",common_subexpressions") + "; "
                + DuckDbFunctions.numberSession(number);
    }

    public static String loadedColumn(int index) {
        return "c" + index;
    }

    static String disabling(String rules) {
        return "SET disabled_optimizers = " + Quoting.text(rules);
    }
}
