package dev.pintail.step.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapValuesTest {
    private static final String CREATE = Tables.json(
            "{'id': 'm', 'type': 'map', 'source': 's', 'table': 'm.csv', 'missing': 'create', 'alternative': 'Other'}");
    private static final String TABLE = "note,match,value\nchecked,fb,Meta\n";

    private Sandbox sandbox;

    @BeforeEach
    void writeFiles(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("m.csv", TABLE)
                .table("in.json", Tables.json("s\n'fb'\n'/a.b/'\n'tv, radio'\n'=SUM(A1)'\n'tv, radio'\nnull\n"));
    }

    @Test
    void createAddsEntriesThatMatchTheirValuesNextTime() {
        String steps = Sandbox.afterReading("in.json", CREATE);
        assertThat(sandbox.run(steps).succeeds().err())
                .contains("3 values unmapped: 'tv, radio' (2 rows), '/a.b/' (1 row)", "Added 3 values");
        String rows = sandbox.result();
        assertThat(Tables.line(rows)).isEqualTo("s / 'Meta' / 'Other' / 'Other' / 'Other' / 'Other' / null");
        String grown = TABLE + ",//a\\.b//,Other\n,\"tv, radio\",Other\n,/=SUM\\(A1\\)/,Other\n";
        assertThat(sandbox.read("m.csv")).isEqualTo(grown);

        assertThat(sandbox.run(steps).succeeds().err()).doesNotContain("unmapped");
        assertThat(sandbox.result()).isEqualTo(rows);
        assertThat(sandbox.read("m.csv")).isEqualTo(grown);
    }

    @Test
    void neitherAPreviewNorAFailedRunChangesTheTable() {
        sandbox.failure(1, Sandbox.afterReading("in.json", CREATE + Tables.json(", {'type': 'verifyunique'}")));
        sandbox.call("preview", "--step", "m").succeeds();
        assertThat(sandbox.read("m.csv")).isEqualTo(TABLE);
    }

    @Test
    void refusesAFileThatIsNoMappingTable() {
        assertThat(sandbox.file("m.csv", "from,to\na,b\n").failure(1, Sandbox.afterReading("in.json", CREATE)))
                .contains("m.csv", "match,value");
    }

    @Test
    void patternsThatSqlLacksGoToTheInterpreter() {
        sandbox.file("m.csv", "match,value\n/(?!x).+/,yes\n");
        assertThat(Tables.line(sandbox.rows(Tables.json("s\n'a1b2c3d'\n'x'\nnull\n"), Tables.json("""
            {'type': 'map', 'source': 's', 'field': 'm', 'table': 'm.csv'},
            {'type': 'splitfield', 'field': 's', 'pattern': '(?<=[ab])([0-9])', 'newfields': ['p', 'q']}"""))))
                .isEqualTo("m, p, q / 'yes', 'a', 'b2c3d' / 'x', 'x', null / null, null, null");
    }

    @Test
    void nothingElseMayWriteTheTable() {
        assertThat(sandbox.failure(
                        2,
                        Sandbox.afterReading(
                                "in.json", CREATE + Tables.json(", {'type': 'write', 'path': './m.csv'}"))))
                .contains("'m.csv' is read by step 'm'");
        assertThat(sandbox.failure(
                        2, Sandbox.afterReading("in.json", CREATE + ", " + CREATE.replace("\"m\"", "\"n\""))))
                .contains("Step 'm' adds entries");
        assertThat(sandbox.read("m.csv")).isEqualTo(TABLE);
    }

    @Test
    void spellingsMergeIntoAnEntryOrTheCommonest() {
        MappingFile mapping = MappingFile.EMPTY.plus(List.of(MappingFile.Entry.exactly("Mktg", "Marketing")));
        assertThat(mapping.withMergedSpellings(List.of("Sales ", "MARKETING", "mktg", "SALES", "IT"))
                        .entries())
                .extracting(MappingFile.Entry::value)
                .containsExactly("Marketing", "Sales", "Marketing", "Marketing", "Sales", "IT");
    }
}
