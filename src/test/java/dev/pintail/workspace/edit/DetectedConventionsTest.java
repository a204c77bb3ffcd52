package dev.pintail.workspace.edit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the conversion steps offer the designer to store. */
class DetectedConventionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            convertnumbers | 1,5;7                   |            | {'decimal': ','}
            convertnumbers | 1.5;2.25                |            | {'decimal': '.'}
            convertnumbers | 1;2                     |            | {}
            convertnumbers | 1,5;2.5                 |            | {}
            convertnumbers | 1,5;7                   | 2.5,8      | {}
            convertdates   | 03/14/2026;03/04/2026   |            | {'dayfirst': false}
            convertdates   | 14/03/2026;2026-03-04   |            | {'dayfirst': true}
            convertdates   | 14.03.2026;2026-03-04   |            | {}
            convertdates   | 14/03/2026;03/14/2026   |            | {}
            """)
    void onlyWhatHoldsForAllColumnsAndFiles(
            String type, String first, String second, String expected, @TempDir Path folder) {
        Sandbox sandbox = new Sandbox(folder).file("in/a.csv", "k;v;w\na;" + first + "\n");
        if (second != null) {
            sandbox.file("in/b.csv", "k,v,w\nb," + second + "\n");
        }
        ProjectDocument project = sandbox.project(
                Sandbox.afterReading("in", Tables.json("{'id': 'c', 'type': '" + type + "', 'fields': ['v', 'w']}")));
        try (Workspace workspace = new Workspace()) {
            QueryRunner queries =
                    workspace.queries(Workspace.runCache(), new TaskMonitor(), QueryRunner.Sampling.EXACT);
            assertThat(Json.oneLine(new ProjectPlanner(project, queries)
                            .plan("c")
                            .lowered()
                            .orElseThrow()
                            .detected()))
                    .isEqualTo(Tables.json(expected));
        }
    }
}
