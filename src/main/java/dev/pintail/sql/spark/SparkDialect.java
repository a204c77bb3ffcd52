package dev.pintail.sql.spark;

import dev.pintail.diagnostic.Resources;
import dev.pintail.plan.Rel;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.Macros;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.PrintedRelation;
import dev.pintail.sql.SqlDialect;
import dev.pintail.sql.SqlTemplates;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spark SQL, from 4.0 on, in ANSI mode and in UTC. A nested value is its compact JSON text. */
final class SparkDialect implements SqlDialect {
    /** Those of Spark 4, and the names that it gives a meaning of its own. */
    static final Set<String> KEYWORDS =
            Set.of(Resources.text(SparkDialect.class, "keywords.txt").split("\\s+"));

    final Macros macros = new Macros(
            this,
            (name, parameters, result) -> parameters.stream()
                    .map(parameter -> identifier(parameter.hint()) + " " + SparkCode.type(parameter.type()))
                    .collect(Collectors.joining(
                            ", ",
                            "CREATE OR REPLACE TEMP FUNCTION " + name + "(",
                            ") RETURNS " + SparkCode.type(result) + " RETURN")));

    private final Map<Expr.Variable, String> facts = new LinkedHashMap<>();

    @Override
    public String identifier(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String literal(Expr.Literal literal) {
        Object value = literal.value();
        Type type = literal.type();
        if (value == null) {
            return "CAST(NULL AS " + SparkCode.type(type) + ")";
        }
        return switch (type.kind()) {
            case TEXT -> SparkCode.text(value.toString());
            case JSON -> SparkCode.text(SparkJson.compact(value.toString()));
            case BOOLEAN -> value.toString();
            case INTEGER -> (Long) value < 0 ? "(" + value + "L)" : value + "L";
            default -> "CAST('" + spelt(value) + "' AS " + SparkCode.type(type) + ")";
        };
    }

    private static String spelt(Object value) {
        if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        }
        return value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
    }

    @Override
    public String call(Expr.Call call, ExprPrinter exprs) {
        return new SparkOps(new SparkCode(exprs), call).sql();
    }

    /** Spark takes no function of a script's within a lambda, nor a lambda within its arguments. */
    @Override
    public String routine(Expr.Use use, ExprPrinter exprs) {
        return exprs.isInLambda() || hasLambda(exprs.list(use.children()))
                ? exprs.print(use.inlined())
                : macros.call(use, exprs);
    }

    @Override
    public boolean canSubstitute(String value, String within) {
        return macros.calledIn(within).findAny().isEmpty() || !hasLambda(value);
    }

    boolean hasLambda(String sql) {
        return macros.occurs(" -> ", sql);
    }

    /** Nor does it take one in a LATERAL VIEW. */
    private static Expr inlined(Expr expr) {
        return expr instanceof Expr.Use use ? inlined(use.inlined()) : expr.map(SparkDialect::inlined);
    }

    @Override
    public boolean isBracketed(Expr.Call call) {
        return SqlTemplates.standard(call.op())
                .filter(template -> template.startsWith("("))
                .isPresent();
    }

    @Override
    public String cast(Expr.Cast cast, ExprPrinter exprs) {
        return new SparkCasts(new SparkCode(exprs))
                .cast(exprs.print(cast.value()), cast.value().type(), cast.type());
    }

    @Override
    public String lambda(List<String> parameters, String body) {
        return (parameters.size() == 1 ? parameters.get(0) : "(" + String.join(", ", parameters) + ")") + " -> " + body;
    }

    @Override
    public String measure(AggregateCall measure, @Nullable List<Column> window, ExprPrinter exprs) {
        return new SparkAggregates(new SparkCode(exprs), measure, window).sql();
    }

    @Override
    public String variable(Expr.Variable variable, ExprPrinter exprs) {
        return switch (variable.meaning()) {
            case PARAMETER -> exprs.print(variable.today());
            case RUN_ID, RUN_TIME ->
                "session." + facts.computeIfAbsent(variable, unused -> "pintail_" + variable.name());
            case SECRET -> "session." + facts.computeIfAbsent(variable, unused -> "pintail_secret_" + facts.size());
            case FILE_TIME, TITLES, EACH_FILE, ROW_INDEX -> throw SparkLimitation.FILE_FACTS.refusal();
        };
    }

    /** @param sameRun whether the script keeps today's run id and time */
    List<String> declarations(boolean sameRun) {
        return facts.entrySet().stream()
                .map(fact -> "DECLARE OR REPLACE VARIABLE " + fact.getValue() + " STRING;\nSET VARIABLE "
                        + fact.getValue() + " = " + value(fact.getKey(), sameRun) + ";")
                .toList();
    }

    private String value(Expr.Variable fact, boolean sameRun) {
        if (fact.meaning() == Expr.Variable.Meaning.SECRET) {
            // Spark has no function of its own for the environment.
            String value = "reflect('java.lang.System', 'getenv', " + SparkCode.text(fact.name()) + ")";
            return "CASE WHEN coalesce(" + value + ", 'null') IN ('', 'null') THEN raise_error("
                    + SparkCode.text(ExportPrinter.unsetSecret(fact)) + ") ELSE " + value + " END";
        } else if (sameRun) {
            return literal((Expr.Literal) fact.today());
        }
        return fact.meaning() == Expr.Variable.Meaning.RUN_ID
                ? "date_format(now(), 'yyyyMMdd') || 'T' || date_format(now(), 'HHmmss-') || left(uuid(), 6)"
                : "date_format(now(), 'yyyy-MM-dd') || 'T' || date_format(now(), 'HH:mm:ss') || 'Z'";
    }

    @Override
    public String except() {
        return "EXCEPT";
    }

    /** Spark takes raise_error for deterministic, and would move it past a filter. */
    @Override
    public String passed() {
        return "spark_partition_id() >= 0";
    }

    @Override
    public String failure(String message) {
        return "raise_error(" + message + ")";
    }

    @Override
    public Unnesting unnest(List<Expr> values, ExprPrinter exprs, String alias) {
        List<String> lists =
                values.stream().map(list -> exprs.bare(inlined(list))).toList();
        String name = identifier(alias);
        String zipped = lists.size() == 1
                ? lists.get(0)
                : "arrays_zip("
                        + lists.stream().map(list -> "concat(" + list + ")").collect(Collectors.joining(", ")) + ")";
        String item = identifier(alias + " item");
        String index = identifier(alias + " index");
        List<String> items = IntStream.range(0, lists.size())
                .mapToObj(i -> name + "." + item + (lists.size() == 1 ? "" : ".`" + i + "`"))
                .toList();
        String clause = "\nLATERAL VIEW posexplode(" + zipped + ") " + name + " AS " + index + ", " + item;
        return new Unnesting(items, name + "." + index + " + 1L", clause);
    }

    @Override
    public boolean hasAsOfJoin() {
        return false;
    }

    @Override
    public String singleRow() {
        return "range(1)";
    }

    @Override
    public Optional<String> rowIndex() {
        return Optional.empty();
    }

    @Override
    public PrintedRelation userSql(Rel.Sql sql, List<PrintedRelation> inputs, NameAllocator relations) {
        throw SparkLimitation.USER_SQL.refusal();
    }
}
