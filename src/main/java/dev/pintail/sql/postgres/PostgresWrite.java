package dev.pintail.sql.postgres;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Output;
import dev.pintail.plan.Output.DatabaseTable.Mode;
import dev.pintail.plan.ReplaceScope;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExportPrinter;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.jdbc.JdbcSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The statements that put one step's rows into its table, with the checks of a run.
 *
 * @param rows the temporary table that holds them
 * @param trial whether the table's rows must stay as they are even within the transaction, since a rollback resets no sequence
 */
record PostgresWrite(
        Output output, Output.DatabaseTable table, PostgresCatalog.Target target, String rows, boolean trial) {
    /** The output's columns under their own names, as the table that a run creates has them. */
    static String columns(Output output, ExprPrinter exprs, boolean nestedAsText) {
        return output.table().schema().fields().stream()
                .map(field -> {
                    Type type = field.type();
                    String value =
                            exprs.print(type.is(Type.Kind.LIST) ? Op.TO_JSON.of(field.column()) : field.column());
                    boolean nested = type.is(Type.Kind.LIST) || type.is(Type.Kind.JSON);
                    String cast =
                            type.is(Type.Kind.DECIMAL) || (nested && !nestedAsText) ? "::" + declaration(type) : "";
                    String name = PostgresText.exactName(field.name());
                    return name.equals(value + cast) ? name : value + cast + " AS " + name;
                })
                .collect(Collectors.joining(", "));
    }

    private static String declaration(Type type) {
        return new JdbcSql(DatabaseLink.Product.POSTGRESQL, "\"").type(type).toLowerCase(Locale.ROOT);
    }

    private String name() {
        return PostgresCatalog.table(target.name());
    }

    /** @param earlier the writes before this one */
    List<String> statements(List<PostgresWrite> earlier) {
        List<String> statements = new ArrayList<>();
        ReplaceScope scope = table.replacement();
        boolean replaces = table.mode() == Mode.REPLACE;
        if (table.mode() == Mode.CREATE) {
            statements.add(failure("is there already. Set 'mode' to replace, append or upsert.")
                    + "\nWHERE to_regclass(" + PostgresText.text(name()) + ") IS NOT NULL");
            statements.add(create(""));
        } else if (!target.exists()) {
            statements.add(create("IF NOT EXISTS "));
        }
        if (replaces && scope.where().isEmpty() && !scope.allowEmpty()) {
            statements.add(
                    failure("would be emptied, since no rows reach this step. If that is meant, set 'allow_empty'.")
                            + "\nWHERE NOT EXISTS (SELECT FROM " + rows + ") AND EXISTS (SELECT FROM " + name() + ")");
        }
        if (scope.recreate()) {
            statements.addAll(List.of("DROP TABLE " + name(), create("")));
        }
        statements.add(call("fit_to_table", ""));
        if (replaces) {
            earlier.stream()
                    .filter(other -> other.target.name().equals(target.name()))
                    .forEach(other -> statements.add(keeping(other)));
            statements.addAll(requireExact(scope.where()));
        }
        if (replaces && !scope.recreate() && !trial) {
            statements.add(call(
                    "delete_rows",
                    scope.where().isEmpty() ? ", '{}'" : ", ARRAY[" + PostgresText.texts(scope.where()) + "]"));
        }
        statements.addAll(
                table.mode() == Mode.UPSERT ? upsert() : List.of(changing(insert(" OVERRIDING SYSTEM VALUE"))));
        return statements;
    }

    private String create(String condition) {
        StringJoiner parts = new StringJoiner(",\n  ", "CREATE TABLE " + condition + name() + " (\n  ", "\n)");
        output.table()
                .schema()
                .fields()
                .forEach(field -> parts.add(PostgresText.exactName(field.name()) + " " + declaration(field.type())));
        if (!table.keys().isEmpty()) {
            parts.add("PRIMARY KEY (" + PostgresText.exactNames(table.keys(), ", ") + ")");
        }
        return parts.toString();
    }

    private String message(String predicate) {
        return "The table " + Wording.quote(table.name()) + " " + predicate;
    }

    private String failure(String predicate) {
        return "SELECT pg_temp.fail(" + PostgresText.text(ExportPrinter.inStep(output.step(), message(predicate)))
                + ")";
    }

    private String call(String procedure, String more) {
        return "CALL pg_temp." + procedure + "(" + PostgresText.texts(List.of(output.step(), rows, name())) + more
                + ")";
    }

    /** Stops unless the rows of an earlier step stay. */
    private String keeping(PostgresWrite other) {
        String predicate = "would lose rows that an earlier step of this run has written.";
        List<String> keys = table.replacement().where();
        if (keys.isEmpty() || !other.output.table().schema().names().containsAll(keys)) {
            throw Diagnostic.invalid(message(predicate)).inStep(output.step()).error();
        }
        String select = "SELECT " + PostgresText.exactNames(keys, ", ") + " FROM ";
        return failure(predicate) + "\nWHERE EXISTS (" + select + rows + " INTERSECT " + select + other.rows + ")";
    }

    private boolean hasText(List<String> keys) {
        return output.table().schema().fields().stream()
                .anyMatch(field -> keys.contains(field.name()) && field.type().is(Type.Kind.TEXT));
    }

    private List<String> requireExact(List<String> keys) {
        return hasText(keys) ? List.of(call("require_exact_keys", ", " + PostgresText.texts(keys))) : List.of();
    }

    private List<String> upsert() {
        List<String> keys = table.keys();
        List<String> statements = new ArrayList<>(requireExact(keys));
        if (hasText(keys)) {
            // Texts such as 1.5 and 1.50 are one key in a column of another type.
            String list = PostgresText.exactNames(keys, ", ");
            statements.add("SELECT pg_temp.fail("
                    + PostgresText.text(ExportPrinter.inStep(output.step(), "The database takes different keys for "))
                    + " || ROW(" + list + "))\nFROM " + rows + " GROUP BY " + list + " HAVING count(*) > 1");
        }
        String same = each(keys, name -> "t." + name + " = s." + name, " AND ");
        List<String> others = output.table().schema().names().stream()
                .filter(name -> !keys.contains(name))
                .toList();
        if (!others.isEmpty()) {
            statements.add(changing("UPDATE " + name() + " AS t\nSET "
                    + each(others, name -> name + " = s." + name, ", ") + "\nFROM " + rows + " AS s WHERE " + same));
        }
        statements.add(
                changing(insert("") + " AS s WHERE NOT EXISTS (SELECT FROM " + name() + " AS t WHERE " + same + ")"));
        return statements;
    }

    private static String each(List<String> names, UnaryOperator<String> form, String separator) {
        return names.stream().map(PostgresText::exactName).map(form).collect(Collectors.joining(separator));
    }

    private String insert(String identities) {
        return "INSERT INTO " + name() + " ("
                + PostgresText.exactNames(output.table().schema().names(), ", ") + ")" + identities + "\nSELECT * FROM "
                + rows;
    }

    /** EXPLAIN tests a statement and the right to run it. */
    private String changing(String statement) {
        return trial ? "EXPLAIN " + statement : statement;
    }
}
