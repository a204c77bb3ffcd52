package dev.pintail.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.connector.jdbc.TestDatabase.Product;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.sql.duckdb.OldestDuckDb;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A value goes to a database and comes from it unchanged, or the run stops. */
class DatabaseValuesTest {
    @TempDir
    private Path folder;

    private Sandbox sandbox;
    private TestDatabase database;

    private void open(Product product) throws Exception {
        sandbox = new Sandbox(folder);
        database = new TestDatabase(product, folder);
    }

    /** The first value fits and the second does not. Both are text, or are first cast to the type in the third column. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POSTGRESQL | real          | DOUBLE         | 0.1                 | 16777217
            POSTGRESQL | real          | DECIMAL(12, 2) | 19.99               | 1234567.89
            POSTGRESQL | float8        | BIGINT         | 9007199254740992    | 9007199254740993
            POSTGRESQL | numeric(6, 2) | DECIMAL(9, 3)  | 1.250               | 1.255
            POSTGRESQL | numeric(6, 2) | DOUBLE         | 1.25                | 0.30000000000000004
            POSTGRESQL | numeric(4,-2) | BIGINT         | 1200                | 1234
            POSTGRESQL | money         |                | 1234.5              | 1234.567
            POSTGRESQL | integer       |                | 501                 | 00501
            POSTGRESQL | bigint        |                | -4                  | +4915112345
            POSTGRESQL | timestamp(0)  | TIMESTAMP      | 2026-03-01 10:00:00 | 2026-03-01 23:59:59.6
            POSTGRESQL | timestamp     |                | 2026-03-01T10:00:00 | 2026-03-01T10:00:00+02:00
            POSTGRESQL | timestamptz   |                | 2026-03-01T10:00+02 | 2026-03-01 10:00:00.1234567
            POSTGRESQL | date          | TIMESTAMP      | 2026-03-01 00:00:00 | 2026-03-01 10:00:00
            POSTGRESQL | date          |                | 2026-03-01          | 01/03/2026
            POSTGRESQL | time(0)       |                | 10:00               | 10:00:00.6
            POSTGRESQL | varchar(3)    |                | äöü                 | `abc  `
            POSTGRESQL | name          |                | a                   | aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffffffffffgggg
            POSTGRESQL | `"char"`      |                | a                   | abc
            POSTGRESQL | real[]        |                | {1.5,2}             | {16777217}
            POSTGRESQL | real[]        |                | [1.5,2]             | [16777217]
            POSTGRESQL | varchar(3)[]  |                | {a b,NULL}          | `{a,abcd}`
            POSTGRESQL | cents         | DECIMAL(9, 3)  | 1.250               | 1.255
            POSTGRESQL | uuid          |                | A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 | n/a
            POSTGRESQL | interval(0)   |                | 01:00:00            | 00:00:01.6
            POSTGRESQL | interval      |                | 1 hour              | soon
            POSTGRESQL | interval day  |                | 1 day               | 1 day 02:00:00
            POSTGRESQL | boolean       |                | TRUE                | maybe
            MARIADB    | float         | DOUBLE         | 0.5                 | 16777217
            MARIADB    | double(6, 2)  | DOUBLE         | 1.25                | 1.255
            MARIADB    | decimal(6, 2) | DECIMAL(9, 3)  | 1.250               | 1.255
            MARIADB    | int           |                | 501                 | 00501
            MARIADB    | int           | DOUBLE         | 2                   | 2.5
            MARIADB    | tinyint(1)    | BIGINT         | 7                   | 300
            MARIADB    | year          | BIGINT         | 2026                | 26
            MARIADB    | datetime      | TIMESTAMP      | 2026-03-01 10:00:00 | 2026-03-01 23:59:59.6
            MARIADB    | date          | TIMESTAMP      | 2026-03-01 00:00:00 | 2026-03-01 10:00:00
            MARIADB    | varchar(3)    |                | äöü                 | `abc  `
            MARIADB    | char(5)       |                | ab                  | `ab `
            MARIADB    | enum('a','b') |                | b                   | B
            MARIADB    | varchar(9) character set latin1 | | ä               | 東京
            DUCKDB     | real          | DOUBLE         | 0.1                 | 16777217
            DUCKDB     | decimal(6, 2) | DECIMAL(9, 3)  | 1.250               | 1.255
            DUCKDB     | integer       |                | 501                 | 00501
            DUCKDB     | integer       | DOUBLE         | 2                   | 2.5
            DUCKDB     | boolean       | BIGINT         | 1                   | 2
            DUCKDB     | timestamp_s   | TIMESTAMP      | 2026-03-01 10:00:00 | 2026-03-01 23:59:59.6
            DUCKDB     | date          | TIMESTAMP      | 2026-03-01 00:00:00 | 2026-03-01 10:00:00
            DUCKDB     | integer[]     |                | [1, 2]              | [1.5]
            SQLITE     | integer       |                | 501                 | 00501
            SQLITE     | numeric       |                | 1.50                | 1e5
            SQLITE     | real          | BIGINT         | 9007199254740992    | 9007199254740993
            SQLITE     | decimal       | DECIMAL(20, 2) | 19.99               | 123456789012345678.91
            H2         | real          | DOUBLE         | 0.5                 | 16777217
            H2         | decimal(6, 2) | DECIMAL(9, 3)  | 1.250               | 1.255
            H2         | integer       |                | 501                 | 00501
            H2         | timestamp(0)  | TIMESTAMP      | 2026-03-01 10:00:00 | 2026-03-01 23:59:59.6
            """)
    void aValueThatWouldChangeIsRefused(
            Product product, String column, @Nullable String cast, String fits, String changes) throws Exception {
        open(product);
        if (column.equals("cents")) {
            database.execute("CREATE DOMAIN cents AS numeric(6, 2)");
        }
        database.execute("CREATE TABLE t (v " + column + ")");
        String steps = Sandbox.afterReading(
                "in.json",
                (cast == null ? "" : "{\"type\": \"sql\", \"query\": \"SELECT v::" + cast + " AS v FROM input\"}, ")
                        + database.step("writedb", "'table': 't', 'mode': 'append'"));
        sandbox.table("in.json", "v\n\"" + fits + "\"\nnull\n").rows(steps);
        sandbox.table("in.json", "v\n\"" + fits + "\"\n\"" + changes + "\"\n");
        assertThat(sandbox.failure(1, steps)).containsPattern("cannot hold|does not take the row");
        assertThat(database.rows("SELECT count(*), count(v) FROM t")).isEqualTo("2 1");
    }

    @ParameterizedTest
    @EnumSource
    void keysThatTheDatabaseTakesForOneAreRefused(Product product) throws Exception {
        open(product);
        if (product == Product.POSTGRESQL) {
            database.execute(
                    "CREATE COLLATION nocase (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        }
        String type = switch (product) {
            case MARIADB -> "VARCHAR(9)";
            case H2 -> "VARCHAR_IGNORECASE(9)";
            default -> "TEXT COLLATE nocase";
        };
        database.execute("CREATE TABLE t (k " + type + ", n INTEGER); INSERT INTO t VALUES ('abc', 1)");
        String upsert = database.step("writedb", "'table': 't', 'mode': 'upsert', 'keys': ['k']");
        String replace = database.step("writedb", "'table': 't', 'mode': 'replace', 'replace_where': ['k']");
        sandbox.file("in.csv", "k,n\nx,2\nABC,3\n");
        for (String write : List.of(upsert, replace)) {
            assertThat(sandbox.failure(1, Sandbox.afterReading("in.csv", write)))
                    .contains("'ABC' (in.csv, line 3)", "'abc'");
        }
        sandbox.file("in.csv", "k,n\nx,2\nX,3\n");
        assertThat(sandbox.failure(1, Sandbox.afterReading("in.csv", upsert))).contains("'X'", "'x'");
        sandbox.rows("k, n\n\"abc\", 5\n", upsert);
        assertThat(database.rows("SELECT * FROM t")).isEqualTo("abc 5");
    }

    @ParameterizedTest
    @EnumSource
    void twoSpellingsOfOneNumberAreNotTwoKeys(Product product) throws Exception {
        open(product);
        database.execute("CREATE TABLE t (k DECIMAL(6, 2), n INTEGER); INSERT INTO t VALUES (1.5, 1)");
        sandbox.file("in.csv", "k,n\n1.5,2\n1.50,3\n");
        assertThat(sandbox.failure(
                        1,
                        Sandbox.afterReading(
                                "in.csv", database.step("writedb", "'table': 't', 'mode': 'upsert', 'keys': ['k']"))))
                .contains("'1.50' (in.csv, line 3)", "'1.5'");
        assertThat(database.rows("SELECT n FROM t")).isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource
    void aNewTableHoldsEveryValue(Product product) throws Exception {
        open(product);
        String row = ", \"00501\", \"東京😀\", \"\", \"b \", \"" + "x".repeat(70_000)
                + "\", 9007199254740993, 0.30000000000000004\n";
        String rows = "k, a, b, c, d, e, n, f\n\"a\"" + row + "\"A\"" + row + "\"á\"" + row + "\"a \"" + row;
        String upsert = database.step("writedb", "'table': 't', 'mode': 'upsert', 'keys': ['k']");
        List<String> written = sandbox.rows(rows, upsert).lines().toList();
        sandbox.rows(rows, upsert);
        assertThat(sandbox.rows(database.step("readdb", "'table': 't'")).lines())
                .containsExactlyInAnyOrderElementsOf(written);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SQLITE")
    void aNewTableKeepsTimesAndDecimals(Product product) throws Exception {
        open(product);
        String select =
                "{\"type\": \"sql\", \"query\": \"SELECT TIMESTAMP '2046-03-25 02:30:00.123456' AS t, DATE '1582-10-10' AS d, 12345678901234567890.25 AS m\"}, ";
        String written = sandbox.rows("k\n1\n", select + database.step("writedb", "'table': 't'"));
        assertThat(sandbox.rows(database.step("readdb", "'table': 't'"))).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MARIADB    | tinyint(1)      | 2                                | 2
            MARIADB    | bigint unsigned | 18446744073709551615             | 18446744073709551615
            MARIADB    | time            | '100:30:00'                      | "100:30:00"
            MARIADB    | datetime        | '1000-01-01 00:00:00'            | "1000-01-01T00:00:00"
            DUCKDB     | timestamp       | '1000-01-01 00:00:00'            | "1000-01-01T00:00:00"
            MARIADB    | date            | '0000-00-00'                     | null
            MARIADB    | datetime        | '0000-00-00'                     | null
            MARIADB    | year            | 2026                             | 2026
            MARIADB    | bit(1)          | 1                                | true
            MARIADB    | decimal(50, 2)  | 1.25                             | 1.25
            POSTGRESQL | money           | 1234567.89                       | 1234567.89
            POSTGRESQL | money           | -1000.01                         | -1000.01
            POSTGRESQL | timestamptz[]   | '{"2026-03-01 10:00:00+02"}'     | ["2026-03-01 08:00:00"]
            POSTGRESQL | numeric[]       | '{1.25,NULL}'                    | [1.25, null]
            DUCKDB     | timestamptz[]   | ['2026-03-01 10:00:00+02']       | ["2026-03-01 08:00:00+00"]
            DUCKDB     | struct(t timestamp) | {'t': '2026-03-29 02:30:00'} | {"t": "2026-03-29 02:30:00"}
            """)
    void aValueIsReadAsItIsStored(Product product, String column, String value, String expected) throws Exception {
        open(product);
        database.execute("CREATE TABLE t (v " + column + "); INSERT INTO t VALUES (" + value + ")");
        assertThat(sandbox.rows(database.step("readdb", "'table': 't'"))).isEqualTo("v\n" + expected + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DATE", "DATETIME"})
    void aDateWithoutItsDayIsRefused(String type) throws Exception {
        open(Product.MARIADB);
        database.execute("CREATE TABLE t (v " + type + "); INSERT INTO t VALUES ('2026-03-00')");
        assertThat(sandbox.failure(1, database.step("readdb", "'table': 't'"))).contains("column 'v'");
    }

    @Test
    void aResultLargerThanTheHeapIsStreamed() throws Exception {
        open(Product.MARIADB);
        sandbox.project(
                database.step("readdb", "'query': 'SELECT space(2000) AS v FROM seq_1_to_100000'")
                        + ", {\"type\": \"sql\", \"query\": \"SELECT sum(length(v)) AS n FROM input\"}, {\"type\": \"write\", \"path\": \"out.csv\"}");
        sandbox.runInSmallProcess(Map.of()).succeeds();
        assertThat(sandbox.read("out.csv")).isEqualTo("n\n200000000\n");
    }

    @Test
    void aNewDuckDbFileOpensInVersionOne() throws Exception {
        open(Product.DUCKDB);
        sandbox.rows("k\n\"a\"\n", database.step("writedb", "'table': 't'"));
        try (Connection old = OldestDuckDb.connect();
                Statement statement = old.createStatement()) {
            statement.execute("ATTACH '" + folder.resolve("shop.duckdb") + "'");
            try (ResultSet rows = statement.executeQuery("SELECT k FROM shop.t")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getString(1)).isEqualTo("a");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRESQL | readdb  | LOCK TABLE t
            POSTGRESQL | writedb | LOCK TABLE t
            POSTGRESQL | writedb | LOCK TABLE t IN SHARE MODE
            MARIADB    | readdb  | LOCK TABLES t WRITE
            MARIADB    | writedb | LOCK TABLES t WRITE
            MARIADB    | writedb | SELECT * FROM t FOR UPDATE
            """)
    void aWaitForALockCanBeCancelled(Product product, String type, String lock) throws Exception {
        open(product);
        database.execute("CREATE TABLE t (k INTEGER); INSERT INTO t VALUES (1)");
        sandbox.table("in.json", "k\n2\n");
        ProjectDocument project = sandbox.project(
                type.equals("readdb")
                        ? database.step(type, "'table': 't'") + ", {\"type\": \"write\", \"path\": \"out.csv\"}"
                        : Sandbox.afterReading("in.json", database.step(type, "'table': 't', 'mode': 'append'")));
        String waiting = product == Product.POSTGRESQL
                ? "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
                : "SELECT 1 FROM information_schema.processlist WHERE db = database() AND id <> connection_id() AND command = 'Query' AND time_ms > 200";
        TaskMonitor monitor = new TaskMonitor();
        try (Workspace workspace = new Workspace();
                Connection other = database.connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute(lock);
            FutureTask<?> run = new FutureTask<>(() -> workspace.run(project, monitor));
            Workspace.threads("run").newThread(run).start();
            while (!run.isDone() && database.rows(waiting).isEmpty()) {
                Thread.sleep(50);
            }
            monitor.cancel();
            assertThatThrownBy(() -> run.get(40, TimeUnit.SECONDS))
                    .isInstanceOf(ExecutionException.class)
                    .hasCauseInstanceOf(CancellationException.class);
        }
        assertThat(database.rows("SELECT k FROM t")).isEqualTo("1");
    }
}
