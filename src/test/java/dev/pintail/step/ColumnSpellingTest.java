package dev.pintail.step;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A step names a column that its file spells otherwise. */
class ColumnSpellingTest {
    private Sandbox sandbox;

    @BeforeEach
    void layOut(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("a.csv", "NAME, COST \na,10\nb,5\n")
                .file("b.csv", "name,CAFE\u0301\na,x\nb,y\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"type": "cut", "fields": ["Cost"]}                                                    | Cost / "10" / "5"
            {"type": "select", "where": "{Cost} == '5'"}                                           | NAME, Cost / "b", "5"
            {"type": "rename", "names": {"name": "Who", "cost": "Paid"}}                           | Who, Paid / "a", "10" / "b", "5"
            {"type": "extendmissing", "fields": ["Cost"], "value": "0"}                            | NAME, Cost / "a", "10" / "b", "5"
            {"type": "expectheader", "fields": ["Name", "Cost"]}                                   | Name, Cost / "a", "10" / "b", "5"
            {"type": "compute", "fields": {"Name": "{Name} + {name}"}}                      | Name,  COST  / "aa", "10" / "bb", "5"
            {"type": "compute", "fields": {"NAME": "{name} + {NAME}"}}                      | NAME,  COST  / "aa", "10" / "bb", "5"
            {"type": "aggregate", "rules": [{"field": "Name", "function": "max"}]}                 | Name / "b"
            {"type": "sql", "query": "select max(name) as last from input"}                        | last / "b"
            {"type": "sql", "query": "select min(Cost) as least from input"}                       | least / "10"
            {"type": "transform", "code": "def transform(r, m, a):\\n  return {'x': r.get('Cost')}"} | x / "10" / "5"
            {"type": "suffixcolumns", "suffix": ""}, {"type": "cut", "fields": ["name"]}           | name / "a" / "b"
            {"type": "convertnumbers", "fields": ["Cost"]}, {"type": "cut", "fields": ["COST"]}    | COST / 10 / 5
            """)
    void takesTheOneColumnThatFits(String steps, String rows) {
        assertThat(sandbox.rows(afterReading("a.csv", steps))).isEqualTo(rows.replace(" / ", "\n") + "\n");
    }

    @Test
    void saysSoAndExportsTheSame() throws SQLException {
        String err = sandbox.run(afterReading("b.csv", """
                {"type": "cut", "fields": ["Caf\u00e9"]}""")).succeeds().err();
        assertThat(err).contains("Took the column 'CAFE\u0301' as 'Caf\u00e9'.").doesNotContainIgnoringCase("warning");
        sandbox.export().succeeds();
        assertThat(sandbox.path("result.json").toFile().delete()).isTrue();
        sandbox.runScript();
        assertThat(sandbox.result()).isEqualTo("Caf\u00e9\n\"x\"\n\"y\"\n");
    }

    @Test
    void matchesTheKeysOnBothSidesOfAJoin() {
        assertThat(sandbox.rows("""
                {"id": "b", "type": "read", "path": "b.csv"}, {"type": "read", "path": "a.csv"},
                {"type": "join", "right": "b", "keys": ["Name"], "fields": ["caf\u00e9"]}""")).isEqualTo("Name,  COST , caf\u00e9\n\"a\", \"10\", \"x\"\n\"b\", \"5\", \"y\"\n");
    }

    @Test
    void matchesTheKeyOfAStreamThatIsJoined() {
        sandbox.file("s/2026-01-01.csv", "name,Town\na,Ulm\n").settings("\"streams\": {\"s\": {\"path\": \"s\"}}");
        assertThat(sandbox.rows(afterReading("a.csv", """
                {"type": "join", "stream": "s", "keys": ["Name"]}, {"type": "cut", "fields": ["Name", "Town"]}"""))).isEqualTo("Name, Town\n\"a\", \"Ulm\"\n\"b\", null\n");
    }

    @Test
    void prefersTheExactNameAndRefusesTwoThatFit() {
        sandbox.file("c.csv", "cost,Cost\nx,y\n");
        assertThat(sandbox.rows(afterReading("c.csv", """
                {"type": "cut", "fields": ["Cost"]}"""))).isEqualTo("Cost\n\"y\"\n");
        assertThat(sandbox.failure(2, afterReading("c.csv", """
                {"type": "cut", "fields": ["COST"]}"""))).contains("There is no column 'COST'");
    }

    @Test
    void doesNotTakeAColumnThatAStepMadeForOneThatHasGone() {
        assertThat(sandbox.failure(2, afterReading("a.csv", """
                {"type": "compute", "fields": {"clicks": "0"}}, {"type": "cut", "fields": ["Clicks"]}""")))
                .contains("There is no column 'Clicks'", "'a.csv'", "same_as");
    }

    @Test
    void leavesAKeyThatCodeSetsApartFromTheFiles() {
        assertThat(sandbox.rows(afterReading("b.csv", """
                {"type": "cut", "fields": ["name"]},
                {"type": "transform", "code": "def transform(r, m, a):\\n  r['Name'] = 'n'\\n  r['x'] = r['Name']\\n  return r"}""")))
                .isEqualTo("name, Name, x\n\"a\", \"n\", \"n\"\n\"b\", \"n\", \"n\"\n");
    }
}
