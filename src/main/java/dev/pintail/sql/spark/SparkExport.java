package dev.pintail.sql.spark;

import dev.pintail.plan.Field;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.ScriptLayout;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.duckdb.DuckDbDialect;
import dev.pintail.sql.duckdb.DuckDbFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A script for {@code spark-sql -f}. */
public final class SparkExport extends ExportPrinter {
    private static final String SETTINGS = """
            SET spark.sql.variable.substitute = false;
            SET spark.sql.ansi.enabled = true;
            SET spark.sql.decimalOperations.allowPrecisionLoss = false;
            SET spark.sql.caseSensitive = false;
            SET spark.sql.parser.escapedStringLiterals = false;
            SET spark.sql.timestampType = TIMESTAMP_LTZ;
            SET spark.sql.session.timeZone = UTC;
            SET spark.sql.files.ignoreCorruptFiles = false;
            -- Otherwise a row with too many or too few cells is noticed only if all columns are read.
            SET spark.sql.csv.parser.columnPruning.enabled = false;
            -- These keep planning short: they would copy each step's expressions into the next one's.
            SET spark.sql.constraintPropagation.enabled = false;
            SET spark.sql.optimizer.excludedRules = org.apache.spark.sql.catalyst.optimizer.PushDownPredicates;
            SET spark.sql.legacy.storeAnalyzedPlanForView = %s;
            SET spark.sql.analyzer.maxIterations = 1000;""";

    private final SparkDialect dialect = new SparkDialect();
    private final Map<String, Rows> sources = new HashMap<>();

    public SparkExport(ExportPlan export, Optional<ExportPlan.Trial> trial) {
        super("Spark", export, trial);
    }

    public String text() {
        List<String> steps = body();
        ExprPrinter constants = new ExprPrinter(DuckDbDialect.PLAIN, Map.of());
        List<String> parts = new ArrayList<>(List.of(Stream.concat(
                        Stream.of(
                                export.title() + ", exported by Pintail for Spark 4.0 or later.",
                                "Run it in the project's folder with: spark-sql -f THIS_FILE",
                                "",
                                "Each output is a folder. Its part files, joined in the order of their names, are the file that",
                                "Pintail would write. A column named checked stops the script at the first row that fails."),
                        export.parameters().entrySet().stream()
                                .map(parameter -> "Made for the parameter " + parameter.getKey() + " = "
                                        + constants.print(parameter.getValue()).replaceFirst("::[^']*$", "")))
                .map(Quoting::comment)
                .collect(Collectors.joining("\n"))));

        // Stored plans of views are much quicker, but Spark loses track of their columns in joins that go both ways.
        parts.add(SETTINGS.formatted(!export.joinsBothWays()));
        parts.addAll(dialect.declarations(trial.isPresent()));
        parts.addAll(steps);
        return ScriptLayout.of(String.join("\n\n", parts) + "\n");
    }

    @Override
    public SqlDialect dialect() {
        return dialect;
    }

    @Override
    protected String keeping(String table) {
        return "CACHE TABLE " + table + " AS";
    }

    @Override
    public Rows rows(Rel.Scan scan, List<String> names) {
        requireReadable(scan.source());
        return sources.computeIfAbsent(
                scan.source().key(), key -> new SparkSources(this, scan.step()).rows(scan.source(), names.size()));
    }

    /** Spark clears a folder before it works out what goes there. */
    @Override
    protected boolean writesLast(Job job) {
        return true;
    }

