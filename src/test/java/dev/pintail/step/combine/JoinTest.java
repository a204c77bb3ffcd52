package dev.pintail.step.combine;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeTables(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("l.csv", "k,v\nb,1\na,2\n,3\nc,4\n")
                .file("r.csv", "k,w\nz,p\na,q\n,r\nb,s\na,t\nz,u\n");
    }

    private static String join(String options) {
        return "{\"id\": \"r\", \"type\": \"read\", \"path\": \"r.csv\"}, "
                + afterReading(
                        "l.csv",
                        "{\"id\": \"j\", \"type\": \"join\", \"right\": \"r\", " + options.replace('\'', '"') + "}");
    }

    private String compactly(String steps) {
        return sandbox.rows(steps)
                .replaceAll("[\" ,]", "")
                .replace("null", "-")
                .strip()
                .replace('\n', ' ');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'how': 'left', 'distinct': true                | kvw b1s a2q 3- c4-
            'how': 'inner', 'multiple': true               | kvw b1s a2q a2t
            'how': 'right', 'multiple': true               | kvw b1s a2q a2t z-p -r z-u
            'how': 'outer', 'distinct': true               | kvw b1s a2q 3- c4- z-p -r z-u
            'how': 'outer', 'multiple': true, 'sort': true | kvw 3- -r a2q a2t b1s c4- z-p z-u
            'errors': 'ignore'                             | kvw b1s 3- c4-
            """)
    void keepsTheRowsThatItIsToldInOrder(String options, String rows) {
        assertThat(compactly(join("'keys': ['k'], " + options))).isEqualTo(rows);
    }

    @Test
    void severalMatchesFailWithTheKey() {
        assertThat(sandbox.failure(1, join("'keys': ['k']")))
                .contains("The key k = 'a' matches 2 rows", "'distinct'", "'multiple'", "l.csv, line 3");
        assertThat(compactly(join("'keys': ['k']")
                        + ", {\"type\": \"cut\", \"input\": \"j.rejects\", \"fields\": [\"k\", \"v\", \"line\"]}"))
                .isEqualTo("kvline a23");
    }

    @Test
    void rightKeysAreKeptAndClashesGetSuffixes() {
        assertThat(
                        compactly(
                                join(
                                        "'left_keys': ['k'], 'right_keys': ['k'], 'how': 'inner', 'distinct': true, 'suffixes': ['', '2']")))
                .isEqualTo("kvk2w b1bs a2aq");
    }

    @Test
    void joinsATableToItself() {
        assertThat(sandbox.rows("id, boss\n1, 2\n2, null\n", """
                {"type": "join", "right": "in", "left_keys": ["boss"], "right_keys": ["id"]}"""))
                .isEqualTo("id_left, boss_left, id_right, boss_right\n1, 2, 2, null\n2, null, null, null\n");
    }

    @Test
    void textDoesNotMatchNumbers() {
        sandbox.table("n.json", "v\n1\n");
        assertThat(sandbox.failure(
                        2,
                        "{\"id\": \"n\", \"type\": \"read\", \"path\": \"n.json\"}, "
                                + afterReading("l.csv", "{\"type\": \"join\", \"right\": \"n\", \"keys\": [\"v\"]}")))
                .contains("convertnumbers");
    }

    @Test
    void keepsTheLeftOrderOnManyThreads() {
        int rows = 600_000;
        sandbox.lines("l.csv", "k,v", rows, i -> i * 7919L % 50_000 + "," + i)
                .lines("r.csv", "k,w", 40_000, i -> i + ",w" + i);
        sandbox.project(join("'keys': ['k']") + ", {\"type\": \"write\", \"path\": \"out.csv\"}");
        sandbox.call("run").succeeds();
        List<String> expected = LongStream.range(0, rows)
                .mapToObj(i ->
                        i * 7919 % 50_000 + "," + i + "," + (i * 7919 % 50_000 < 40_000 ? "w" + i * 7919 % 50_000 : ""))
                .toList();
        assertThat(sandbox.read("out.csv").lines().skip(1).toList().equals(expected))
                .as("rows in the left's order")
                .isTrue();
    }

    @Test
    void reportsHowTheRowsMatched() {
        assertThat(sandbox.run(join("'keys': ['k'], 'multiple': true"))
                        .succeeds()
                        .err())
                .contains(
                        "2 left rows matched; 2 unmatched on the left, 3 unmatched on the right; 1 left row multiplied into 2.");
    }

    @Test
    void takesAStreamsLatestExtract() {
        sandbox.settings("\"streams\": {\"s\": {\"path\": \"s/*.csv\"}}")
                .file("s/2026-01-01.csv", "k,w\na,old\n")
                .file("s/2026-02-01.csv", "id,w,x\na,new,y\n");
        assertThat(
                        compactly(
                                afterReading(
                                        "l.csv",
                                        Tables.json(
                                                "{'type': 'join', 'stream': 's', 'how': 'inner', 'left_keys': ['k'], 'right_keys': ['id'], 'fields': ['w']}"))))
                .isEqualTo("kvidw a2anew");
    }
}
