package dev.pintail.workspace.preview;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Probe;
import dev.pintail.project.Port;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreviewTest {
    private final Workspace workspace = new Workspace();
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).lines("a.csv", "n,k", 300_000, i -> i + ",k" + i % 3);
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    private PagedTable view(Preview preview, String step) {
        return preview.view(Port.main(step)).orElseThrow();
    }

    @Test
    void aGlanceAtALargeFileIsPartialUntilItHasLoaded() {
        ProjectDocument document = sandbox.project(afterReading("a.csv", ""));
        PagedTable first = view(workspace.previewSample(document, new TaskMonitor()), "in");
        assertThat(first.isPartial()).isTrue();
        assertThat(first.count()).isEqualTo(Probe.SAMPLE_ROWS);
        assertThat(view(workspace.previewAll(document, new TaskMonitor()), "in").count())
                .isEqualTo(300_000);
        assertThat(view(workspace.previewSample(document, new TaskMonitor()), "in")
                        .isPartial())
                .isFalse();
    }

    @Test
    void findsAnyPageOfAnyStep() {
        Preview preview = workspace.previewAll(sandbox.project(afterReading("a.csv", """
                {"id": "twice", "type": "convertx", "field": "n", "expression": "int({n}) * 2"},
                {"id": "some", "type": "select", "where": "{k} == 'k1'"},
                {"id": "sorted", "type": "aggregate", "keys": ["n"]}""")), new TaskMonitor());
        assertThat(view(preview, "twice").page(299_999, 5)).containsExactly(List.of("599998", "k2"));
        assertThat(view(preview, "some").page(99_998, 5))
                .containsExactly(List.of("599990", "k1"), List.of("599996", "k1"));
        assertThat(view(preview, "sorted").page(50_000, 1)).containsExactly(List.of("300002"));
    }

    @Test
    void aFailingRowIsReportedAndStopsNothingAndNothingIsWritten() {
        Preview preview = workspace.previewAll(sandbox.project(afterReading("a.csv", """
                {"id": "x", "type": "convertx", "field": "n", "expression": "6 // (int({n}) % 250000 - 1)"},
                {"id": "out", "type": "write", "path": "out.csv"}""")), new TaskMonitor());
        assertThat(view(preview, "out").page(0, 3))
                .extracting(row -> row.get(0))
                .containsExactly("-6", null, "6");
        assertThat(preview.findings("x"))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("a.csv, line 3", "2 rows failed");
        assertThat(sandbox.path("out.csv")).doesNotExist();
    }

    @Test
    void followsAFileThatChanges() {
        ProjectDocument document = sandbox.file("a.csv", "n\n1\n").project(afterReading("a.csv", ""));
        assertThat(view(workspace.previewAll(document, new TaskMonitor()), "in").count())
                .isEqualTo(1);
        sandbox.file("a.csv", "n\n1\n2\n");
        assertThat(view(workspace.previewAll(document, new TaskMonitor()), "in").count())
                .isEqualTo(2);
    }
}
