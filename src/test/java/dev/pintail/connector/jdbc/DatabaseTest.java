package dev.pintail.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** On SQLite and DuckDB; and on PostgreSQL where .ci/with-postgres has started one. */
class DatabaseTest {
    private static final String POSTGRES = "PINTAIL_TEST_POSTGRES";
    private static final String ROWS = "k, it's \"n\"\n\"a\", 1\n\"b,\\n\\\"\\\\N\", null\n\"\", 3\n";

    private Sandbox sandbox;
    private String table;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
        table = "Spend " + folder.getFileName();
    }

    static Stream<String> databases() {
        return Stream.concat(
                Stream.of("\"url\": \"jdbc:sqlite:db/a.db\"", "\"url\": \"jdbc:duckdb:a.duckdb\""),
                Stream.ofNullable(System.getenv(POSTGRES)).map(url -> postgres()));
    }

    private static String postgres() {
        return "\"url\": \"" + System.getenv(POSTGRES)
                + "\", \"user\": \"pintail\", \"password_env\": \"PINTAIL_TEST_PASSWORD\"";
    }

    private String write(String database, String mode) {
        return "{\"type\": \"writedb\", " + database + ", \"table\": \"" + table + "\", \"mode\": \"" + mode
                + (mode.equals("upsert") ? "\", \"keys\": [\"k\"]}" : "\"}");
    }

    private String recreate(String database) {
        return write(database, "replace").replaceFirst("}$", ", \"recreate\": true}");
    }

    private String read(String database) {
        return "{\"id\": \"db\", \"type\": \"readdb\", " + database + ", \"table\": \"" + table + "\"}";
    }

    private static String query(String database, String sql) {
        return "{\"type\": \"readdb\", " + database + ", \"query\": " + Json.oneLine(sql) + "}";
    }

    @ParameterizedTest
    @MethodSource("databases")
    void createsAppendsReplacesAndUpserts(String database) {
        sandbox.rows(ROWS, write(database, "create"));
        assertThat(sandbox.rows(read(database))).isEqualTo(ROWS);
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", write(database, "create"))))
                .contains("there already", "'mode'");
        sandbox.rows("k, n\n\"z\", 9\n", recreate(database));
        sandbox.rows("k, n\n\"a\", 1\n", write(database, "replace"));
        sandbox.rows("k, n\n\"b\", 2\n", write(database, "append"));
        sandbox.rows("n, k\n20, \"b\"\n3, \"c\"\n", write(database, "upsert"));
        assertThat(sandbox.rows(query(database, "SELECT * FROM \"" + table + "\" ORDER BY k")))
                .isEqualTo("k, n\n\"a\", 1\n\"b\", 20\n\"c\", 3\n");
    }

    @ParameterizedTest
    @MethodSource("databases")
    void aFailureTakesBackEveryWrite(String database) {
        sandbox.rows("k\n\"old\"\n", write(database, "create"));
        sandbox.table("in.json", "k, n\n\"new\", 1\n");
        assertThat(sandbox.failure(
                        1, Sandbox.afterReading("in.json", recreate(database) + ", " + write(database, "create"))))
                .contains("there already");
        sandbox.table("in.json", "k\n\"x\"\n\"x\"\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", write(database, "upsert"))))
                .contains("The key 'x' stands in several rows");
        assertThat(sandbox.failure(2, read(database) + ", " + write(database, "replace")))
                .contains("project's inputs");
        assertThat(sandbox.rows(read(database))).isEqualTo("k\n\"old\"\n");
    }

    @ParameterizedTest
    @MethodSource("databases")
    void aParameterIsAValue(String database) {
        sandbox.rows("k\n\"a\"\n\"x' OR '1'='1\"\n", write(database, "create"));
        sandbox.settings("\"parameters\": {\"p\": \"x' OR '1'='1\"}");
        assertThat(sandbox.rows(query(
                        database, "SELECT count(*) AS n FROM \"" + table + "\" WHERE k = ${p} OR k LIKE '%${p}'")))
                .isEqualTo("n\n1\n");
        assertThat(sandbox.failure(1, query(database, "DELETE FROM \"" + table + "\" RETURNING k")))
                .containsPattern("read.?only");
        assertThat(sandbox.failure(1, read(database).replace("Spend", "Spent"))).contains("Did you mean");
    }

    @ParameterizedTest
    @MethodSource("databases")
    void valuesKeepTheirTypes(String database) {
        Assumptions.assumeFalse(database.contains("sqlite"));
        String values =
                "SELECT 1.50::numeric(6, 2) AS d, 0.1::real AS f, DATE '2026-03-01' AS day, TIMESTAMPTZ '2026-03-01 10:00:00+02' AS moment, true AS b, '{\"a\": 1}'::json AS j, ARRAY[1, 2] AS l, sum(2::bigint) AS s";
        String expected =
                "d, f, day, moment, b, j, l, s\n1.5, 0.1, \"2026-03-01\", \"2026-03-01T08:00:00\", true, {\"a\": 1}, [1, 2], 2\n";
        sandbox.rows("k\n1\n", write(database, "create"));
        assertThat(sandbox.rows(query(database, values) + ", " + recreate(database))
                        .replace("1.50", "1.5"))
                .isEqualTo(expected);
        assertThat(sandbox.rows(read(database)).replace("1.50", "1.5")).isEqualTo(expected);
        sandbox.table("in.json", "s\n1.5\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", write(database, "append"))))
                .contains("cannot hold 1.5");
    }

    @Test
    void aPreviewAsksBeforeItContactsAndARunReadsAfresh() {
        String database = databases().findFirst().orElseThrow();
        sandbox.rows("k\n1\n", write(database, "create"));
        ProjectDocument project = sandbox.project(read(database) + ", {\"type\": \"write\", \"path\": \"o.csv\"}");
        try (Workspace workspace = new Workspace()) {
            assertThat(workspace.previewAll(project, new TaskMonitor()).view(Port.main("db")))
                    .isEmpty();
            assertThat(workspace
                            .previewAll(project, new TaskMonitor())
                            .allowing(place -> true)
                            .view(Port.main("db"))
                            .orElseThrow()
                            .count())
                    .isEqualTo(1);
            sandbox.rows("k\n2\n", write(database, "append"));
            workspace.run(project, new TaskMonitor());
        }
        assertThat(sandbox.read("o.csv")).isEqualTo("k\n1\n2\n");
    }

    @Test
    void checkAndAScriptContactNothingUnasked() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            sandbox.project(read("\"url\": \"jdbc:postgresql://localhost:" + server.getLocalPort() + "/shop\"")
                    + ", {\"type\": \"write\", \"path\": \"o.csv\"}");
            assertThat(sandbox.call("check").succeeds().err()).contains("not checked", "--connect");
            assertThat(sandbox.export().err()).contains("--to bundle");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void checkFindsAWrongColumnOnceItMayConnect() {
        String database = databases().findFirst().orElseThrow();
        sandbox.rows("k\n1\n", write(database, "create"));
        String cut = ", {\"type\": \"cut\", \"fields\": [\"other\"]}";
        sandbox.project(read(database) + cut);
        sandbox.call("check").succeeds();
        assertThat(sandbox.call("check", "--connect").code()).isEqualTo(2);
        sandbox.file("called.pintail", sandbox.read("test.pintail"))
                .project("{\"type\": \"call\", \"path\": \"called.pintail\"}" + cut);
        assertThat(sandbox.call("check").succeeds().err()).contains("--connect");
    }

    @Test
    void aPasswordHasNoPlaceInTheProject() {
        assertThat(sandbox.failure(2, read("\"url\": \"jdbc:sqlite:a.db?password=hunter2\"")))
                .contains("'password_env'")
                .doesNotContain("hunter2");
        assertThat(sandbox.failure(2, read("\"url\": \"jdbc:sqlite::memory:\", \"password_env\": \"hunter2\"")))
                .contains("no such variable")
                .doesNotContain("hunter2");
        assertThat(sandbox.failure(2, read("\"url\": \"jdbc:other:x\""))).contains("'driver'");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = POSTGRES, matches = ".+")
    void aRefusedLoginShowsNoPassword() {
        assertThat(sandbox.failure(1, read(postgres().replace("\"pintail\"", "\"nobody\""))))
                .contains("authentication failed")
                .doesNotContain(System.getenv("PINTAIL_TEST_PASSWORD"));
    }

    @Test
    void usesTheDriverInAUsersJar() throws IOException {
        sandbox.file("lib/h2.jar", Files.readAllBytes(Path.of("target", "test-engines", "h2.jar")));
        String url = "\"url\": " + Json.oneLine("jdbc:h2:" + sandbox.path("shop"));
        String database = url + ", \"driver\": \"lib/h2.jar\"";
        assertThat(sandbox.failure(2, read(url))).contains("'driver'");
        sandbox.rows(ROWS, write(database, "create"));
        assertThat(sandbox.rows(read(database))).isEqualTo(ROWS);
        sandbox.table("in.json", "k, n\n\"a\", 1\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.json", write(database, "replace"))))
                .contains("has no column 'n'");
        table = "other";
        sandbox.rows("k, n\n\"z\", 9\n", write(database, "create"));
        sandbox.rows("k, n\n\"a\", 1\n", write(database, "replace"));
        sandbox.rows("k, n\n\"b\", 2\n", write(database, "append"));
        sandbox.rows("n, k\n20, \"b\"\n3, \"c\"\n", write(database, "upsert"));
        assertThat(sandbox.rows(query(database, "SELECT * FROM \"" + table + "\" ORDER BY \"k\"")))
                .isEqualTo("k, n\n\"a\", 1\n\"b\", 20\n\"c\", 3\n");
        sandbox.file("lib/none.jar", "no jar");
        assertThat(sandbox.failure(2, read(url + ", \"driver\": \"lib/none.jar\"")))
                .contains("driver");
    }
}
