package dev.pintail.connector.jdbc;

import dev.pintail.plan.DatabaseLink.Product;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Tells the failures of a database that a later attempt may not meet. */
final class TransientFailures {
    /**
     * A serialization failure or a deadlock, and from PostgreSQL: too many connections, a lock or a statement that timed
     * out, and a server that stops, starts or ends an idle session.
     */
    private static final String STATES = "40001|40P01|53300|55P03|57014|57P0[1235]|25P0[34]";

    /** Too many connections, for all or for the user, a server that stops, and a lock that timed out. */
    private static final Set<Integer> MYSQL_CODES = Set.of(1040, 1203, 1226, 1053, 1205);

    private TransientFailures() {}

    static boolean isTransient(Exception failure, Product product) {
        return isConnectionLost(failure) || errors(failure).anyMatch(error -> isBusy(error, product));
    }

    /** SQL's class 08 is about the connection. With no cause in the network, it is a wrong setting, which no retry mends. */
    static boolean isConnectionLost(Exception failure) {
        return errors(failure)
                .filter(error -> String.valueOf(error.getSQLState()).startsWith("08"))
                .flatMap(TransientFailures::causes)
                .anyMatch(cause -> cause instanceof IOException && !(cause instanceof SSLException));
    }

    private static boolean isBusy(SQLException error, Product product) {
        String message = String.valueOf(error.getMessage());
        return switch (product) {
            case SQLITE -> message.matches("(?s)\\[SQLITE_(BUSY|LOCKED).*");
            case DUCKDB -> message.matches("(?s)[\\w.: ]*IO Error: Could not set lock on file.*");
            default ->
                String.valueOf(error.getSQLState()).matches(STATES)
                        || (product == Product.MYSQL && MYSQL_CODES.contains(error.getErrorCode()));
        };
    }

    /** Drivers wrap an error in a stream's failure, or chain it to a batch's. */
    private static Stream<SQLException> errors(Exception failure) {
        return causes(failure)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .flatMap(error -> Stream.concat(Stream.of(error), Stream.ofNullable(error.getNextException())));
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.concat(
                Stream.of(failure), Stream.ofNullable(failure.getCause()).flatMap(TransientFailures::causes));
    }
}
