package dev.pintail.sql.postgres;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A script for psql that reads and writes the tables of one database, in one transaction. */
public final class PostgresExport extends ExportPrinter {
    private static final Pattern QUERY_MARK = Pattern.compile("\0(\\d+)");

    private final PostgresCatalog catalog;
    private final PostgresDialect dialect;
    private final List<PostgresWrite> writes = new ArrayList<>();

    /** The users' queries, whose lines must stay as they are. Until the end, a mark stands for each. */
    private final List<String> queries = new ArrayList<>();

    /** A trial has no commands of psql and no commit. It changes no rows, and leaves each output's for {@link #trialRows}. */
    public PostgresExport(ExportPlan export, Optional<ExportPlan.Trial> trial, PostgresCatalog catalog) {
        super("PostgreSQL", export, trial);
        this.catalog = catalog;
        this.dialect = new PostgresDialect(false, trial.isPresent());
        catalog.reserve(relations);
    }

    /** After a trial, the query for the rows of an output, each as a JSON object. */
    public static String trialRows(int output) {
        return "SELECT * FROM " + trialTable(output);
    }

    /** DuckDB's statement that sorts such lines, so that they can be compared with a run's. */
    public static String sortLines(Path lines, Path sorted) {
        String file = Quoting.text(lines.toString().replaceAll("[*?\\[]", "[$0]"));
        return DuckDbFunctions.spool("FROM read_ndjson_objects(" + file + ") ORDER BY 1", sorted);
    }

    private static String trialTable(int output) {
        return "\"pintail trial " + output + "\"";
    }

    public String text() {
        List<String> steps = body();
        List<String> parts = new ArrayList<>();
        parts.add(Stream.of(
                        export.title() + ", exported by Pintail for PostgreSQL 15 or later.",
                        "Run it with: psql -X -d " + catalog.database() + " -f THIS_FILE",
                        "",
                        "It is one transaction: if a check fails, nothing changes. Each step is a temporary view, with the columns",
                        "that later steps need. OFFSET 0 keeps PostgreSQL from calculating a column again for each use.")
                .map(Quoting::comment)
                .collect(Collectors.joining("\n")));
        parts.add(PostgresText.wrapped(settings()));
        List<String> functions = dialect.functions.declarations(String.join("\n", steps));
        parts.add(heading(List.of("Functions, which last only for this script")));
        parts.addAll(functions);
        steps.forEach(part -> parts.add(QUERY_MARK
                .matcher(PostgresText.wrapped(part))
                .replaceAll(mark -> Matcher.quoteReplacement(queries.get(Integer.parseInt(mark.group(1)))))));
        if (trial.isEmpty()) {
            // A table with deferred checks still to come could not be dropped.
            parts.add("SET CONSTRAINTS ALL IMMEDIATE;\nDISCARD TEMP;\nCOMMIT;");
        }
        return String.join("\n\n", parts) + "\n";
    }

    private String settings() {
        String begin =
                trial.isPresent() ? "SET TRANSACTION" : "\\set ON_ERROR_STOP on\nSET client_encoding = 'UTF8';\nBEGIN";
        String path = catalog.searchPath().isEmpty() ? "''" : PostgresText.exactNames(catalog.searchPath(), ", ");
        return begin + " ISOLATION LEVEL REPEATABLE READ;\nSET LOCAL search_path = " + path + ";\n" + """
                SET LOCAL TimeZone = 'UTC';
                SET LOCAL DateStyle = 'ISO';
                SET LOCAL extra_float_digits = 1;
                SET LOCAL standard_conforming_strings = on;
                SET LOCAL jit = off;""";
    }

    @Override
    public SqlDialect dialect() {
        return dialect;
    }

    @Override
    protected String naming(String view) {
        return "CREATE TEMP VIEW " + view + " AS";
    }

    @Override
    protected Optional<String> unwritable(Output output) {
        return output.format() instanceof Output.DatabaseTable ? Optional.empty() : Optional.of("a file");
    }

    @Override
    public Rows rows(Rel.Scan scan, List<String> names) {
        Source.Remote source = (Source.Remote) scan.source();
        PostgresCatalog.Input input = catalog.input(source);
        String view = dialect.identifier(relations.fresh(scan.step() + "_source"));
        String create = "CREATE TEMP VIEW " + view + PostgresSources.aliases(input) + " AS"
                + (source.selection().isQuery() ? " (\n\0" + queries.size() + "\n)" : " SELECT * FROM " + input.from());
        queries.add(input.from());
        add(scan.step(), create, false, null);
        List<String> columns = PostgresSources.names(input);
        List<String> expected = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i) + " " + input.columns().get(i).type())
                .toList();
        add(
                scan.step(),
                "CALL pg_temp.require_columns(" + PostgresText.texts(List.of(scan.step(), view)) + ", "
                        + PostgresText.texts(expected) + ")",
                false,
                null);
        return new Rows(view, PostgresSources.cells(scan, input), Optional.empty());
    }

    /** No, since {@link #write} itself stores the rows of all outputs before it changes a table. */
    @Override
    protected boolean writesLast(Job job) {
        return false;
    }

    @Override
    protected void write(Output output, PrintedRelation relation) {
        Output.DatabaseTable table = (Output.DatabaseTable) output.format();
        ExprPrinter exprs = relation.exprs(dialect);
        String rows = dialect.identifier(relations.fresh(output.step() + "_new"));
        String from = "\n" + relation.checkedFrom(dialect)
                + exprs.orderBy(output.table().order().needed(), relation.name() + ".")
                        .replaceFirst("^ ", "\n");
        add(
                output.step(),
                keeping(rows, relation.with() + "SELECT " + PostgresWrite.columns(output, exprs, true) + from),
                true,
                null);
        if (trial.isPresent()) {
            add(
                    output.step(),
                    keeping(
                            trialTable(writes.size()),
                            relation.with() + "SELECT " + exprs.print(record(output)) + from),
                    true,
                    null);
        }
        writes.add(new PostgresWrite(output, table, catalog.target(table), rows, trial.isPresent()));
        if (writes.size() == export.job().outputs().size()) {
            for (int i = 0; i < writes.size(); i++) {
                String step = writes.get(i).output().step();
                writes.get(i).statements(writes.subList(0, i)).forEach(statement -> add(step, statement, true, null));
            }
        }
    }

    static Expr record(Output output) {
        return Op.JSON_OBJECT.over(output.table().schema().fields().stream()
                .flatMap(field -> Stream.of(Exprs.expr(field.name()), field.column()))
                .toList());
    }
}
