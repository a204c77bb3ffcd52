package dev.pintail.sql.spark;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.sql.ExportPlan;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.Quoting;
import dev.pintail.sql.ScriptLayout;
import dev.pintail.sql.ScriptParts;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.duckdb.DuckDbDialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
    private final IdentityHashMap<Output, SparkParts> prepared = new IdentityHashMap<>();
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

        // Stored plans of views are much quicker, but Spark loses track of their columns in joins that go both ways,
        // and Spark 4.1 also after a union.
        boolean hasUnion = Rels.inputsFirst(export.job().roots()).stream().anyMatch(Rel.Union.class::isInstance);
        parts.add(SETTINGS.formatted(!export.joinsBothWays() && !hasUnion));

        parts.addAll(dialect.declarations(trial.isPresent()));
        if (!dialect.macros.definitions().isEmpty()) {
            parts.add(String.join("\n", dialect.macros.definitions()));
        }
        parts.addAll(steps);
        return SparkCode.withPlainQuotes(ScriptLayout.of(String.join("\n\n", parts) + "\n", SparkDialect.KEYWORDS));
    }

    @Override
    public SqlDialect dialect() {
        return dialect;
    }

    @Override
    public Optional<String> passes(Rel.Check check, ExprPrinter exprs) {
        return dialect.hasLambda(exprs.print(check.failure()))
                ? Optional.empty()
                : Optional.of(dialect.macros.passes(check, exprs));
    }

    /** From Spark 4.1, CACHE TABLE AS gives the WITH queries of all such tables the same ids, so a join reads the wrong one. */
    @Override
    protected String keeping(String table, String query) {
        return naming(table) + "\n" + query + ";\nCACHE TABLE " + table;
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
    protected Optional<String> unwritable(Output output) {
        return ScriptParts.refusal(output);
    }

    String path(Output output) {
        return trial.map(places -> places.outputs().apply(output).toString())
                .orElse(folderOf(output.shown()) + output.shown());
    }

    @Override
    protected void prepare(Output output, PrintedRelation relation) {
        if (!output.parts().keys().isEmpty()) {
            SparkParts parts = new SparkParts(this, output, path(output), relation, dialect.macros);
            add(output.step(), "Each value needs a file of its own.", parts.guardNames());
            add(output.step(), "Rows of an earlier run must not be lost, nor counted twice.", parts.guardEarlier());
            prepared.put(output, parts);
        }
    }

    @Override
    protected void write(Output output, PrintedRelation relation) {
        SparkParts parts = prepared.get(output);
        if (parts == null) {
            add(
                    output.step(),
                    SparkWriting.of(this, output, relation, Optional.empty()).to(path(output)),
                    true,
                    output);
        } else {
            parts.write();
        }
    }

    String parquetName(String name) {
        if (Pattern.compile("[;\\p{Cntrl}]|\\$\\{").matcher(name).find()) {
            throw SparkLimitation.PARQUET_NAME.refusal();
        }
        return dialect.identifier(name);
    }
}
