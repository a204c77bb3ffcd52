package dev.pintail.step.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder);
    }

    private String written(String name, String options, String table) {
        sandbox.rows(table, "{\"type\": \"write\", \"path\": \"" + name + "\"" + options + "}");
        return sandbox.read(name);
    }

    @Test
    void textThatASpreadsheetWouldRunStaysText() {
        String table = "=name, n\n\"=1+1\", -1\n\"+49 30\", 2\n\"@SUM(A1)\", 3\n\"-2|cmd\", 4\n\"-5\", 5\n";
        assertThat(written("o.csv", "", table))
                .isEqualTo("'=name,n\n'=1+1,-1\n+49 30,2\n'@SUM(A1),3\n'-2|cmd,4\n-5,5\n");
        assertThat(sandbox.call("run").err()).contains("3 rows had text that a spreadsheet would run");
        assertThat(written("o.csv", ", \"formulas\": \"keep\"", table)).startsWith("=name,n\n=1+1,");
    }

    @Test
    void aRunAndAScriptGuardTheSameCells() throws SQLException {
        Map<String, Boolean> guarded = Map.of(
                "+49 (30) 1234",
                false,
                "-(5)",
                false,
                "\tplain",
                false,
                "a=1",
                false,
                "\t=1+1",
                true,
                "\r\n @SUM(A1)",
                true,
                "\n-A1!B1",
                true,
                "+СУММ(1)",
                true,
                "-(1)*A1",
                true);
        for (Map.Entry<String, Boolean> cell : guarded.entrySet()) {
            sandbox.file("a.csv", "id,text\n1,plain\n2,\"" + cell.getKey() + "\"\n")
                    .project(Sandbox.afterReading("a.csv", "{\"type\": \"write\", \"path\": \"o.csv\"}"));
            sandbox.call("run").succeeds();
            String run = sandbox.read("o.csv");
            assertThat(run).contains(cell.getKey());
            assertThat(run.contains("'" + cell.getKey())).as(run).isEqualTo(cell.getValue());
            sandbox.file("o.csv", "").export().succeeds();
            sandbox.runScript();
            assertThat(sandbox.read("o.csv")).isEqualTo(run);
        }
    }

    @Test
    void writesEachFormatByItsExtension() {
        String table = "a, A, n\n\"x\\ty\", \"\", [1, \"z\"]\n";
        assertThat(written("o.tsv", "", table)).isEqualTo("a\tA\tn\n\"x\ty\"\t\t\"[1,\"\"z\"\"]\"\n");
        assertThat(written("o.ndjson", "", table)).isEqualTo("{\"a\":\"x\\ty\",\"A\":\"\",\"n\":[1,\"z\"]}\n");
    }

    @Test
    void anEmptyCellOfALoneColumnIsNoBlankLine() {
        assertThat(written("o.csv", "", "a\n\"x\"\nnull\n\"\"\n")).isEqualTo("a\nx\n\"\"\n\"\"\n");
    }

    @Test
    void jsonGetsNoNumberThatItCannotHold() {
        assertThat(sandbox.file("a.csv", "v\nnan\n")
                        .failure(
                                1,
                                Sandbox.afterReading(
                                        "a.csv",
                                        "{\"type\": \"convertx\", \"field\": \"v\", \"expression\": \"float({v})\"}")))
                .contains("holds nan");
    }
}
