package dev.pintail.sql.duckdb;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.NameAllocator;
import dev.pintail.sql.Quoting;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** DuckDB's SQL for a script, in which parameters and the facts of a run are variables. */
final class DuckDbScriptDialect extends ReadableDuckDbDialect {
    private static final long FIRST_UNCOMMITTED_ROW = 36_028_797_018_960_000L;

    private final Map<String, Expr> parameters;
    private final boolean sameRun;
    private final Function<Source.Direct, String> paths;
    private final NameAllocator names = new NameAllocator();
    private final Map<String, String> parameterNames = new LinkedHashMap<>();
    private final Map<Expr.Variable, String> facts = new LinkedHashMap<>();
    private final List<String> settingFacts = new ArrayList<>();

    /** @param sameRun whether the script keeps today's run id and time */
    DuckDbScriptDialect(Map<String, Expr> parameters, boolean sameRun, Function<Source.Direct, String> paths) {
        super("CREATE TEMP MACRO");
        this.parameters = parameters;
        this.sameRun = sameRun;
        this.paths = paths;
        parameters.keySet().forEach(name -> parameterNames.put(name, names.fresh(name)));
    }

    @Override
    public String variable(Expr.Variable variable, ExprPrinter exprs) {
        if (variable.meaning() == Expr.Variable.Meaning.PARAMETER) {
            return get(String.valueOf(parameterNames.get(variable.name())))
                    + (variable.type().is(Type.Kind.TEXT) ? "" : "::" + DuckDbOps.type(variable.type()));
        } else if (!facts.containsKey(variable)) {
            facts.put(variable, names.fresh(variable.name()));
            settingFacts.add(setting(variable, exprs));
        }
        return get(String.valueOf(facts.get(variable)));
    }

    private static String get(String name) {
        return "getvariable(" + Quoting.text(name) + ")";
    }

    private String setting(Expr.Variable variable, ExprPrinter exprs) {
        String today = exprs.print(variable.today());
        String set = "SET VARIABLE " + identifier(String.valueOf(facts.get(variable))) + " = ";
        String now = DuckDbOps.template((Expr.Call) Op.NOW.of());
        return switch (variable.meaning()) {
            case RUN_ID ->
                set + (sameRun ? today : "strftime(" + now + ", '%Y%m%dT%H%M%S-') || left(uuid()::VARCHAR, 6)") + ";";
            case SECRET ->
                Quoting.comment("A secret. The duckdb command has getenv, and another client must define it.") + "\n"
                        + set + (sameRun ? today : "getenv(" + Quoting.text(variable.name()) + ")") + ";\nSELECT error("
                        + Quoting.text(ExportPrinter.unsetSecret(variable)) + ")\nWHERE coalesce("
                        + get(String.valueOf(facts.get(variable))) + ", '') = '';";
            case RUN_TIME -> set + (sameRun ? today : "strftime(" + now + ", '%Y-%m-%dT%H:%M:%SZ')") + ";";
            case FILE_TIME ->
                set + "(SELECT strftime(make_timestamp(epoch_us(last_modified)), '%Y-%m-%dT%H:%M:%SZ') FROM read_blob("
                        + paths.apply(Objects.requireNonNull(variable.file())) + "));";
            case TITLES -> {
                Source.Csv csv = (Source.Csv) Objects.requireNonNull(variable.file());
                String message =
                        "The title lines of " + Wording.quote(csv.file().shown())
                                + " have changed, and a step uses them. " + ExportPrinter.EXPORT_AGAIN;
                yield set + today + ";\n" + DuckDbFiles.titlesGuard(csv, paths.apply(csv), message) + ";";
            }
            case PARAMETER, ROW_INDEX, EACH_FILE ->
                throw new IllegalStateException("DuckDB numbers its rows, and parameters are set apart");
        };
    }

    @Override
    public Optional<String> rowIndex() {
        String help = "A row's index: a transaction's rowid starts at this number.";
        Column id = Column.root("id", Type.INTEGER);
        String nth = macros.define(
                "nth", help, List.of(id), Type.INTEGER, own -> own.print(id) + " % " + FIRST_UNCOMMITTED_ROW);
        return Optional.of(nth + "(" + DuckDbSql.ROW_INDEX + ")");
    }

    private String today(String parameter) {
        Expr value = Objects.requireNonNull(parameters.get(parameter));
        if (value instanceof Expr.Literal literal
                && literal.value() instanceof Number number
                && !(number instanceof Double)) {
            return number instanceof BigDecimal exact ? exact.toPlainString() : number.toString();
        }
        return new ExprPrinter(this, Map.of()).print(value);
    }

    /** The statements at the top, which the script's user edits. */
    List<String> parameters(Set<String> fixed) {
        if (parameters.isEmpty()) {
            return List.of();
        }
        StringJoiner lines = new StringJoiner("\n");
        parameterNames.forEach((parameter, name) -> {
            if (fixed.contains(parameter)) {
                lines.add(Quoting.comment(
                        "The steps were planned for this value. For another, export again with --param."));
            }
            lines.add("SET VARIABLE " + identifier(name) + " = " + today(parameter) + ";");
        });
        return List.of(ExportPrinter.heading(List.of("Parameters")) + "\n" + lines);
    }

    /** What the statements that have been printed need before them. */
    List<String> declarations(Set<String> fixed) {
        List<String> parts = new ArrayList<>();
        parameterNames.forEach((parameter, name) -> {
            Type type = Objects.requireNonNull(parameters.get(parameter)).type();
            String value = get(name);
            String complaint;
            String wrong;
            if (fixed.contains(parameter)) {
                complaint = "was fixed when the script was made. Export the project again with --param.";
                wrong = value + " IS DISTINCT FROM " + today(parameter);
            } else if (type.is(Type.Kind.TEXT)) {
                complaint = "must be text.";
                wrong = "typeof(" + value + ") <> 'VARCHAR'";
            } else {
                complaint = "must be a value like " + today(parameter) + ".";
                wrong = "typeof(" + value + ") = 'VARCHAR' OR coalesce(try_cast(" + value + " AS "
                        + DuckDbOps.type(type) + ") <> " + value + ", true)";
            }
            parts.add("SELECT error(" + Quoting.text("The parameter " + Wording.quote(parameter) + " " + complaint)
                    + ")\nWHERE " + wrong + ";");
        });
        parts.addAll(settingFacts);
        if (!macros.definitions().isEmpty()) {
            parts.add(String.join("\n", macros.definitions()));
        }
        return parts;
    }

    @Override
    public String call(Expr.Call call, ExprPrinter exprs) {
        if (call.op() == Op.UNICODE_DATA) {
            throw Diagnostic.invalid("A DuckDB script has only the form NFC of unicodedata.")
                    .withHint("To drop accents, use a clean step. Or export a bundle.")
                    .error();
        }
        return super.call(call, exprs);
    }
}
