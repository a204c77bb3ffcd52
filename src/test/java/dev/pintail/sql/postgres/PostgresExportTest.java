package dev.pintail.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script reads and writes, and what it refuses to, beside a run on the same tables. */
class PostgresExportTest {
    private static final String ORDERS = """
            CREATE TABLE orders (id integer, day date, shop text, amount numeric(8, 3));
            INSERT INTO orders VALUES (1, '2026-03-01', 'ı', 1.5), (2, '2026-03-02', 'Z', 2.25), (3, NULL, 'a', 4);
            """;

    private Sandbox sandbox;
    private String orders;

    @BeforeEach
    void makeTables(@TempDir Path folder) throws SQLException {
        Postgres.reset();
        Postgres.execute(ORDERS);
        sandbox = new Sandbox(folder);
        orders = Postgres.step("readdb", "'id': 'orders', 'table': 'orders'");
    }

    private Sandbox.Call export(String... more) {
        return sandbox.call(
                "export",
                Stream.concat(
                                Stream.of(
                                        "--to",
                                        "postgres",
                                        "-o",
                                        sandbox.path("out.sql").toString()),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    private static String write(String options) {
        return Postgres.step("writedb", "'id': 'save', 'table': 'target', " + options);
    }

    private static String query(String select) {
        return Postgres.step("readdb", "'id': 'q', 'query': '" + select.replace('\'', '`') + "'");
    }

    private static List<String> target() throws SQLException {
        boolean exists = !Postgres.rows("SELECT to_regclass('target')").contains("()");
        return exists ? Postgres.rows("TABLE target").stream().sorted().toList() : List.of("no table");
    }

    /** The setup, a query, the options of writedb, and words of the error if there is one. */
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
            SELECT | TABLE orders | 'mode': 'create' | -
            SELECT | TABLE orders | 'mode': 'upsert', 'keys': ['id'] | -
            CREATE TABLE target AS TABLE orders | TABLE orders | 'mode': 'create' | is there already
            CREATE TABLE target AS TABLE orders | TABLE orders | 'mode': 'append' | -
            CREATE TABLE target AS TABLE orders | SELECT 9 AS id | 'mode': 'replace' | -
            CREATE TABLE target AS TABLE orders | SELECT 9 AS other | 'mode': 'replace' | has no column 'other'
            CREATE TABLE target AS TABLE orders | SELECT 9 AS other | 'mode': 'replace', 'recreate': true | -
            CREATE TABLE target AS TABLE orders | SELECT 9 AS id WHERE false | 'mode': 'replace' | would be emptied
            CREATE TABLE target AS TABLE orders | SELECT 9 AS id WHERE false | 'mode': 'replace', 'recreate': true | would be emptied
            CREATE TABLE target AS TABLE orders | SELECT 9 AS id WHERE false | 'mode': 'replace', 'allow_empty': true | -
            CREATE TABLE target AS TABLE orders | SELECT day, 7 AS id FROM orders WHERE id = 2 | 'mode': 'replace', 'replace_where': ['day'] | -
            CREATE TABLE target AS TABLE orders | SELECT day, shop FROM orders WHERE id > 1 | 'mode': 'replace', 'replace_where': ['day', 'shop'] | -
            CREATE TABLE target AS TABLE orders | SELECT id + 1 AS id, shop FROM orders | 'mode': 'upsert', 'keys': ['id'] | -
            CREATE TABLE target AS TABLE orders | SELECT 1 AS id, shop FROM orders | 'mode': 'upsert', 'keys': ['id'] | stands in several rows
            CREATE TABLE target (n integer GENERATED ALWAYS AS IDENTITY, id integer) | SELECT id, 5 AS n FROM orders | 'mode': 'append' | -
            CREATE TABLE target (n serial, id integer) | SELECT id FROM orders ORDER BY shop | 'mode': 'append' | -
            CREATE TABLE target (amount numeric(6, 2)) | SELECT amount FROM orders | 'mode': 'append' | -
            CREATE TABLE target (amount numeric) | SELECT amount FROM orders | 'mode': 'append' | -
            CREATE TABLE target (amount numeric(6, 1)) | SELECT amount FROM orders | 'mode': 'append' | 2.250
            CREATE TABLE target (v numeric(2, 1)) | SELECT 123 AS v | 'mode': 'append' | 123
            CREATE TABLE target (v integer) | SELECT '501' AS v | 'mode': 'append' | -
            CREATE TABLE target (v integer) | SELECT '00501' AS v | 'mode': 'append' | '00501'
            CREATE TABLE target (v real) | SELECT 16777217 AS v | 'mode': 'append' | 16777217
            CREATE TABLE target (v money) | SELECT 1.255 AS v | 'mode': 'append' | 1.255
            CREATE TABLE target (v varchar(3)) | SELECT 'abcd' AS v | 'mode': 'append' | 'abcd'
            CREATE TABLE target (v varchar(3)) | SELECT 'abc ' AS v | 'mode': 'append' | 'abc '
            CREATE TABLE target (v char(3)) | SELECT 'ab' AS v | 'mode': 'append' | -
            CREATE TABLE target (v date) | SELECT '01/03/2026' AS v | 'mode': 'append' | '01/03/2026'
            CREATE TABLE target (v date) | SELECT timestamp '2026-03-01 10:00' AS v | 'mode': 'append' | 10:00
            CREATE TABLE target (v timestamp(0)) | SELECT timestamp '2026-03-01 10:00:00.6' AS v | 'mode': 'append' | 10:00:00.6
            CREATE TABLE target (v timestamptz) | SELECT timestamp '2026-03-01 10:00' AS v | 'mode': 'append' | -
            CREATE TABLE target (v integer[], j json, u uuid) | SELECT ARRAY[1, NULL] AS v, '[1,  2]'::json AS j, md5('a')::uuid AS u | 'mode': 'append' | -
            CREATE TYPE size AS ENUM ('S'); CREATE TABLE target (v size) | SELECT 'XL' AS v | 'mode': 'append' | 'XL'
            CREATE TABLE target (v numeric) | SELECT unnest(ARRAY['1.5', '1.50']) AS v | 'mode': 'upsert', 'keys': ['v'] | key
            $LOOSE | SELECT 'abc' AS k, 2 AS v | 'mode': 'upsert', 'keys': ['k'] | -
            $LOOSE | SELECT 'ABC' AS k, 2 AS v | 'mode': 'upsert', 'keys': ['k'] | ABC
            $LOOSE | SELECT 'ABC' AS k, 2 AS v | 'mode': 'replace', 'replace_where': ['k'] | ABC
            $LOOSE | SELECT unnest(ARRAY['x', 'X']) AS k | 'mode': 'upsert', 'keys': ['k'] | key
            $PARENT; CREATE TABLE child AS SELECT 1 AS p; ALTER TABLE child ADD FOREIGN KEY (p) REFERENCES target ON DELETE CASCADE | SELECT 1 AS id | 'mode': 'replace' | foreign key
            $PARENT; CREATE TABLE child AS SELECT 1 AS p; ALTER TABLE child ADD FOREIGN KEY (p) REFERENCES target ON DELETE CASCADE | SELECT unnest(ARRAY[2, 3]) AS id | 'mode': 'replace', 'replace_where': ['id'] | -
            $PARENT; ALTER TABLE target ADD up integer DEFAULT 1 REFERENCES target ON DELETE CASCADE | SELECT 1 AS id | 'mode': 'replace', 'replace_where': ['id'] | foreign key
            $PARENT; ALTER TABLE target ADD up integer DEFAULT 1 REFERENCES target ON DELETE CASCADE | SELECT 1 AS id | 'mode': 'replace' | -
            $PARENT; CREATE TABLE heir () INHERITS (target); INSERT INTO heir VALUES (8) | SELECT 1 AS id | 'mode': 'replace' | -
            CREATE TABLE target (id integer) PARTITION BY LIST (id); CREATE TABLE part PARTITION OF target DEFAULT; INSERT INTO target VALUES (8) | SELECT 1 AS id | 'mode': 'replace' | -
            """)
    void writesWhatARunWritesAndStopsWhereItStops(String setup, String select, String options, String error)
            throws SQLException {
        String tables = setup.replace(
                        "$PARENT", "CREATE TABLE target (id integer PRIMARY KEY); INSERT INTO target VALUES (1), (2)")
                .replace(
                        "$LOOSE",
                        "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);"
                                + "CREATE TABLE target (k text COLLATE loose, v integer); INSERT INTO target VALUES ('abc', 1)");
        Postgres.execute(tables);
        List<String> before = target();
        sandbox.project(query(select) + ", " + write(options));
        export().succeeds();
        Sandbox.Call run = sandbox.call("run");
        List<String> expected = target();
        Postgres.reset();
        Postgres.execute(ORDERS + tables);
        String stopped = Postgres.runScript(sandbox.read("out.sql"));
        if (error.equals("-")) {
            run.succeeds();
            assertThat(stopped).isEmpty();
            assertThat(expected).isNotEqualTo(before);
        } else {
            assertThat(run.err()).contains(error);
            assertThat(stopped).contains("step 'save'", error);
        }
        assertThat(target()).isEqualTo(expected);
    }

    @Test
    void readsEachTypeAsARunDoes() throws SQLException {
        Postgres.execute("""
                CREATE DOMAIN moment AS timestamptz;
                CREATE TYPE size AS ENUM ('S');
                CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
                CREATE TABLE kinds (a smallint, b real, "C" char(4), d bytea, e inet, f money, g moment, h date, i bit, j bit(2), k time, l interval,
                  m uuid, n size, o text[], p jsonb, q numeric, r numeric, s text COLLATE loose, "xmin " text, "%s" text);
                INSERT INTO kinds VALUES (1, 0.1, 'ab', 'xy', '10.0.0.1', 1234.5, '2026-03-01 10:00+05', 'infinity', '1', '10', '10:00:00.5', '1 day 2 hours',
                  md5('a')::uuid, 'S', '{a,"b c",NULL}', '{"a": 1.50}', 1.25, NULL, 'a', 'x', 'y');
                INSERT INTO kinds (q, s) VALUES (10, 'A');
                """.formatted("я".repeat(31)));
        String read = Postgres.step("readdb", "'table': 'kinds'");
        assertThat(Postgres.agree(sandbox, read + Tables.json(", {'type': 'distinct', 'keys': ['s']}")))
                .isEmpty();
        assertThat(Postgres.rows("TABLE result")).hasSize(2);
        assertThat(export("--verify").err()).contains("is there already");
        Postgres.execute("DROP TABLE result");
        assertThat(export("--verify").succeeds().err()).contains("the same 2 rows");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            convertnumbers => 1,234.50|(2.25)|$5|--||1e3|-0.5|$ 12.5|3.5-
            convertnumbers => 1.234,50|12,5 kr|1 000|kr.500|7,-
            convertdates => 14/03/2026|1/2/2026|5 March 2026|2026-03-01|Mon, 2 Mar 2026|1. März 2026|
            convertdates => 2026-03-01T10:00:00Z|2026-03-01 10:00:00.25+05:30|March 5, 2026 1:05 PM|2026-07-01 23:59
            clean => ~ İstanbul  Straße |e\u0301\u200b|\u00a0ΟΔΟΣ\t~
            """)
    void convertsTextsAsARunDoes(String type, String values) throws SQLException {
        Postgres.load(
                "cells",
                List.of("v"),
                Stream.of(values.split("\\|", -1)).map(List::<Object>of).toList());
        String step = Json.oneLine(Map.of("type", type, "fields", List.of("v"), "errors", "ignore"));
        assertThat(Postgres.agree(sandbox, Postgres.step("readdb", "'table': 'cells'") + ", " + step))
                .isEmpty();
        assertThat(Postgres.rows("TABLE result")).isNotEqualTo(Postgres.rows("TABLE cells"));
    }

    @Test
    void convertsToAZoneAcrossItsClockChanges() throws SQLException {
        Postgres.execute(
                "CREATE TABLE cells AS SELECT unnest(ARRAY['2026-03-29T00:59:00Z', '2026-03-29T01:00:00Z', '2026-10-25T01:30:00Z']) AS v");
        String steps = Postgres.step("readdb", "'table': 'cells'")
                + Tables.json(", {'type': 'convertdates', 'fields': ['v'], 'timezone': 'Europe/Berlin'}");
        assertThat(Postgres.agree(sandbox, steps)).isEmpty();
        assertThat(Postgres.rows("SELECT to_char(v, 'HH24:MI') FROM result"))
                .containsExactly("(01:59)", "(03:00)", "(02:30)");
    }

    @Test
    void stopsAtAWriteThatWouldReplaceTheRowsOfAnEarlierOne() throws SQLException {
        sandbox.project(orders + ", " + Postgres.step("writedb", "'table': 'target', 'mode': 'append'") + ", "
                + write("'mode': 'replace', 'replace_where': ['day']"));
        export().succeeds();
        assertThat(Postgres.runScript(sandbox.read("out.sql"))).contains("step 'save'", "would lose rows");
        assertThat(target()).containsExactly("no table");
    }

    private void sortAndNumber(String more) {
        sandbox.project(orders + Tables.json("""
                , {'type': 'sort', 'by': [{'field': 'shop'}]},
                {'id': 'target', 'type': 'addfieldx', 'field': 'label', 'expression': '{shop}.upper() + ` é ` + str({day}) + str(12 // (4 - {id}))'},
                """) + write("'mode': 'append'") + more);
    }

    @Test
    void psqlRunsItInOneTransactionWhateverItsSessionIs() throws SQLException, IOException {
        sortAndNumber(", " + Postgres.step("writedb", "'table': 'second', 'mode': 'append'"));
        export().succeeds();
        assertThat(sandbox.read("out.sql")).doesNotContain(System.getenv("PINTAIL_TEST_PASSWORD"));
        assertThat(Postgres.psql(sandbox.path("out.sql")).exitCode()).isZero();
        List<String> labels = List.of("(\"Z é 2026-03-026\")", "(\"A é None12\")", "(\"I é 2026-03-014\")");
        assertThat(Postgres.rows("SELECT label FROM target")).isEqualTo(labels);

        Postgres.execute("ALTER TABLE second ADD CHECK (id <> 2) NOT VALID");
        assertThat(Postgres.psql(sandbox.path("out.sql")).exitCode()).isNotZero();
        Postgres.execute("INSERT INTO orders VALUES (4, NULL, 'b', 1)");
        assertThat(Postgres.psql(sandbox.path("out.sql")).lines())
                .anyMatch(line -> line.contains("step 'target'") && line.contains("ZeroDivisionError"));
        assertThat(Postgres.rows("SELECT label FROM target")).isEqualTo(labels);
    }

    @Test
    void verifyingChangesNothingNotEvenASequence() throws SQLException {
        Postgres.execute("CREATE TABLE target (n serial, LIKE orders, label text)");
        sortAndNumber(", " + Postgres.step("writedb", "'table': 'second'"));
        assertThat(export("--verify").succeeds().err())
                .contains("Verified the table target: the same 3 rows", "the table second");
        assertThat(export("--verify", "--select", "save").succeeds().err())
                .contains("the table target")
                .doesNotContain("second");
        assertThat(Postgres.rows(
                        "SELECT is_called, to_regclass('second'), (SELECT count(*) FROM target) FROM target_n_seq"))
                .containsExactly("(f,,0)");
        Postgres.execute("CREATE VIEW labelled AS " + sandbox.read("out.sql"));
        assertThat(Postgres.rows("SELECT shop FROM labelled")).containsExactly("(Z)", "(a)", "(ı)");
        Postgres.execute("INSERT INTO orders VALUES (4, NULL, 'b', 1)");
        assertThatThrownBy(() -> Postgres.rows("SELECT id FROM labelled")).hasMessageContaining("step 'target'");
    }

    @Test
    void verifyingFindsADifference() {
        sandbox.project(query("SELECT pg_backend_pid() AS v") + ", " + write("'mode': 'append'"));
        assertThat(export("--verify").err()).contains("does not give what a run gives", "column 'v'");
        assertThat(sandbox.path("out.sql")).doesNotExist();
    }

    @Test
    void aQueryKeepsItsLinesAndGetsItsParametersAsValues() throws SQLException {
        sandbox.settings(Tables.json("'parameters': {'day': '2026-03-02', 'who': 'it`s ? \\\\q', 'n': -1}"));
        String select =
                "SELECT id, id, 'a;\\n  b?' AS text, ${who} AS who, 2 -${n} AS n FROM orders WHERE day = ${day} -- done";
        assertThat(Postgres.agree(sandbox, query(select))).isEmpty();
        assertThat(Postgres.rows("SELECT who, n FROM result")).containsExactly("(\"it's ? \\\\q\",3)");
    }

    @Test
    void stopsIfASourceHasChanged() throws SQLException {
        sandbox.project(orders + ", " + write("'mode': 'append'"));
        export().succeeds();
        Postgres.execute("ALTER TABLE orders ALTER amount TYPE numeric; UPDATE orders SET amount = 1.2345");
        assertThat(Postgres.runScript(sandbox.read("out.sql"))).contains("step 'orders': Column 'amount' holds 1.2345");
        Postgres.execute("ALTER TABLE orders ADD note text");
        assertThat(Postgres.runScript(sandbox.read("out.sql")))
                .contains("step 'orders': The columns have changed", "note text");
    }

    @Test
    void allOutputsReadTheTablesAsTheyWere() throws SQLException {
        sandbox.project(orders + ", " + Postgres.step("writedb", "'table': 'orders', 'mode': 'append'") + ", "
                + query("TABLE orders") + ", " + write("'mode': 'create'"));
        export().succeeds();
        assertThat(Postgres.runScript(sandbox.read("out.sql"))).isEmpty();
        assertThat(Postgres.rows("SELECT (SELECT count(*) FROM orders), count(*) FROM target"))
                .containsExactly("(6,3)");
    }

    private String refusal(String steps) {
        sandbox.project(steps);
        Sandbox.Call call = export();
        assertThat(call.code()).as(call.err()).isEqualTo(2);
        assertThat(sandbox.path("out.sql")).doesNotExist();
        return call.err();
    }

    @Test
    void refusesWhatItCannotDoInsideOneDatabase() {
        String append = ", " + write("'mode': 'append'");
        sandbox.file("a.csv", "a\n1\n");
        assertThat(refusal(Sandbox.afterReading("a.csv", "") + append))
                .contains("step 'in'", "cannot read a file", "--to bundle");
        assertThat(refusal(orders + Tables.json(", {'type': 'write', 'path': 'b.csv'}")))
                .contains("cannot write a file");
        assertThat(refusal(orders)).contains("writes no table");
        assertThat(refusal(orders + Tables.json(", {'type': 'writedb', 'url': 'jdbc:sqlite:a.db', 'table': 'a'}")))
                .contains("another kind");
        assertThat(refusal(orders + append.replaceFirst("export_\\w+", "postgres")))
                .contains("two databases");
        assertThat(refusal(orders + ", " + Postgres.step("writedb", "'table': 'orders', 'mode': 'replace'")))
                .contains("one of the project's inputs");
        assertThat(refusal(orders + append + ", "
                        + Postgres.step("writedb", "'table': 'public.target', 'mode': 'replace'")))
                .contains("would lose rows");
        sandbox.settings(Tables.json("'parameters': {'salt': {'env': 'PINTAIL_TEST_PASSWORD'}}"));
        assertThat(refusal(query("SELECT ${salt} AS v") + append)).contains("secret");
        assertThat(refusal(orders
                        + Tables.json(", {'type': 'addfieldx', 'field': 'v', 'expression': '{shop} + meta[`salt`]'}")
                        + append))
                .contains("secret");
    }
}
