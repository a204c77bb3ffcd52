package dev.pintail.connector.jdbc;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams the result of a query in another database. */
public final class JdbcReader {
    private JdbcReader() {}

    /** @param types of the scan's columns */
    public static void read(
            Source.Remote source, List<Type> types, TaskMonitor monitor, Consumer<@Nullable Object[]> receiver) {
        try (JdbcConnection connection = new JdbcConnection(source.link(), false).under(monitor)) {
            String text = source.selection().text();
            connection.attempt("does not give the rows", () -> {
                if (!source.selection().isQuery()
                        && JdbcTable.find(connection, text).isEmpty()) {
                    throw Diagnostic.failed("The database has no table " + Wording.quote(text) + ".")
                            .withHint(NameSuggestions.hint(text, connection.tables()))
                            .inOption("table")
                            .error();
                }
                JdbcSql.Bound query = connection.sql.select(source.selection());
                if (source.columnsOnly()) {
                    describe(connection, query, receiver);
                    return true;
                }
                return connection.query(withNestedTimesAsJson(connection, query, types), 0, rows -> {
                    copy(rows, JdbcColumn.of(rows, connection), types, receiver);
                    return true;
                });
            });
        }
    }

    /** DuckDB's driver passes a time within a list or a struct through the machine's zone. */
    private static JdbcSql.Bound withNestedTimesAsJson(JdbcConnection connection, JdbcSql.Bound query, List<Type> types)
            throws SQLException, IOException {
        if (connection.product != Product.DUCKDB || !types.contains(Type.JSON)) {
            return query;
        }
        List<Boolean> asJson = new ArrayList<>();
        for (JdbcColumn column : connection.columns(query)) {
            asJson.add(column.kind() == Type.Kind.JSON && column.typeName().contains("timestamp"));
        }
        return asJson.contains(true) ? JdbcSql.withJson(query, asJson) : query;
    }

    /** Infers the type of a column that declares none from its values. */
    private static final class TypeInference {
        boolean text;
        boolean fraction;
        boolean decimal;
        int wholeDigits;
        int scale;

        void note(@Nullable Object value) {
            text |= value != null && !(value instanceof Number);
            fraction |= value instanceof Double;
            decimal |= value instanceof BigDecimal;
            if (value instanceof Long || value instanceof BigDecimal) {
                BigDecimal exact = new BigDecimal(value.toString());
                wholeDigits = Math.max(wholeDigits, Math.max(1, exact.precision() - exact.scale()));
                scale = Math.max(scale, exact.scale());
            }
        }

        /** Text, where no number type would hold every digit. */
        Type type() {
            if (text || wholeDigits + scale > Type.MOST_DIGITS || (fraction && wholeDigits > 15)) {
                return Type.TEXT;
            } else if (fraction) {
                return Type.FLOAT;
            } else if (decimal) {
                return Type.decimal(wholeDigits, scale);
            }
            return wholeDigits > 0 ? Type.INTEGER : Type.NONE;
        }
    }

    private static void describe(JdbcConnection connection, JdbcSql.Bound query, Consumer<@Nullable Object[]> receiver)
            throws SQLException, IOException {
        List<JdbcColumn> columns = connection.columns(query);
        IdentityHashMap<JdbcColumn, TypeInference> untyped = new IdentityHashMap<>();
        columns.stream()
                .filter(column -> column.type().isEmpty())
                .forEach(column -> untyped.put(column, new TypeInference()));
        if (!untyped.isEmpty()) {
            connection.query(query, 0, rows -> {
                while (rows.next()) {
                    connection.monitor().stopIfCancelled();
                    for (Map.Entry<JdbcColumn, TypeInference> column : untyped.entrySet()) {
                        column.getValue().note(column.getKey().value(rows));
                    }
                }
                return true;
            });
        }
        for (JdbcColumn column : columns) {
            Type type = column.type()
                    .orElseGet(() -> Objects.requireNonNull(untyped.get(column)).type());
            receiver.accept(
                    new Object[] {column.name(), type.kind().name(), (long) type.precision(), (long) type.scale()});
        }
    }

    private static void copy(
            ResultSet rows, List<JdbcColumn> columns, List<Type> types, Consumer<@Nullable Object[]> receiver)
            throws SQLException {
        if (columns.size() != types.size()) {
            throw Diagnostic.failed("The columns changed while they were being read.")
                    .withHint("Run again.")
                    .error();
        }
        while (rows.next()) {
            @Nullable Object[] row = new Object[columns.size()];
            for (int i = 0; i < row.length; i++) {
                Object value = columns.get(i).value(rows);
                row[i] = value == null ? null : as(types.get(i), value, columns.get(i));
            }
            receiver.accept(row);
        }
    }

    private static Object as(Type type, Object value, JdbcColumn column) {
        if (type.is(Type.Kind.TEXT)) {
            return value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
        } else if (type.is(Type.Kind.FLOAT) && value instanceof Number number) {
            return number.doubleValue();
        } else if (type.is(Type.Kind.DECIMAL)
                && value instanceof BigDecimal exact
                && exact.scale() <= type.scale()
                && exact.precision() - exact.scale() <= Math.max(1, type.wholeDigits())) {
            return exact.setScale(type.scale());
        } else if (type.is(Type.Kind.INTEGER) ? value instanceof Long : !type.isNumber() && !type.is(Type.Kind.NONE)) {
            return value;
        }
        throw Diagnostic.failed("Column " + Wording.quote(column.name()) + " holds " + value + ", which is no "
                        + type.label() + " of its size.")
                .withHint("Cast it in a query, or run again if the table was changing.")
                .error();
    }
}
