package dev.pintail.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.SharedEngines;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.sql.Quoting;
import dev.pintail.step.Example;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.export.ChildProcess;
import dev.pintail.workspace.export.ExportTarget;
import dev.pintail.workspace.export.Exporter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;

/**
 * One database for all these tests, on the server that .ci/with-postgres starts. Its collation is Turkish and its time zone is
 * far from UTC, which no export may depend on.
 */
public final class Postgres {
    private static final String SERVER = System.getenv("PINTAIL_TEST_POSTGRES");
    private static final String NAME = "export_" + UUID.randomUUID().toString().substring(0, 8);
    private static final Pattern LONG_FLOAT = Pattern.compile("[0-9]+\\.[0-9]{13,}");
    private static Connection shared;

    private Postgres() {}

    private static String url() {
        return SERVER.replaceFirst("\\w+$", NAME);
    }

    private static Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url, "pintail", System.getenv("PINTAIL_TEST_PASSWORD"));
    }

    /** Empties the database. Without a server it skips the test. */
    public static void reset() throws SQLException {
        Assumptions.assumeTrue(SERVER != null, "PINTAIL_TEST_POSTGRES is not set");
        if (shared == null) {
            try (Connection server = connect(SERVER);
                    Statement statement = server.createStatement()) {
                statement.execute(
                        "CREATE DATABASE " + NAME + " TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'tr'");
            }
            shared = connect(url());
            execute("SET TimeZone = 'Pacific/Chatham'; SET jit = off; SET statement_timeout = '30s'");
        }
        execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    }

    /** Every second one, to save time. -Devery=1 takes all. */
    public static <T> List<T> sample(List<T> cases) {
        int every = Integer.getInteger("every", 2);
        return IntStream.range(0, cases.size())
                .filter(i -> i % every == 0)
                .mapToObj(cases::get)
                .toList();
    }

    public static void execute(String statements) throws SQLException {
        try (Statement statement = shared.createStatement()) {
            statement.execute(statements);
        }
    }

    /** Each row as PostgreSQL spells it. Powers and sums of floats may differ in their last digit, so those are rounded. */
    public static List<String> rows(String query) throws SQLException {
        try (Statement statement = shared.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT ROW(each_row.*)::text FROM (" + query + ") AS each_row")) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(LONG_FLOAT
                        .matcher(result.getString(1))
                        .replaceAll(number -> new BigDecimal(number.group())
                                .round(new MathContext(13))
                                .stripTrailingZeros()
                                .toPlainString()));
            }
            return rows;
        }
    }

    /** The step with the options that reach the database. It is given as JSON members, in single quotes. */
    public static String step(String type, String members) {
        return Tables.json("{'type': '" + type + "', 'url': '" + url()
                + "', 'user': 'pintail', 'password_env': 'PINTAIL_TEST_PASSWORD', " + members + "}");
    }

    /** Runs a script on the tests' connection, and returns its error or "". */
    static String runScript(String script) throws SQLException {
        try {
            execute(script.replace("\\set ON_ERROR_STOP on\n", ""));
            return "";
        } catch (SQLException e) {
            execute("ROLLBACK");
            return e.getMessage();
        }
    }

    /** Runs a script with psql, in a session whose dates have their day first. */
    static ChildProcess psql(Path script) throws IOException {
        ProcessBuilder psql = new ProcessBuilder(
                "psql", "-X", "-U", "pintail", "-d", url().replace("jdbc:", ""), "-f", script.toString());
        psql.environment()
                .putAll(Map.of(
                        "PGPASSWORD",
                        System.getenv("PINTAIL_TEST_PASSWORD"),
                        "PGDATESTYLE",
                        "SQL, DMY",
                        "PGTZ",
                        "Asia/Kathmandu",
                        "PGCLIENTENCODING",
                        "LATIN1"));
        return ChildProcess.run(psql, script.resolveSibling("psql.log"), new TaskMonitor());
    }

    /** Creates a table from one in the notation of {@link Example}. A column of mixed or nested values is jsonb. */
    public static void load(String name, String table) throws SQLException {
        load(name, Example.header(table), Example.rows(table));
    }

    public static void load(String name, List<String> header, List<List<Object>> rows) throws SQLException {
        String columns = IntStream.range(0, header.size())
                .mapToObj(i -> Quoting.identifier(header.get(i)) + " "
                        + type(rows.stream()
                                .map(row -> row.get(i))
                                .filter(Objects::nonNull)
                                .toList()))
                .collect(Collectors.joining(", "));
        String own = Quoting.identifier(name);
        execute("CREATE TABLE " + own + " (" + columns + "); INSERT INTO " + own
                + " SELECT * FROM json_populate_recordset(NULL::" + own + ", "
                + Quoting.text(Json.oneLine(Sandbox.records(header, rows))) + ")");
    }

    private static String type(List<Object> values) {
        if (values.stream().allMatch(String.class::isInstance)) {
            return "text";
        } else if (values.stream().allMatch(Boolean.class::isInstance)) {
            return "boolean";
        } else if (values.stream().allMatch(value -> value instanceof Long || value instanceof Integer)) {
            return "bigint";
        }
        return values.stream().allMatch(Number.class::isInstance) ? "float8" : "jsonb";
    }

    /**
     * Holds the script and the single SELECT to a run of the steps, whose result goes to a new table.
     *
     * @return the message, if the export is refused
     */
    public static Optional<String> agree(Sandbox sandbox, String steps) throws SQLException {
        execute("DROP TABLE IF EXISTS result");
        ProjectDocument document = sandbox.project(steps + ", " + step("writedb", "'id': 'save', 'table': 'result'"));
        Exporter exporter;
        String script;
        try {
            exporter = SharedEngines.workspace().exporter(document, ExportTarget.POSTGRES, new TaskMonitor());
            script = exporter.show().text();
        } catch (DiagnosticException refused) {
            return Optional.of(refused.diagnostics().get(0).line());
        }
        sandbox.file("script.sql", script);
        assertThat(script.lines().filter(line -> line.length() > 140 && !line.startsWith("--")))
                .as("long lines")
                .isEmpty();
        assertThat(Pattern.compile("[\\p{C}\\p{Z}&&[^ \\n]]")
                        .matcher(script.replaceAll("(?m)^--.*", ""))
                        .results())
                .as("invisible characters")
                .isEmpty();
        Sandbox.Call run = sandbox.call("run");
        if (run.code() != 0) {
            String step = run.err().replaceFirst("(?s).*?error: (step '[^']*').*", "$1");
            assertThat(runScript(script))
                    .as(run.err())
                    .startsWith(
                            run.err().contains("more than 38 digits")
                                    ? "ERROR: numeric field overflow"
                                    : "ERROR: " + step);
            assertThat(rows("SELECT to_regclass('result')")).containsExactly("()");
            return Optional.empty();
        }
        String types =
                "SELECT attname, atttypid, atttypmod FROM pg_attribute WHERE attrelid = 'result'::regclass ORDER BY attnum";
        List<String> columns = rows(types);
        List<String> expected = rows("TABLE result");
        execute("DROP TABLE result");
        assertThat(runScript(script)).as("the script's error").isEmpty();
        assertSame("the script", rows("TABLE result"), expected);
        assertThat(rows(types)).as("the script's columns").isEqualTo(columns);
        try {
            String select = exporter.showSelect("save").text();
            sandbox.file("select.sql", select);
            assertThat(select).doesNotContain("pg_temp");
            assertSame(
                    "the SELECT",
                    rows(select).stream().sorted().toList(),
                    expected.stream().sorted().toList());
        } catch (SQLException stopped) {
            // As the manual says, a single SELECT stops where a float leaves its range.
            assertThat(stopped.getMessage()).matches("ERROR: value out of range: (over|under)flow");
        } catch (DiagnosticException refused) {
            assertThat(refused.diagnostics().get(0).message()).contains(PostgresLimitation.WINDOW_IN_SELECT.what());
        }
        return Optional.empty();
    }

    private static void assertSame(String subject, List<String> found, List<String> expected) {
        for (int i = 0; i < Math.min(found.size(), expected.size()); i++) {
            assertThat(found.get(i)).as(subject).isEqualTo(expected.get(i));
        }
        assertThat(found).as(subject).hasSameSizeAs(expected);
    }
}
