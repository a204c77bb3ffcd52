package dev.pintail.connector.jdbc;

import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.plan.expr.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The types of a new table's columns. For a database that is not bundled, they come from its driver's list. */
final class JdbcTypeMapping {
    /** A VARCHAR that can be longer than this does not count against a limit for the whole row. */
    private static final long UNLIMITED = 1_000_000;

    /** MySQL's index takes 3,072 bytes. */
    private static final int KEY_CHARACTERS = 750;

    private static final int LONGEST_KEY = 255;

    private record Offered(String name, int jdbcType, long precision, boolean sized) {}

    private final JdbcConnection connection;
    private final List<Offered> offered = new ArrayList<>();
    private final boolean mariaDb;

    JdbcTypeMapping(JdbcConnection connection) throws SQLException {
        this.connection = connection;
        this.mariaDb = connection.version().contains("MariaDB");
        if (connection.product.isBundled()) {
            return;
        }
        try (ResultSet types = connection.jdbc.getMetaData().getTypeInfo()) {
            while (types.next()) {
                String name = types.getString("TYPE_NAME");
                int jdbcType = types.getInt("DATA_TYPE");
                long precision = types.getLong("PRECISION");
                String parameters = types.getString("CREATE_PARAMS");
                if (!types.getBoolean("UNSIGNED_ATTRIBUTE") || jdbcType != Types.BIGINT) {
                    offered.add(new Offered(name, jdbcType, precision, parameters != null && !parameters.isBlank()));
                }
            }
        }
    }

    /** @param keys the number of columns by which rows are found, if this is one of them, or else 0 */
    String of(Type type, int keys) {
        if (connection.product.isBundled()) {
            return connection.sql.type(type);
        }
        boolean mySql = connection.product == Product.MYSQL;
        return switch (type.kind()) {
            case NONE, TEXT, JSON, LIST -> keys > 0 ? keyText(keys) : text();
            // The drivers list BIT first, which most tools show as a byte.
            case BOOLEAN -> mySql ? "BOOLEAN" : first("SMALLINT", Types.BOOLEAN, Types.BIT);
            case INTEGER -> first(decimal(type.wholeDigits(), 0), Types.BIGINT);
            case DECIMAL -> decimal(type.precision(), type.scale());
            case FLOAT -> first("DOUBLE PRECISION", Types.DOUBLE);
            case DATE -> first("DATE", Types.DATE);
            // MySQL's TIMESTAMP ends in 2038, and by default neither keeps a fraction.
            case TIMESTAMP -> mySql ? "DATETIME(6)" : first("TIMESTAMP", Types.TIMESTAMP);
        };
    }

    private static String decimal(int precision, int scale) {
        return "DECIMAL(" + precision + ", " + scale + ")";
    }

    /** A driver lists the closest match for a JDBC type first. */
    private String first(String otherwise, int... jdbcTypes) {
        return IntStream.of(jdbcTypes)
                .boxed()
                .flatMap(wanted -> offered.stream().filter(type -> type.jdbcType == wanted))
                .map(Offered::name)
                .findFirst()
                .orElse(otherwise);
    }

    private String keyText(int keys) {
        String type = "VARCHAR(" + Math.min(LONGEST_KEY, KEY_CHARACTERS / keys) + ")";
        if (connection.product != Product.MYSQL) {
            return type;
        }
        // The default collation would take 'a', 'A' and 'á' for one key.
        return type + " COLLATE " + (mariaDb ? "utf8mb4_nopad_bin" : "utf8mb4_bin");
    }

    private String text() {
        return widest(Types.VARCHAR)
                .filter(type -> type.precision > UNLIMITED && connection.product != Product.MYSQL)
                .map(type -> type.sized ? type.name + "(" + type.precision + ")" : type.name)
                .or(() -> widest(Types.LONGNVARCHAR).map(Offered::name))
                .or(() -> widest(Types.CLOB).map(Offered::name))
                .or(() -> widest(Types.LONGVARCHAR).map(Offered::name))
                .orElse("VARCHAR(4000)");
    }

    private Optional<Offered> widest(int jdbcType) {
        return offered.stream()
                .filter(type -> type.jdbcType == jdbcType && !type.name.matches("(?i)json|.*ignorecase"))
                .max(Comparator.comparingLong(Offered::precision));
    }
}
