package dev.pintail.connector.jdbc;

import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.DatabaseLink.Product;
import dev.pintail.sql.jdbc.JdbcSql;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A run's new tables in a database where CREATE and DROP commit the transaction, such as MariaDB or H2. They are made and
 * filled under other names, on a second connection, and renamed when the run commits.
 */
final class StagedTables {
    private final JdbcConnection main;
    private final Map<List<String>, Staged> tables = new LinkedHashMap<>();
    private final Set<String> leftOver = new LinkedHashSet<>();
    private @Nullable JdbcConnection second;

    /** @param replaces whether a table of its final name is there */
    private record Staged(String name, String finalName, boolean replaces) {}

    StagedTables(JdbcConnection main) {
        this.main = main;
    }

    boolean areNeeded() throws SQLException {
        return (main.product == Product.MYSQL || main.product == Product.OTHER)
                && main.jdbc.getMetaData().dataDefinitionCausesTransactionCommit();
    }

    JdbcConnection connection() {
        if (second == null) {
            second = new JdbcConnection(main.link, true);
        }
        return second.under(main.monitor());
    }

    /** The name under which the run has staged this table, if it has. */
    Optional<String> find(String table) throws SQLException {
        Staged staged = tables.isEmpty() ? null : tables.get(JdbcTable.id(main, table));
        return staged == null ? Optional.empty() : Optional.of(staged.name);
    }

    boolean contains(List<String> id) {
        return tables.containsKey(id);
    }

    /** Returns the name under which to make the table. */
    String add(String table, boolean replaces) throws SQLException {
        String name = beside(table, "pintail_new_");
        tables.put(JdbcTable.id(main, table), new Staged(name, table, replaces));
        leftOver.add(name);
        return name;
    }

    private static String beside(String table, String prefix) {
        List<String> parts = new ArrayList<>(JdbcSql.parts(table));
        parts.set(parts.size() - 1, prefix + UUID.randomUUID().toString().substring(0, 8));
        return JdbcSql.dotted(parts);
    }

    /** Gives the tables their names and commits the main transaction. If either fails, the names are put back. */
    void publish(JdbcConnection.Action commit) throws SQLException, IOException {
        if (second == null) {
            commit.run();
            return;
        }
        second.jdbc.commit();
        List<Map.Entry<String, String>> renames = new ArrayList<>();
        List<String> replaced = new ArrayList<>();
        for (Staged table : tables.values()) {
            if (table.replaces) {
                String old = beside(table.finalName, "pintail_old_");
                replaced.add(old);
                renames.add(Map.entry(table.finalName, old));
            }
            renames.add(Map.entry(table.name, table.finalName));
        }
        int atOnce = main.product == Product.MYSQL ? renames.size() : 1;
        int done = 0;
        try {
            for (; done < renames.size(); done += atOnce) {
                second.execute(main.sql.rename(renames.subList(done, done + atOnce)));
            }
            commit.run();
        } catch (SQLException | IOException | RuntimeException e) {
            second.under(new TaskMonitor());
            for (int i = done - 1; i >= 0; i--) {
                Map.Entry<String, String> rename = renames.get(i);
                second.execute(main.sql.rename(List.of(Map.entry(rename.getValue(), rename.getKey()))));
            }
            throw e;
        }
        leftOver.clear();
        leftOver.addAll(replaced);
    }

    /** Drops the new tables of a failed run, or those that a successful one has replaced. */
    void close() {
        if (second == null) {
            return;
        }
        try (JdbcConnection connection = second.under(new TaskMonitor())) {
            connection.jdbc.rollback();
            for (String table : leftOver) {
                connection.tolerating(() -> {
                    connection.execute(main.sql.drop(table));
                    return table;
                });
            }
        } catch (SQLException | IOException gone) {
            // They stay under names that nothing uses.
        }
    }
}
