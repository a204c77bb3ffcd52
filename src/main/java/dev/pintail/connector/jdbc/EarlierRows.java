package dev.pintail.connector.jdbc;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.BufferedRows;
import java.util.Optional;

/** The rows that earlier runs have written to a table. It works within the connection's transaction. */
public final class EarlierRows {
    private EarlierRows() {}

    /** Fails if the table is gone, since the run would make it again with only some of the rows. */
    public static void require(JdbcConnection connection, String name) {
        if (connection
                .attempt("did not take the rows", () -> JdbcTable.find(connection, name))
                .isEmpty()) {
            throw Diagnostic.failed("The table " + Wording.quote(name)
                            + " is gone, and with it the rows of the files that this run leaves out.")
                    .withHint("Start afresh with 'pintail reset'.")
                    .error();
        }
    }

    /** @param keys has just the key's columns */
    public static void remove(JdbcConnection connection, String name, BufferedRows keys) {
        connection.under(keys.session().monitor()).attempt("did not remove the rows", () -> {
            Optional<JdbcTable> table = JdbcTable.find(connection, name);
            // The write that follows makes a missing table, and reports a missing column.
            if (table.isPresent()
                    && keys.names().stream()
                            .allMatch(key -> table.get().column(key).isPresent())) {
                new KeyedUpdates(table.get(), keys, keys.names(), row -> "").delete(new ForeignKeyCheck(table.get()));
            }
            return name;
        });
    }
}