    @Override
    protected void write(Output output, PrintedRelation relation) {
        ExprPrinter exprs = relation.exprs(dialect);
        String folder = trial.map(places -> places.outputs().apply(output).toString())
                .orElse(folderOf(output.shown()) + output.shown());
        String start = "INSERT OVERWRITE DIRECTORY " + SparkCode.text(folder) + " USING ";
        List<Field> fields = output.table().schema().fields();
        List<SortKey> order = output.table().order().keys();
        if (output.format() instanceof Output.Parquet) {
            String columns = fields.stream().map(field -> stored(field, exprs)).collect(Collectors.joining(",\n"));
            String select = DuckDbFiles.ordered(output, relation, dialect, columns);
            add(output.step(), start + "parquet\n" + select, true, output);
            return;
        }
        String keys = IntStream.range(0, order.size())
                .mapToObj(i -> ", " + exprs.print(order.get(i).column()) + " AS key" + i)
                .collect(Collectors.joining());
        String noKeys = ", NULL".repeat(order.size());
        List<String> pieces = new ArrayList<>();
        String line;
        if (output.format() instanceof Output.Csv csv) {
            line = csvLine(csv, fields, exprs);
            pieces.add("SELECT 1, " + SparkCode.text(DuckDbFiles.header(csv, fields)) + noKeys);
        } else {
            line = exprs.print(DuckDbFiles.object(fields));
            if (((Output.JsonRecords) output.format()).array()) {
                String orderBy =
                        order.isEmpty() ? "ORDER BY true" : exprs.orderBy(order).strip();
                line += " || if(lead(true) OVER (" + orderBy + "), ',', '')";
                pieces.addAll(List.of("SELECT 1, '['" + noKeys, "SELECT 3, ']'" + noKeys));
            }
        }
        String rows = "SELECT 2 AS piece,\n  " + Quoting.indented(line) + " AS line" + keys;
        pieces.add(0, rows + "\n" + relation.checkedFrom(dialect));
        String byKeys = IntStream.range(0, order.size())
                .mapToObj(i -> ", key" + i + (order.get(i).descending() ? " DESC" : "") + " NULLS LAST")
                .collect(Collectors.joining());
        String options = "text OPTIONS (compression '" + (output.isGzipped() ? "gzip" : "none") + "')";
        String union = Quoting.indented("\n" + String.join("\nUNION ALL ", pieces));
        String select = "SELECT line FROM (" + union + "\n)\nORDER BY piece" + byKeys;
        add(output.step(), start + options + "\n" + select, true, output);
    }

    private String stored(Field field, ExprPrinter exprs) {
        if (field.type().is(Type.Kind.JSON) || field.type().is(Type.Kind.LIST)) {
            throw SparkLimitation.NESTED_PARQUET.refusal();
        }
        String type = field.type().is(Type.Kind.TIMESTAMP) ? "TIMESTAMP_NTZ" : SparkCode.type(field.type());
        return "CAST(" + exprs.print(field.column()) + " AS " + type + ") AS " + parquetName(field.name());
    }

    String parquetName(String name) {
        if (Pattern.compile("[;\\p{Cntrl}]|\\$\\{").matcher(name).find()) {
            throw SparkLimitation.PARQUET_NAME.refusal();
        }
        return dialect.identifier(name);
    }

    /** Spark's own writer has a header in every part, and quotes other cells than DuckDB does. */
    private static String csvLine(Output.Csv csv, List<Field> fields, ExprPrinter exprs) {
        SparkCode code = new SparkCode(exprs);
        String delimiter = String.valueOf(csv.delimiter());
        String quoting =
                SparkCode.text("[\"#\\r\\n]|" + Pattern.quote(delimiter) + (fields.size() == 1 ? "|\\A\\z" : ""));
        String cells = fields.stream()
                .map(field -> exprs.print(Exprs.coalesce(Exprs.asText(field.column()), "")))
                .collect(Collectors.joining(",\n"));
        String quoted = code.each("array(" + Quoting.indented("\n" + cells) + ")", cell -> {
            String escaped = "'\"' || replace(" + cell + ", '\"', '\"\"') || '\"'";
            return SparkCode.when("rlike(" + cell + ", " + quoting + ")", escaped, cell);
        });
        return "array_join(" + quoted + ", " + SparkCode.text(delimiter) + ")";
    }
}
