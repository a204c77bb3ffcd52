package dev.pintail.workspace;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exported script meets next month's file: it reads it right, or it fails. */
class ExportTest {
    private Sandbox sandbox;

    @BeforeEach
    void exportOnThisMonthsData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("a.csv", "id,variable,value\n1,a,1.50\n");
        sandbox.project(afterReading("a.csv", """
                {"id": "x\\n; DROP --", "type": "convertnumbers", "fields": ["value"]}, {"type": "recast"}, {"type": "write", "path": "result.json"}"""));
        sandbox.export().succeeds();
    }

    @Test
    void readsOtherRowsOfTheSameKind() throws SQLException {
        sandbox.file("a.csv", "id,variable,value\n2,a,\"(1,200.5)\"\n3,a,n/a\n").runScript();
        assertThat(sandbox.result()).isEqualTo("id, a\n\"2\", -1200.50\n\"3\", null\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            value,variable,id~1,a,2      | header
            id,variable,value~1,a,1.255  | more digits
            id,variable,value~1,a,"1,5"  | decimal mark
            id,variable,value~1,b,1      | no column for 'b'
            """)
    void failsWhereWhatWasSettledNoLongerHolds(String content, String message) {
        assertThatThrownBy(sandbox.file("a.csv", content.replace('~', '\n'))::runScript)
                .hasMessageContaining(message)
                .hasMessageContaining("Export the project again");
        assertThat(sandbox.path("result.json")).doesNotExist();
    }

    @Test
    void refusesWhatAScriptCannotDoByName() throws SQLException {
        String rejects = afterReading(
                "a.csv",
                "{\"id\": \"n\", \"type\": \"convertnumbers\", \"fields\": [\"variable\"]}, {\"type\": \"cut\", \"input\": \"n.rejects\", \"fields\": ");
        sandbox.run(rejects + "[\"line\"]}").succeeds();
        assertThat(sandbox.export().err()).contains("step 'n'", "line numbers", "pintail run");
        String withoutLines = sandbox.rows(rejects + "[\"variable\", \"reason\", \"file\"]}");
        sandbox.file("result.json", "").export().succeeds();
        sandbox.runScript();
        assertThat(sandbox.result()).isEqualTo(withoutLines);
    }
}
