package dev.pintail.connector.jdbc;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.DatabaseLink;
import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.sql.jdbc.CatalogQueries;
import dev.pintail.sql.jdbc.JdbcSql;
import dev.pintail.sql.postgres.PostgresCatalog;
import dev.pintail.sql.postgres.PostgresLimitation;
import dev.pintail.sql.postgres.PostgresSources;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks a project's PostgreSQL database what a script must know, and tries a script there. It commits nothing. */
public final class PostgresScripts {
    private static final int FETCH_ROWS = 10_000;

    private PostgresScripts() {}

    /** A step's use of a database. */
    private record Use(String step, DatabaseLink link, Optional<DatabaseLink.Selection> read, String table) {}

    /** Refuses a job with anything but tables. Those that are written come first. */
    private static List<Use> uses(Job job) {
        List<Use> uses = new ArrayList<>();
        for (Rel.Scan scan : Rels.scans(job.roots())) {
            if (scan.source() instanceof Source.Remote source) {
                uses.add(new Use(
                        scan.step(),
                        source.link(),
                        Optional.of(source.selection()),
                        source.selection().text()));
            } else if (scan.source() instanceof Source.Supplied supplied
                    && supplied.origin().isEmpty()) {
                throw Diagnostic.invalid("A PostgreSQL script cannot get " + supplied.what() + ".")
                        .inStep(scan.step())
                        .error();
            } else {
                throw PostgresLimitation.FILE_INPUT
                        .diagnostic()
                        .inStep(scan.step())
                        .error();
            }
        }
        for (Output output : job.outputs()) {
            if (!(output.format() instanceof Output.DatabaseTable table)) {
                throw PostgresLimitation.FILE_OUTPUT
                        .diagnostic()
                        .inStep(output.step())
                        .error();
            }
            uses.add(0, new Use(output.step(), table.link(), Optional.empty(), table.name()));
        }
        if (job.outputs().isEmpty()) {
            throw Diagnostic.invalid("The project writes no table, so a script would do nothing. Add a writedb step.")
                    .error();
        }
        for (Use use : uses) {
            if (use.link.product() != DatabaseLink.Product.POSTGRESQL) {
                throw PostgresLimitation.OTHER_DATABASE
                        .diagnostic()
                        .inStep(use.step)
                        .error();
            }
        }
        return uses;
    }

    /** Contacts nothing, and throws for a job that reads or writes anything but tables of PostgreSQL. */
    public static List<DatabaseLink> links(Job job) {
        return uses(job).stream().map(Use::link).distinct().toList();
    }

    public static PostgresCatalog catalog(Job job, TaskMonitor monitor) {
        Map<DatabaseLink, List<Use>> byLink = new LinkedHashMap<>();
        uses(job)
                .forEach(use -> byLink.computeIfAbsent(use.link, link -> new ArrayList<>())
                        .add(use));
        Map<DatabaseLink.Selection, PostgresCatalog.Input> inputs = new HashMap<>();
        Map<String, PostgresCatalog.Target> targets = new HashMap<>();
        Set<List<List<String>>> places = new HashSet<>();
        List<PostgresCatalog> found = new ArrayList<>();
        byLink.forEach((link, uses) -> DiagnosticException.runInStep(uses.get(0).step, () -> {
            try (JdbcConnection connection = new JdbcConnection(link, false).under(monitor)) {
                found.add(connection.attempt("does not describe its tables", () -> {
                    List<String> facts = connection.texts(PostgresCatalog.FACTS).get(0);
                    List<String> path = column(connection, PostgresCatalog.SEARCH_PATH);
                    places.add(List.of(facts, path));
                    if (places.size() > 1) {
                        throw PostgresLimitation.TWO_DATABASES.refusal();
                    } else if (!facts.get(1).equals("UTF8")) {
                        throw PostgresLimitation.ENCODING.refusal();
                    }
                    uses.forEach(use -> DiagnosticException.runInStep(
                            use.step,
                            () -> connection.attempt(
                                    "does not describe its tables",
                                    () -> use.read.isPresent()
                                            ? inputs.put(use.read.get(), input(connection, use.read.get())) == null
                                            : targets.put(use.table, target(connection, use.table)) == null)));
                    return new PostgresCatalog(
                            facts.get(0), path, column(connection, PostgresCatalog.RELATIONS), inputs, targets);
                }));
            }
        }));
        return found.get(0);
    }

    private static List<String> column(JdbcConnection connection, String query) throws SQLException, IOException {
        return connection.texts(query).stream().map(row -> row.get(0)).toList();
    }

    private static PostgresCatalog.Target target(JdbcConnection connection, String name)
            throws SQLException, IOException {
        boolean exists = !connection
                .texts(CatalogQueries.POSTGRES_TABLE, connection.sql.table(name))
                .isEmpty();
        // Refuses a name that the database would cut, and so find another table by.
        PostgresCatalog.table(JdbcSql.parts(name));
        return new PostgresCatalog.Target(JdbcTable.postgresId(connection, name), exists);
    }

    private static PostgresCatalog.Input input(JdbcConnection connection, DatabaseLink.Selection selection)
            throws SQLException, IOException {
        JdbcSql.Bound query = connection.sql.select(selection);
        List<String> names =
                connection.columns(query).stream().map(JdbcColumn::name).toList();
        List<String> types = connection
                .texts(new JdbcSql.Bound(PostgresCatalog.types(query.sql(), names.size()), query.values()))
                .get(0);
        List<PostgresCatalog.InputColumn> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String[] both = types.get(i).split("\\|", 2);
            columns.add(new PostgresCatalog.InputColumn(names.get(i), both[0], both[1]));
        }
        String from = selection.isQuery()
                ? PostgresSources.filled(query)
                : PostgresCatalog.table(JdbcTable.postgresId(connection, selection.text()));
        return new PostgresCatalog.Input(from, columns);
    }

    /**
     * Runs a trial's statements as the user who writes, then its queries, and rolls all back.
     *
     * @param queries by the file that takes each one's rows, which are lines of text
     */
    public static void tryOut(Job job, List<String> statements, Map<Path, String> queries, TaskMonitor monitor) {
        try (JdbcConnection connection = new JdbcConnection(uses(job).get(0).link, true).under(monitor)) {
            connection.attempt("stops the export", () -> {
                for (String statement : statements) {
                    connection.execute(statement);
                }
                for (Map.Entry<Path, String> query : queries.entrySet()) {
                    copy(connection, query.getValue(), query.getKey());
                }
                return true;
            });
        }
    }

    /** A plain statement, in which a question mark is no parameter. */
    private static void copy(JdbcConnection connection, String query, Path file) throws SQLException, IOException {
        try (Writer lines = Files.newBufferedWriter(file);
                Statement statement = connection.jdbc.createStatement()) {
            statement.setFetchSize(FETCH_ROWS);
            connection.cancellable(statement::cancel, () -> {
                try (ResultSet rows = statement.executeQuery(query)) {
                    while (rows.next()) {
                        lines.append(rows.getString(1)).append('\n');
                    }
                    return true;
                }
            });
        }
    }
}
