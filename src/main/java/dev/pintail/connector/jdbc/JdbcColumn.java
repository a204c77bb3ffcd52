package dev.pintail.connector.jdbc;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.jdbc.CatalogQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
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
 * @param typeName in lower case
 * @param declaration the type with its size, as a cast takes it
 * @param type empty if only its values can tell, as in SQLite
 */
record JdbcColumn(
        Product product,
        int index,
        String name,
        int jdbcType,
        String typeName,
        String declaration,
        int precision,
        int scale,
        Optional<Type> type) {
    private static final LocalDateTime FIRST = LocalDateTime.of(1, 1, 1, 0, 0);
    private static final LocalDateTime LAST = LocalDateTime.of(9999, 12, 31, 23, 59, 59);
    /** Drivers give infinity as a year beyond this one. */
    private static final int INFINITE_YEAR = 290_000;

    private static final int MONEY_DIGITS = 19;

    static List<JdbcColumn> of(ResultSet rows, JdbcConnection connection) throws SQLException, IOException {
        ResultSetMetaData result = rows.getMetaData();
        List<JdbcColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            columns.add(of(result, i, connection));
        }
        return columns;
    }

    private static JdbcColumn of(ResultSetMetaData result, int i, JdbcConnection connection)
            throws SQLException, IOException {
        Product product = connection.product;
        String spelt = String.valueOf(result.getColumnTypeName(i));
        String typeName = spelt.toLowerCase(Locale.ROOT);
        String name = result.getColumnLabel(i);
        if (product == Product.SQLITE) {
            return new JdbcColumn(product, i, name, Types.JAVA_OBJECT, typeName, spelt, 0, 0, Optional.empty());
        } else if (product == Product.POSTGRESQL && typeName.equals("money")) {
            List<List<String>> found = connection.texts(CatalogQueries.POSTGRES_MONEY_SCALE);
            int scale = Integer.parseInt(found.get(0).get(0));
            Optional<Type> type = Optional.of(Type.decimal(MONEY_DIGITS - scale, scale));
            return new JdbcColumn(product, i, name, Types.DOUBLE, typeName, spelt, MONEY_DIGITS, scale, type);
        }
        int precision = result.getPrecision(i);
        int scale = result.getScale(i);
        int jdbcType = result.getColumnType(i);
        String declaration = declaration(jdbcType, spelt, precision, scale);
        Optional<Type> type = Optional.ofNullable(declared(jdbcType, typeName, precision, scale));
        return new JdbcColumn(product, i, name, jdbcType, typeName, declaration, precision, scale, type);
    }

    private static String declaration(int jdbcType, String name, int precision, int scale) {
        boolean unsized = precision <= 0 || precision == Integer.MAX_VALUE;
        if (name.startsWith("_")) {
            return name.substring(1) + "[]";
        } else if (unsized || name.contains("(") || name.matches("(?i).*text|timestamp_.*")) {
            return name;
        }
        return switch (jdbcType) {
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR -> name + "(" + precision + ")";
            case Types.NUMERIC, Types.DECIMAL ->
                name + "(" + precision + (name.equalsIgnoreCase("decfloat") ? "" : ", " + scale) + ")";
            case Types.TIME, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                name.replaceFirst("^\\w+", "$0(" + scale + ")");
            default -> name;
        };
    }

    /** NONE if the column declares no type. */
    Type.Kind kind() {
        return type.map(Type::kind).orElse(Type.Kind.NONE);
    }

    boolean isPadded() {
        return jdbcType == Types.CHAR || jdbcType == Types.NCHAR;
    }

    boolean isArray() {
        return jdbcType == Types.ARRAY;
    }

    boolean isZoned() {
        return jdbcType == Types.TIMESTAMP_WITH_TIMEZONE || typeName.equals("timestamptz");
    }

    private static @Nullable Type declared(int jdbcType, String name, int precision, int scale) {
        if (name.matches("jsonb?|(struct|map)\\(.*") || jdbcType == Types.ARRAY) {
            return Type.JSON;
        } else if (name.matches("u?hugeint|u(tiny|small|big)int|uinteger|bigint unsigned|decfloat")) {
            return null;
        } else if (name.equals("year")) {
            return Type.INTEGER;
        } else if (name.startsWith("timestamp")) {
            return Type.TIMESTAMP;
        }
        return switch (jdbcType) {
            case Types.BOOLEAN, Types.BIT -> precision > 1 && name.equals("bit") ? Type.TEXT : Type.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Type.INTEGER;
            case Types.NUMERIC, Types.DECIMAL ->
                precision < 1 || precision > Type.MOST_DIGITS || scale < 0 || scale > precision
                        ? null
                        : Type.decimal(precision - scale, scale);
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Type.FLOAT;
            case Types.DATE -> Type.DATE;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Type.TIMESTAMP;
            default -> Type.TEXT;
        };
    }

    static List<@Nullable Object> values(List<JdbcColumn> columns, ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (JdbcColumn column : columns) {
            values.add(column.value(row));
        }
        return values;
    }

    /** The cell as a value of the plan. Times are in UTC, and an infinite one is the first or the last there is. */
    @Nullable
    Object value(ResultSet row) throws SQLException {
        try {
            return converted(row);
        } catch (SQLException | DateTimeException | IllegalArgumentException e) {
            // MySQL stores dates such as 2026-03-00, at which each of its drivers fails in its own way.
            String problem = "column " + Wording.quote(name) + " holds a value that is no valid " + typeName;
            throw new SQLException(problem + " (" + e.getMessage() + ")", e);
        }
    }

    private @Nullable Object converted(ResultSet row) throws SQLException {
        if (jdbcType == Types.DOUBLE && typeName.equals("money")) {
            return money(row.getString(index), scale);
        } else if (jdbcType == Types.TIME && kind() == Type.Kind.TEXT) {
            // As an object, MySQL's would wrap at 24 hours.
            return row.getString(index);
        }
        Object stored = row.getObject(index);
        if (stored == null) {
            return null;
        } else if (stored instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        } else if (stored instanceof Blob blob) {
            return HexFormat.of().formatHex(blob.getBytes(1, Math.toIntExact(blob.length())));
        }
        return switch (kind()) {
            case TEXT -> stored instanceof String ? stored : row.getString(index);
            case BOOLEAN -> row.getBoolean(index);
            case JSON -> typeName.matches("jsonb?") ? row.getString(index) : json(stored);
            case DATE ->
                bounded((stored instanceof LocalDate day ? day : row.getObject(index, LocalDate.class)).atStartOfDay())
                        .toLocalDate();
            case TIMESTAMP -> bounded(product == Product.MYSQL ? mySqlTime(row) : time(row, index, isZoned()));
            default -> number(stored);
        };
    }

    /** The driver parses the server's text as a float, and fails at a thousands separator. Any locale shows all places. */
    private static @Nullable BigDecimal money(@Nullable String shown, int scale) {
        if (shown == null) {
            return null;
        }
        BigDecimal amount = new BigDecimal(new BigInteger(shown.replaceAll("\\D", "")), scale);
        return shown.contains("-") || shown.contains("(") ? amount.negate() : amount;
    }

    /** Some of its drivers pass even a LocalDateTime through the machine's zone. */
    private LocalDateTime mySqlTime(ResultSet row) throws SQLException {
        Calendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
        utc.setLenient(false);
        return LocalDateTime.ofInstant(row.getTimestamp(index, utc).toInstant(), ZoneOffset.UTC);
    }

    private static LocalDateTime time(ResultSet row, int index, boolean zoned) throws SQLException {
        return zoned ? inUtc(row.getObject(index, OffsetDateTime.class)) : row.getObject(index, LocalDateTime.class);
    }

    private static LocalDateTime inUtc(OffsetDateTime time) {
        return Math.abs(time.getYear()) > LAST.getYear() + 1
                ? time.toLocalDateTime()
                : time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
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

    private LocalDateTime bounded(LocalDateTime time) {
        if (!time.isBefore(FIRST) && time.getYear() <= LAST.getYear()) {
            return time;
        } else if (Math.abs(time.getYear()) < INFINITE_YEAR) {
            throw Diagnostic.failed("Column " + Wording.quote(name) + " holds " + time
                            + ", which is outside the years 1 to 9999.")
                    .withHint("Cast it to text in a query.")
                    .error();
        }
        return time.isBefore(FIRST) ? FIRST : LAST;
    }

    private static String json(@Nullable Object value) throws SQLException {
        if (value instanceof java.sql.Array array && array.getBaseTypeName().matches("timestamp(tz)?")) {
            // As objects, PostgreSQL's would be in the machine's zone.
            boolean zoned = array.getBaseTypeName().endsWith("tz");
            List<@Nullable Object> items = new ArrayList<>();
            try (ResultSet rows = array.getResultSet()) {
                while (rows.next()) {
                    Object item = rows.getObject(2);
                    items.add(item instanceof Timestamp ? time(rows, 2, zoned) : item);
                }
            }
            return json(items.toArray());
        } else if (value instanceof java.sql.Array array) {
            return json(array.getArray());
        } else if (value instanceof OffsetDateTime time) {
            return json(inUtc(time));
        } else if (value instanceof Timestamp time) {
            return json(time.toLocalDateTime());
        } else if (value instanceof LocalDateTime time) {
            return json(JdbcValueComparator.text(time));
        } else if (value instanceof byte[] bytes) {
            return json(HexFormat.of().formatHex(bytes));
        } else if (value instanceof Blob blob) {
            return json(blob.getBytes(1, Math.toIntExact(blob.length())));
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
