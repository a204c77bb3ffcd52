package dev.pintail.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.project.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RowChangesTest {
    @TempDir
    Path folder;

    private Sandbox.Call write(TestDatabase database, String rows, String options) {
        Sandbox sandbox = new Sandbox(folder).file("in.csv", "k,v\n" + rows);
        sandbox.project(Sandbox.afterReading("in.csv", database.step("writedb", "'table': 't', " + options)));
        return sandbox.call("run", "--report", sandbox.path("r.json").toString());
    }

    private String changes(TestDatabase database, String rows, String options) {
        write(database, rows, options).succeeds();
        Map<String, Object> written =
                Json.members(Json.items(Json.members(Json.parse(new Sandbox(folder).read("r.json")))
                                .get("written"))
                        .get(0));
        return written.get("inserted") + " " + written.get("updated") + " " + written.get("deleted");
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.Product.class)
    void aReportCountsTheRowsInsertedUpdatedAndDeleted(TestDatabase.Product product) throws SQLException, IOException {
        TestDatabase database = new TestDatabase(product, folder);
        assertThat(changes(database, "a,x\nb,x\n", "'mode': 'upsert', 'keys': ['k']"))
                .isEqualTo("2 0 0");
        assertThat(changes(database, "b,y\nc,y\nd,y\n", "'mode': 'upsert', 'keys': ['k']"))
                .isEqualTo("2 1 0");
        assertThat(changes(database, "e,y\n", "'mode': 'replace', 'replace_where': ['v']"))
                .isEqualTo("1 0 3");
        assertThat(changes(database, "f,z\n", "'mode': 'append'")).isEqualTo("1 0 0");
        assertThat(changes(database, "g,z\n", "'mode': 'replace'")).isEqualTo("1 0 3");
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL"})
    void aLockedTableGivesExitThreeAndARetrySucceeds(TestDatabase.Product product) throws SQLException, IOException {
        TestDatabase database = new TestDatabase(product, folder);
        database.execute("CREATE TABLE t (k text, v text)");
        boolean sqlite = product == TestDatabase.Product.SQLITE;
        if (!sqlite) {
            database.execute(
                    "ALTER DATABASE " + database.rows("SELECT current_database()") + " SET lock_timeout = 100");
        }
        try (Connection other = database.connect();
                Statement statement = other.createStatement()) {
            statement.execute(sqlite ? "BEGIN EXCLUSIVE" : "BEGIN; LOCK TABLE t");
            Sandbox.Call call = write(database, "a,x\n", "'mode': 'append'");
            assertThat(call.code()).as(call.err()).isEqualTo(3);
        }
        write(database, "a,x\n", "'mode': 'append'").succeeds();
        assertThat(write(database, "a,x\n", "'mode': 'create'").code()).isEqualTo(1);
    }
}
