package dev.pintail.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.connector.jdbc.TestDatabase.Product;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A write removes only what it was told to replace, and a failed run nothing. */
class DatabaseReplaceTest {
    private static final String REPLACE = "'table': 'orders', 'mode': 'replace'";
    private static final String ALL = "SELECT id, shop FROM orders ORDER BY id";
    private static final String BEFORE = "1 north / 2 south / 3 null";

    @TempDir
    private Path folder;

    private Sandbox sandbox;
    private TestDatabase database;

    private void open(Product product) throws Exception {
        sandbox = new Sandbox(folder);
        database = new TestDatabase(product, folder);
        database.execute(
                "CREATE TABLE orders (id INTEGER PRIMARY KEY, shop VARCHAR(20), note VARCHAR(9) DEFAULT 'kept', CHECK (id < 5000)); "
                        + "INSERT INTO orders (id, shop) VALUES (1, 'north'), (2, 'south'), (3, NULL)");
    }

    private String writing(String csv, String... writes) {
        sandbox.file("in.csv", csv);
        return Sandbox.afterReading(
                "in.csv",
                String.join(
                        ", ",
                        List.of(writes).stream()
                                .map(write -> database.step("writedb", write))
                                .toList()));
    }

    @ParameterizedTest
    @EnumSource
    void replaceKeepsTheTable(Product product) throws Exception {
        open(product);
        sandbox.rows(writing("id,shop\n2,east\n7,west\n", REPLACE));
        assertThat(database.rows("SELECT * FROM orders ORDER BY id")).isEqualTo("2 east kept / 7 west kept");
        assertThatThrownBy(() -> database.execute("INSERT INTO orders (id) VALUES (7)"))
                .isInstanceOf(SQLException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aRowThatDoesNotFitIsNamedWithItsLine(Product product) throws Exception {
        open(product);
        assertThat(sandbox.failure(1, writing("id,shop\n8,\"a\nb\"\nn/a,c\n", REPLACE)))
                .contains("'n/a'", "in.csv, line 4");
        assertThat(sandbox.failure(1, writing("id,shop\n8,a\n9,b\n8,c\n10,d\n", REPLACE)))
                .contains("'c'", "in.csv, line 4");
        assertThat(sandbox.failure(1, writing("id,other\n8,a\n", REPLACE))).contains("no column 'other'", "'recreate'");
        String steps = writing("", REPLACE);
        sandbox.lines("in.csv", "id,shop", 4500, i -> (i == 4321 ? 6000 : i) + ",s" + i % 7);
        assertThat(sandbox.failure(1, steps)).contains("6000", "in.csv, line 4323");
        assertThat(database.rows(ALL)).isEqualTo(BEFORE);
    }

    @ParameterizedTest
    @EnumSource
    void theLineIsThatOfTheRowAfterASort(Product product) throws Exception {
        open(product);
        sandbox.file("in.csv", "id,shop\n8,z\n6000,a\n9,m\n");
        assertThat(sandbox.failure(
                        1,
                        Sandbox.afterReading(
                                "in.csv",
                                "{\"type\": \"sort\", \"by\": [{\"field\": \"shop\"}]}, "
                                        + database.step("writedb", REPLACE))))
                .contains("6000", "in.csv, line 3");
    }

    @ParameterizedTest
    @EnumSource
    void noRowsEmptyATableOnlyIfAllowed(Product product) throws Exception {
        open(product);
        for (String more : List.of("", ", 'recreate': true")) {
            assertThat(sandbox.failure(1, writing("id,shop\n", REPLACE + more))).contains("'allow_empty'");
        }
        sandbox.rows(writing("id,shop\n", REPLACE + ", 'replace_where': ['shop']"));
        assertThat(database.rows(ALL)).isEqualTo(BEFORE);
        sandbox.rows(writing("id,shop\n", REPLACE + ", 'allow_empty': true"));
        assertThat(database.rows(ALL)).isEmpty();
        sandbox.rows(writing("id,shop\n", REPLACE));
    }

    @ParameterizedTest
    @EnumSource
    void recreateMakesTheTableAgain(Product product) throws Exception {
        open(product);
        sandbox.rows(writing("id,other\nn/a,x\n", REPLACE + ", 'recreate': true"));
        assertThat(database.rows("SELECT * FROM orders")).isEqualTo("n/a x");
        assertThat(database.tables()).containsExactly("orders");
    }

    @ParameterizedTest
    @EnumSource
    void replaceWhereLeavesOtherRows(Product product) throws Exception {
        open(product);
        String where = REPLACE + ", 'replace_where': ['shop']";
        sandbox.rows(writing("id,shop\n8,south\n9,south\n", where));
        assertThat(database.rows(ALL)).isEqualTo("1 north / 3 null / 8 south / 9 south");
        sandbox.rows("id, shop\n4, null\n5, \"north\"\n", database.step("writedb", where));
        assertThat(database.rows(ALL)).isEqualTo("4 null / 5 north / 8 south / 9 south");
        sandbox.rows(
                "id, shop\n4, null\n8, \"south\"\n",
                database.step("writedb", REPLACE + ", 'replace_where': ['shop', 'id']"));
        assertThat(database.rows(ALL)).isEqualTo("4 null / 5 north / 8 south / 9 south");
    }

    @ParameterizedTest
    @EnumSource
    void replaceWhereTakesADayAsText(Product product) throws Exception {
        open(product);
        database.execute(
                "CREATE TABLE spend (dated DATE, cost INTEGER); INSERT INTO spend VALUES ('2026-03-01', 1), ('2026-03-02', 2)");
        sandbox.rows(writing(
                "dated,cost\n2026-03-02,20\n", "'table': 'spend', 'mode': 'replace', 'replace_where': ['dated']"));
        assertThat(database.rows("SELECT * FROM spend ORDER BY cost")).isEqualTo("2026-03-01 1 / 2026-03-02 20");
    }

    @ParameterizedTest
    @EnumSource
    void nothingCascades(Product product) throws Exception {
        open(product);
        database.execute("CREATE TABLE items (parent INTEGER, FOREIGN KEY (parent) REFERENCES orders (id)"
                + (product == Product.DUCKDB ? "" : " ON DELETE CASCADE") + "); INSERT INTO items VALUES (1)");
        for (String more : List.of("", ", 'recreate': true", ", 'replace_where': ['shop']")) {
            assertThat(sandbox.failure(1, writing("id,shop\n9,north\n", REPLACE + more)))
                    .containsPattern("foreign key|main key table");
        }
        assertThat(database.rows(ALL)).isEqualTo(BEFORE);
        sandbox.rows(writing("id,shop\n9,south\n", REPLACE + ", 'replace_where': ['shop']"));
        assertThat(database.rows("SELECT * FROM items")).isEqualTo("1");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void nothingCascadesThroughAView(Product product) throws Exception {
        open(product);
        database.execute(
                "CREATE TABLE items (parent INTEGER, FOREIGN KEY (parent) REFERENCES orders (id) ON DELETE CASCADE); "
                        + "INSERT INTO items VALUES (1); CREATE VIEW shown AS SELECT * FROM orders");
        sandbox.failure(1, writing("id,shop\n9,north\n", "'table': 'shown', 'mode': 'replace'"));
        assertThat(database.rows("SELECT shop FROM items JOIN orders ON id = parent"))
                .isEqualTo("north");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedRunChangesNoTable(Product product) throws Exception {
        open(product);
        database.execute(
                "CREATE TABLE old (n INTEGER); INSERT INTO old VALUES (1); CREATE TABLE last_one (id INTEGER)");
        assertThat(sandbox.failure(
                        1,
                        writing(
                                "id,shop\n9,east\n",
                                REPLACE,
                                "'table': 'fresh'",
                                "'table': 'old', 'mode': 'replace', 'recreate': true",
                                "'table': 'last_one', 'mode': 'append'")))
                .contains("no column 'shop'");
        assertThat(database.rows(ALL)).isEqualTo(BEFORE);
        assertThat(database.rows("SELECT n FROM old")).isEqualTo("1");
        assertThat(database.tables()).containsExactlyInAnyOrder("orders", "old", "last_one");
    }

    @ParameterizedTest
    @EnumSource
    void oneStepDoesNotReplaceTheRowsOfAnother(Product product) throws Exception {
        open(product);
        assertThat(sandbox.failure(1, writing("id,shop\n9,east\n", "'table': 'orders', 'mode': 'append'", REPLACE)))
                .contains("earlier step");
        sandbox.rows(writing("id,shop\n9,east\n", "'table': 'fresh'", "'table': 'fresh', 'mode': 'append'"));
        assertThat(database.rows("SELECT count(*) FROM fresh")).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRESQL, orders", "POSTGRESQL, fresh", "MARIADB, orders", "MARIADB, fresh"})
    void aTableIsNotWrittenThroughTwoConnections(Product product, String table) throws Exception {
        open(product);
        String write = "'table': '" + table + "', 'mode': 'replace'";
        String url = database.url();
        String second = database.step("writedb", write)
                .replace(url, url + (url.contains("?") ? "&" : "?") + "connectTimeout=9000");
        assertThat(sandbox.failure(1, writing("id,shop\n9,east\n", write) + ", " + second))
                .contains("another connection");
        assertThat(database.rows("SELECT count(*) FROM orders")).isEqualTo("3");
        assertThat(database.tables()).containsExactly("orders");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
2026-01-02 00:00:00 | 2026-01-02 | 'mode': 'replace', 'replace_where': ['day']
2026-01-02T10:00:00Z | 2026-01-02 10:00 | 'mode': 'upsert', 'keys': ['day']
""")
    void sqliteKeepsNoDayTwiceUnderTwoSpellings(String stored, String sent, String mode) throws Exception {
        open(Product.SQLITE);
        database.execute("CREATE TABLE days (day TEXT); INSERT INTO days VALUES ('" + stored + "')");
        assertThat(sandbox.failure(1, writing("day\n" + sent + "\n", "'table': 'days', " + mode)))
                .contains(stored, "both rows");
        sandbox.rows(writing("day\n" + stored + "\n2026-01-03\n", "'table': 'days', " + mode));
        assertThat(database.rows("SELECT count(*) FROM days")).isEqualTo("2");
    }

    @Test
    void mariaDbDoesNotTurnNoneIntoTheCurrentTime() throws Exception {
        open(Product.MARIADB);
        database.execute("CREATE TABLE times (id INTEGER, seen TIMESTAMP NOT NULL)");
        sandbox.file("in.csv", "id,seen\n1,2026-01-02 10:00\n2,\n");
        assertThat(sandbox.failure(
                        1,
                        Sandbox.afterReading(
                                "in.csv",
                                Tables.json("{'type': 'convertdates', 'fields': ['seen']}, ")
                                        + database.step("writedb", "'table': 'times', 'mode': 'append'"))))
                .contains("current time", "line 3");
    }

    @ParameterizedTest
    @EnumSource
    void aTableThatIsReadIsNotReplacedUnderAnyName(Product product) throws Exception {
        open(product);
        database.execute(
                "CREATE VIEW shown AS SELECT * FROM orders; CREATE TABLE other (id INTEGER, shop VARCHAR(20), note VARCHAR(9))");
        String qualified = switch (product) {
            case SQLITE -> "main.ORDERS";
            case DUCKDB -> "shop.main.Orders";
            case H2, POSTGRESQL -> "public.orders";
            case MARIADB -> database.url().replaceFirst(".*/", "") + ".orders";
        };
        for (String source : List.of(
                "'table': '" + qualified + "'",
                "'table': 'shown'",
                "'query': 'WITH o AS (SELECT * FROM orders) SELECT * FROM o WHERE id = 1'")) {
            String read = database.step("readdb", source) + ", ";
            assertThat(sandbox.failure(2, read + database.step("writedb", REPLACE)))
                    .contains("project's inputs");
            sandbox.rows(read + database.step("writedb", "'table': 'other', 'mode': 'replace'"));
        }
        assertThat(database.rows(ALL)).isEqualTo(BEFORE);
    }

    @Test
    void postgresResolvesTheSearchPathAndLongNames() throws Exception {
        open(Product.POSTGRESQL);
        String longest = "t".repeat(63);
        database.execute("CREATE SCHEMA pintail; CREATE TABLE public." + longest + " AS SELECT 1 AS id");
        String read = database.step("readdb", "'table': 'public.orders'").replace("127.0.0.1", "localhost");
        assertThat(sandbox.failure(2, read + ", " + database.step("writedb", REPLACE)))
                .contains("project's inputs");
        sandbox.failure(
                2,
                database.step("readdb", "'table': '" + longest + "'") + ", "
                        + database.step("writedb", "'table': '" + longest + "2', 'mode': 'replace'"));
        assertThat(sandbox.failure(1, writing("id\n5\n", "'table': '" + longest + "2', 'mode': 'replace'")))
                .contains("63 bytes");
        assertThat(database.rows("SELECT id FROM " + longest)).isEqualTo("1");
        // The first schema on the path has no such table, so the one in the second is meant.
        sandbox.rows(writing("id,shop\n9,east\n", REPLACE));
        assertThat(database.rows("SELECT id FROM public.orders")).isEqualTo("9");
        sandbox.rows(writing("code\nx\n", REPLACE + ", 'recreate': true"));
        assertThat(database.rows("SELECT code FROM public.orders")).isEqualTo("x");
    }

    @Test
    void aDeferredConstraintFailsBeforeAnyDatabaseCommits() throws Exception {
        open(Product.POSTGRESQL);
        database.execute("CREATE TABLE items (id INTEGER REFERENCES orders DEFERRABLE INITIALLY DEFERRED)");
        TestDatabase first = new TestDatabase(Product.SQLITE, folder);
        sandbox.file("in.csv", "id\n9\n");
        assertThat(sandbox.failure(
                        1,
                        Sandbox.afterReading(
                                "in.csv",
                                first.step("writedb", "'table': 't'") + ", "
                                        + database.step("writedb", "'table': 'items', 'mode': 'append'"))))
                .contains("foreign key");
        assertThat(first.tables()).isEmpty();
    }

    @Test
    void aMariaDbTableWithoutTransactionsIsRefused() throws Exception {
        open(Product.MARIADB);
        database.execute("ALTER TABLE orders ENGINE = MyISAM");
        assertThat(sandbox.failure(1, writing("id,shop\n9,a\n9,b\n", REPLACE))).contains("MyISAM");
        assertThat(database.rows(ALL)).isEqualTo(BEFORE);
    }

    @Test
    void noScriptWritesToADatabase() throws Exception {
        open(Product.DUCKDB);
        sandbox.project(writing("id,shop\n9,a\n", REPLACE));
        assertThat(sandbox.export().err()).contains("cannot write to another database", "--to bundle");
        assertThat(sandbox.path("test.sql")).doesNotExist();
    }
}
