package dev.pintail.workspace.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.TrialOutputs;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputComparatorTest {
    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("in.csv", "k\n\"a,\n\"\"b\"\n");
    }

    private ProjectDocument writing(String value, String options) {
        return sandbox.project(Sandbox.afterReading(
                "in.csv",
                "{\"type\": \"sql\", \"query\": "
                        + Json.oneLine("SELECT k, 0.5::DOUBLE AS f, " + value + " AS v, 'x' AS part FROM input")
                        + "}, {\"type\": \"write\", " + options + "}"));
    }

    /** What the comparison of two real outputs throws, of which the first stands for a run's. */
    private @Nullable Throwable difference(String wanted, String found, String options) {
        Path ours = sandbox.path("run" + options.hashCode());
        Path theirs = sandbox.path("export" + options.hashCode());
        TaskMonitor monitor = new TaskMonitor();
        try (Workspace workspace = new Workspace()) {
            workspace.run(writing(found, options), Optional.of(theirs), false, monitor);
            ProjectDocument project = writing(wanted, options);
            workspace.run(project, Optional.of(ours), false, monitor);
            ProjectPlanner planner = new ProjectPlanner(
                    project, workspace.queries(Workspace.runCache(), monitor, QueryRunner.Sampling.EXACT));
            return catchThrowable(() -> new OutputComparator(workspace.database, monitor)
                    .require(new TrialOutputs(ours).moved(planner.job()).outputs(), ours, theirs));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0.3::DOUBLE               | 0.30000000000000004::DOUBLE | true
            0.3::DOUBLE               | 0.3000001::DOUBLE           | false
            -1.5::DOUBLE              | 1.5::DOUBLE                 | false
            12345678901.23            | 12345678901.24              | false
            12345678901234567         | 12345678901234568           | false
            '007.5'                   | '7.5'                       | false
            '7.5'                     | '7.50'                      | false
            '0.30000000000000004'     | '0.3'                       | false
            '1e99999999999f'          | '1e99999999998f'            | false
            '12e4567890123456'        | '12e4567890123457'          | false
            """)
    void onlyAFloatMayDiffer(String wanted, String found, boolean agree) {
        for (String ending : List.of("csv", "tsv.gz", "json", "ndjson", "parquet", "xlsx")) {
            Throwable difference = difference(wanted, found, "\"path\": \"out." + ending + "\"");
            if (agree) {
                assertThat(difference).as(ending).isNull();
            } else {
                assertThat(difference).as(ending).hasMessageContainingAll("row 1", "column 'v'", "out." + ending);
            }
        }
    }

    @Test
    void aDecimalMayHaveMorePlaces() {
        for (String ending : List.of("csv", "json", "parquet")) {
            assertThat(difference("7.5", "7.50", "\"path\": \"out." + ending + "\""))
                    .isNull();
        }
    }

    @Test
    void textIsDecodedInItsOwnEncoding() {
        String options = "\"path\": \"out.csv\", \"encoding\": ";
        assertThat(difference("'Müller'", "'Möller'", options + "\"windows-1252\""))
                .hasMessageContainingAll("Müller", "Möller");
        assertThat(difference("0.3::DOUBLE", "0.30000000000000004::DOUBLE", options + "\"utf-16\""))
                .isNull();
    }

    @Test
    void partsHaveTheTypesOfTheirOutput() {
        String options = "\"path\": \"out.csv\", \"partition_by\": [\"part\"]";
        assertThat(difference("0.3::DOUBLE", "0.30000000000000004::DOUBLE", options))
                .isNull();
        assertThat(difference("12345678901.23", "12345678901.24", options + " "))
                .hasMessageContaining("column 'v'");
    }
}
