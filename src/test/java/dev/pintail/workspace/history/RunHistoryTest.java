package dev.pintail.workspace.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.SharedEngines;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunHistoryTest {
    private static final String READ = "{\"id\": \"in\", \"type\": \"read\", \"path\": \"in.json\"}";
    private static final String WRITE = ", {\"id\": \"out\", \"type\": \"write\", \"path\": \"out.csv\"}";
    private static final String CHECK =
            ", {\"id\": \"check\", \"type\": \"checkdrift\", \"max_change\": \"50%\", \"sums\": [\"n\"]}";

    @TempDir
    Path folder;

    private Sandbox box;

    @BeforeEach
    void open() {
        box = new Sandbox(folder).table("in.json", "n\n10\n30\n");
    }

    @Test
    void aPlainRunStartsNoHistoryButAddsToOne() {
        ProjectDocument project = box.project(
                READ + ", {\"id\": \"big\", \"type\": \"selectgt\", \"field\": \"n\", \"value\": 20}" + WRITE);
        box.call("run").succeeds();
        assertThat(box.path("test.pintail-state")).doesNotExist();
        SharedEngines.workspace().runRecorded(project, Optional.of("n"), new TaskMonitor());
        box.table("in.json", "n\n10\n30\n60\n");
        box.call("run", "--report", box.path("r.json").toString()).succeeds();
        box.call("run").succeeds();
        box.call("run", "--trial", box.path("trial").toString()).succeeds();

        List<RunRecord> runs = new RunHistory(project).runs().toList();
        assertThat(runs).hasSize(3);
        assertThat(runs.get(0).rows()).isEqualTo(Map.of("in", new BigDecimal(3), "out", new BigDecimal(2)));
        assertThat(RunComparison.of(runs.get(1), RunComparison.previous(runs.get(1), runs))
                        .get(1))
                .isEqualTo(new RunComparison(
                        "big",
                        new RunComparison.Figures("2", "1", "+1 (+100%)"),
                        new RunComparison.Figures("90", "30", "+60 (+200%)")));
    }

    @Test
    void onlyADriftCheckNeedsTheFolder() {
        box.file("test.pintail-state", "in the way");
        SharedEngines.workspace().runRecorded(box.project(READ + WRITE), Optional.empty(), new TaskMonitor());
        assertThat(box.path("out.csv")).exists();
        box.project(READ + CHECK + WRITE);
        assertThat(box.call("run").err()).contains("which cannot be used");
    }

    @Test
    void aDriftStopsTheRunUntilItIsAccepted() {
        box.project(READ + CHECK + WRITE);
        box.call("run").succeeds();
        assertThat(box.export().err()).contains("no history of its runs");
        assertThat(box.call("accept").code()).isEqualTo(2);
        box.table("in.json", "n\n10\n20\n30\n");
        box.call("run").succeeds();
        box.table("in.json", "n\n10\n10\n9\n");
        for (int attempt = 0; attempt < 2; attempt++) {
            Sandbox.Call call = box.call("run");
            assertThat(call.code()).isEqualTo(1);
            assertThat(call.err())
                    .contains("the sum of 'n' has gone from 60 to 29 (-51.7%)")
                    .doesNotContain("number of rows");
        }
        assertThat(box.read("out.csv")).isEqualTo("n\n10\n20\n30\n");
        assertThat(box.call("accept").succeeds().err()).contains("29");
        box.call("run").succeeds();
        box.table("in.json", "n\n29\n");
        assertThat(box.call("run").err()).contains("the number of rows has gone from 3 to 1");
    }

    @Test
    void staysBoundedAndKeepsTheFiguresToCompareWith() {
        ProjectDocument project = box.project(READ + CHECK + WRITE);
        box.call("run").succeeds();
        Secrets.register("a-secret-of-this-test");
        for (int i = 0; i < RunHistory.MOST_RUNS + 5; i++) {
            new RunRecorder(project, Optional.empty())
                    .failed(Diagnostic.failed("Not a-secret-of-this-test " + "x".repeat(9000))
                            .error());
        }
        assertThat(new RunHistory(project).runs().toList())
                .hasSize(RunHistory.MOST_RUNS + 1)
                .allSatisfy(
                        run -> assertThat(run.message()).hasSizeLessThan(501).doesNotContain("a-secret"));
        box.table("in.json", "n\n1\n1\n");
        assertThat(box.call("run").err()).contains("from 40 to 2");
    }
}
