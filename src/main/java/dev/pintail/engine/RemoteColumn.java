package dev.pintail.engine;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/**
 * A column of another database's result.
 *
 * @param type empty if only its values can tell, as in SQLite
 */
record RemoteColumn(int index, String name, int jdbcType, String typeName, Optional<Type> type) {
    private static final LocalDateTime FIRST = LocalDateTime.of(1, 1, 1, 0, 0);
    private static final LocalDateTime LAST = LocalDateTime.of(9999, 12, 31, 23, 59, 59);

    static List<RemoteColumn> of(ResultSetMetaData result, Product product) throws SQLException {
        List<RemoteColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            String typeName = String.valueOf(result.getColumnTypeName(i)).toLowerCase(Locale.ROOT);
            columns.add(
                    product == Product.SQLITE
                            ? new RemoteColumn(
                                    i, result.getColumnLabel(i), Types.JAVA_OBJECT, typeName, Optional.empty())
                            : new RemoteColumn(
                                    i,
                                    result.getColumnLabel(i),
                                    result.getColumnType(i),
                                    typeName,
                                    Optional.ofNullable(declared(result, i, typeName))));
        }
        return columns;
    }

    private static @Nullable Type declared(ResultSetMetaData result, int i, String name) throws SQLException {
        if (name.matches("jsonb?|(struct|map)\\(.*") || result.getColumnType(i) == Types.ARRAY) {
            return Type.JSON;
        } else if (name.matches("u?hugeint|u(tiny|small|big)int|uinteger|.* unsigned")) {
            return null;
        } else if (name.startsWith("timestamp")) {
            return Type.TIMESTAMP;
        }
        int precision = result.getPrecision(i);
        return switch (result.getColumnType(i)) {
            case Types.BOOLEAN, Types.BIT -> precision > 1 && name.equals("bit") ? Type.TEXT : Type.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Type.INTEGER;
            case Types.NUMERIC, Types.DECIMAL ->
                precision < 1
                                || precision > Type.MOST_DIGITS
                                || result.getScale(i) < 0
                                || result.getScale(i) > precision
                        ? null
                        : Type.decimal(precision - result.getScale(i), result.getScale(i));
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> name.equals("money") ? Type.TEXT : Type.FLOAT;
            case Types.DATE -> Type.DATE;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP;
            default -> Type.TEXT;
        };
    }

    /** The cell as a value of the plan. Times are in UTC, and an infinite one is the first or the last there is. */
    @Nullable
    Object value(ResultSet row) throws SQLException {
        Object stored = row.getObject(index);
        if (stored == null) {
            return null;
        } else if (stored instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (stored instanceof Blob blob) {
            return HexFormat.of().formatHex(blob.getBytes(1, Math.toIntExact(blob.length())));
        }
        return switch (type.map(Type::kind).orElse(Type.Kind.NONE)) {
            case TEXT -> stored instanceof String ? stored : row.getString(index);
            case BOOLEAN -> row.getBoolean(index);
            case JSON -> typeName.matches("jsonb?") ? row.getString(index) : json(stored);
            case DATE ->
                bounded(row.getObject(index, LocalDate.class).atStartOfDay()).toLocalDate();
            case TIMESTAMP -> {
                if (jdbcType != Types.TIMESTAMP_WITH_TIMEZONE && !typeName.equals("timestamptz")) {
                    yield bounded(row.getObject(index, LocalDateTime.class));
                }
                OffsetDateTime time = row.getObject(index, OffsetDateTime.class);
                yield Math.abs(time.getYear()) > LAST.getYear()
                        ? bounded(time.toLocalDateTime())
                        : time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
            }
            default -> number(stored);
        };
    }

    private static Object number(Object stored) {
        if (stored instanceof Float) {
            return Double.valueOf(stored.toString());
        } else if (stored instanceof BigInteger whole) {
            return new BigDecimal(whole);
        }
        return stored instanceof Number whole && !(stored instanceof Double || stored instanceof BigDecimal)
                ? (Object) whole.longValue()
                : stored;
    }

    private static LocalDateTime bounded(LocalDateTime time) {
        return time.isBefore(FIRST) ? FIRST : time.getYear() > LAST.getYear() ? LAST : time;
    }

    private static String json(@Nullable Object value) throws SQLException {
        if (value instanceof java.sql.Array array) {
            return json(array.getArray());
        } else if (value instanceof DuckDBStruct struct) {
            return json(struct.getMap());
        } else if (value instanceof Object[] items) {
            StringJoiner all = new StringJoiner(",", "[", "]");
            for (Object item : items) {
                all.add(json(item));
            }
            return all.toString();
        } else if (value instanceof Map<?, ?> members) {
            StringJoiner all = new StringJoiner(",", "{", "}");
            for (Map.Entry<?, ?> member : members.entrySet()) {
                all.add(json(String.valueOf(member.getKey())) + ":" + json(member.getValue()));
            }
            return all.toString();
        }
        return value == null || value instanceof Number || value instanceof Boolean
                ? String.valueOf(value)
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value.toString())) + '"';
    }
}
