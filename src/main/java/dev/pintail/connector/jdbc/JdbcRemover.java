package dev.pintail.connector.jdbc;

import dev.pintail.engine.BufferedRows;
import java.util.Optional;

/** Deletes a table's rows by their keys, within its connection's transaction. */
public final class JdbcRemover {
    private JdbcRemover() {}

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
