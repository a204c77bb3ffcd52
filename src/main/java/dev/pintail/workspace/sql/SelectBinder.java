package dev.pintail.workspace.sql;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.EngineException;
import dev.pintail.engine.SandboxDatabase;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.UserSql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Admits a user's SELECT to a plan: it must parse as harmless, bind in a sealed database, and run on the rows. */
public final class SelectBinder {
    private record Outcome(List<List<String>> columns, boolean settlesOrder) {}

    private SelectBinder() {}

    public static Table table(String step, String text, Map<String, Table> tables, Probe probe) {
        List<Rel.Sql.View> views = new ArrayList<>();
        tables.forEach((name, table) -> views.add(
                new Rel.Sql.View(name, table.schema().fields(), table.order().needed())));
        views.forEach(view -> requireDistinct(new Schema(view.fields()).names(), "column"));
        requireDistinct(tables.keySet(), "table");
        Outcome outcome = probe.remember(UserSql.describe(text, views), Outcome.class, () -> examine(text, views));
        List<Field> fields = outcome.columns.stream()
                .map(column -> field(column.get(0), column.get(1)))
                .toList();
        Schema schema = new Schema(fields);
        Column position = Column.root("row", Type.INTEGER);
        List<Rel> inputs = tables.values().stream().map(Table::rel).toList();
        Rel rel = new Rel.Sql(step, inputs, List.copyOf(views), text, schema.columns(), position);
        Table first = tables.values().iterator().next();
        RowOrder order = new RowOrder(List.of(SortKey.ascending(position)), true);
        RowOrigin origin = RowOrigin.UNKNOWN.withMeta(first.origin().constantMeta());
        Table result = new Table(step, rel, schema, order, origin);
        requireRuns(result, probe);
        List<SortKey> byAll = schema.columns().stream().map(SortKey::ascending).toList();
        return outcome.settlesOrder ? result : result.sortBy(byAll);
    }

    private static void requireDistinct(Collection<String> names, String what) {
        Map<String, String> folded = new HashMap<>();
        for (String name : names) {
            String other = folded.put(name.toLowerCase(Locale.ROOT), name);
            if (other != null) {
                throw Diagnostic.invalid("SQL cannot tell the " + what + " " + Wording.quote(name) + " from "
                                + Wording.quote(other) + ".")
                        .withHint("Rename one of them first.")
                        .error();
            }
        }
    }

    private static Outcome examine(String text, List<Rel.Sql.View> views) {
        try (SandboxDatabase sealed = new SandboxDatabase()) {
            SelectValidator tree = new SelectValidator(
                    sealed.rows(UserSql.parse(text), 1).get(0).get(0));
            tree.requireHarmless(
                    views.stream().map(Rel.Sql.View::name).toList(),
                    sealed.rows(UserSql.BARRED_FUNCTIONS, 1).stream()
                            .map(row -> row.get(0))
                            .collect(Collectors.toSet()));
            List<List<String>> columns = sealed.rows(UserSql.describe(text, views), 2);
            WideComparisonCheck.refuse(sealed, text, views);
            return new Outcome(columns, tree.settlesOrder());
        } catch (EngineException e) {
            throw Diagnostic.invalid("The query is not valid: " + complaint(e)).error();
        }
    }

    private static Field field(String name, String engineType) {
        Type type = UserSql.type(engineType)
                .orElseThrow(() -> Diagnostic.invalid("The column " + Wording.quote(name) + " holds times with a zone.")
                        .withHint("Put timezone('UTC', ...) around it.")
                        .error());
        return new Field(name, Column.root(name, type));
    }

    /** Only this step can make the engine fail. Running it here lets the message name the step. */
    private static void requireRuns(Table result, Probe probe) {
        List<AggregateCall> measures = result.schema().columns().stream()
                .map(column -> AggregateCall.of("last", AggregateCall.AggregateFunction.MAX, Exprs.asText(column)))
                .toList();
        try {
            probe.rows(result.aggregate(List.of(), measures, true)
                    .query(measures.stream().map(AggregateCall::column).toList()));
        } catch (EngineException e) {
            throw Diagnostic.failed("The query fails on the data: " + complaint(e))
                    .error();
        }
    }

    /** DuckDB's words about the user's own SQL, without the class of the error and the statement around it. */
    private static String complaint(EngineException e) {
        return String.valueOf(e.getMessage())
                        .replaceFirst("(?s)\\s*LINE \\d+:.*", "")
                        .replaceFirst("(?s)^.*?([A-Z][\\w ]* Error: )+", "")
                        .replaceAll("\\s+", " ")
                        .replaceFirst("[.!\\s]*$", "")
                + ".";
    }
}
