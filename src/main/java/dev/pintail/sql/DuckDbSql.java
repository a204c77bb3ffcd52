package dev.pintail.sql;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Column;
import dev.pintail.plan.Field;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Output;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The DuckDB dialect. What it prints is valid on DuckDB 1.5 and 2.0. */
public final class DuckDbSql {
    /** SQL has no relation without columns. */
    static final String NO_COLUMNS = "true AS \"no columns\"";

    /** DuckDB cannot tell a file's row count, and would build a join's hash table on the large side, not the lookup. */
    private static final String JOINS_AS_WRITTEN = "SET disabled_optimizers = 'build_side_probe_side,join_order'";

    private DuckDbSql() {}

    /**
     * One SELECT, in which no check acts.
     *
     * @param loaded the table that holds a scan's source, if one does
     */
    public static String select(Query query, Function<Rel.Scan, Optional<String>> loaded) {
        return select(query, loaded, step -> step, List.of());
    }

    /** The same for a reader: from the files, under the user's names, with a comment on each step. */
    public static String display(Table table, UnaryOperator<String> describeStep) {
        return select(
                table.query(),
                scan -> Optional.of("supplied_by_pintail").filter(unused -> !(scan.source() instanceof Source.Direct)),
                describeStep,
                table.schema().names());
    }

    private static String select(
            Query query,
            Function<Rel.Scan, Optional<String>> loaded,
            UnaryOperator<String> describeStep,
            List<String> labels) {
        Names names = new Names();
        Statements none = new Statements() {
            @Override
            public Optional<String> loaded(Rel.Scan scan) {
                return loaded.apply(scan);
            }

            @Override
            public boolean relativePaths() {
                return false;
            }

            @Override
            public Optional<String> onFailure(Rel.Check check) {
                return Optional.empty();
            }

            @Override
            public boolean canStore() {
                return false;
            }

            @Override
            public Relation store(String step, Relation relation, List<Column> columns) {
                return relation;
            }
        };
        Relation relation =
                new RelPrinter(names, new Liveness(List.of(query), check -> false), none).print(query.rel());
        ExprPrinter exprs = new ExprPrinter(names);
        StringJoiner columns = new StringJoiner(", ").setEmptyValue(NO_COLUMNS);
        for (int i = 0; i < query.columns().size(); i++) {
            String name = names.of(query.columns().get(i));
            columns.add(
                    labels.isEmpty() || name.equals(Quoting.identifier(labels.get(i)))
                            ? name
                            : name + " AS " + Quoting.identifier(labels.get(i)));
        }
        return relation.with(describeStep) + "SELECT " + columns + "\nFROM " + relation.name()
                + exprs.orderBy(query.order(), relation.name() + ".");
    }

    /** The statements of a run, which put each output where {@code target} says: in a file, or if it is held in a table. */
    public static Script run(
            Job job,
            Function<Rel.Scan, Optional<String>> loaded,
            LongSupplier newCounter,
            Function<Output, String> target) {
        return new ScriptPrinter(loaded, step -> step, newCounter, false).print(job, target);
    }

    /** A script for stock DuckDB, to be run in the project's folder. */
    public static String export(Job job, String title, UnaryOperator<String> describeStep) {
        job.outputs()
                .forEach(output -> output.refusal().ifPresent(what -> {
                    throw Diagnostic.invalid("A DuckDB script cannot write " + what + ".")
                            .withHint("Run the project with 'pintail run'.")
                            .inStep(output.step())
                            .error();
                }));
        Script script =
                new ScriptPrinter(DuckDbSql::refuseSupplied, describeStep, () -> 0, true).print(job, Output::shown);
        List<String> parts = new ArrayList<>();
        parts.add(String.join(
                "\n",
                Quoting.comment(title + ", exported by Pintail for DuckDB 1.5 or later."),
                Quoting.comment("Run it in the project's folder: its paths are relative, as the project's are."),
                Quoting.comment("In one transaction, so that nothing more runs once a check has failed."),
                "SET preserve_insertion_order = true;",
                JOINS_AS_WRITTEN + ";",
                "BEGIN;"));
        script.statements().forEach(statement -> parts.add(statement.sql() + ";"));
        parts.add("ROLLBACK;\n");
        return String.join("\n\n", parts);
    }

    private static Optional<String> refuseSupplied(Rel.Scan scan) {
        if (scan.source() instanceof Source.Loaded supplied) {
            throw Diagnostic.invalid("A DuckDB script cannot get " + supplied.what() + ".")
                    .withHint("Run the project with 'pintail run'.")
                    .inStep(scan.step())
                    .error();
        } else if (scan.source() instanceof Source.Direct direct
                && !direct.stored().equals(direct.file().path())) {
            throw Diagnostic.invalid("A DuckDB script cannot get a file from an archive.")
                    .inStep(scan.step())
                    .error();
        }
        return Optional.empty();
    }

    /** Creates a table for a scan's source: filled if the engine reads it by itself, else empty. */
    public static String load(String table, Rel.Scan scan, OptionalLong firstRows) {
        List<String> columns = IntStream.range(0, scan.columns().size())
                .mapToObj(DuckDbSql::loadedColumn)
                .toList();
        if (scan.source() instanceof Source.Direct direct) {
            return "CREATE TABLE " + table + " AS FROM " + DuckDbFiles.read(direct, columns, false)
                    + (firstRows.isPresent() ? " LIMIT " + firstRows.getAsLong() : "");
        }
        return create("TABLE " + table, scan.columns());
    }

    static String create(String what, List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i ->
                        loadedColumn(i) + " " + DuckDbOps.type(columns.get(i).type()))
                .collect(Collectors.joining(", ", "CREATE " + what + " (", ")"));
    }

    /** Creates a table that holds a SELECT's rows, as a loaded source would. */
    public static String keep(String table, String select, int width) {
        String columns = IntStream.range(0, Math.max(1, width))
                .mapToObj(DuckDbSql::loadedColumn)
                .collect(Collectors.joining(", "));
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

    /** Copies a held table in the order of its last columns, and adds each row's place, from 1, among those that share them. */
    public static String numberWithinKeys(String table, String held, int others, int keys) {
        String order = IntStream.range(others, others + keys)
                .mapToObj(DuckDbSql::loadedColumn)
                .collect(Collectors.joining(", "));
        return "CREATE TEMP TABLE " + table + " AS SELECT *, "
                + (keys == 0 ? "rowid + 1" : "row_number() OVER (PARTITION BY " + order + " ORDER BY rowid)") + " AS "
                + loadedColumn(others + keys) + " FROM " + held + (keys == 0 ? "" : " ORDER BY " + order + ", rowid");
    }

    public static String drop(String table) {
        return "DROP TABLE IF EXISTS " + table;
    }

    /** Makes a connection keep track of its progress, and take long chains of steps. */
    public static String sessionSettings() {
        return "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET max_expression_depth = 100000; "
                + JOINS_AS_WRITTEN;
    }

    static String loadedColumn(int index) {
        return "c" + index;
    }
}
