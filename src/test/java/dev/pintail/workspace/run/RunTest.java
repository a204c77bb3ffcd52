package dev.pintail.workspace.run;

import static dev.pintail.Sandbox.afterReading;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
    private static final String TWO_OUTPUTS = """
            {"type": "write", "path": "first.csv"}, {"type": "convertnumbers", "fields": ["v"]},
            {"type": "write", "path": "new/folder/second.csv"}""";

    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("a.csv", "k,v\na,1\n").file("first.csv", "old");
    }

    private void assertUntouched(String... further) {
        assertThat(sandbox.read("first.csv")).isEqualTo("old");
        assertThat(sandbox.path("").toFile().list())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Stream.of("a.csv", "first.csv", "test.pintail"), Stream.of(further))
                                .toList());
    }

    @Test
    void aFailureLeavesNoTraceInARunOrAScript() {
        sandbox.project(afterReading("a.csv", TWO_OUTPUTS));
        sandbox.export().succeeds();
        assertThat(sandbox.file("a.csv", "k,v\na,x\n").call("run").code()).isEqualTo(1);
        assertThatThrownBy(sandbox::runScript).hasMessageContaining("'x' is not a number");
        assertUntouched("test.sql");
    }

    @Test
    void anOutputThatCannotBeWrittenStopsAllOfThem() {
        sandbox.file("new", "a file where a folder is needed").project(afterReading("a.csv", TWO_OUTPUTS));
        assertThat(sandbox.call("run").err()).contains("second.csv' cannot be written");
        assertUntouched("new");
    }

    @Test
    void cancellingMidwayLeavesNoTrace() {
        ProjectDocument document =
                sandbox.lines("a.csv", "k,v", 200_000, i -> "a," + i).project(afterReading("a.csv", """
                {"type": "write", "path": "first.csv"}, {"type": "join", "right": "in", "keys": ["k"], "multiple": true},
                {"type": "aggregate", "rules": [{"field": "v_right", "function": "max"}], "as_text": true}, {"type": "write", "path": "endless.csv"}"""));
        TaskMonitor monitor = new TaskMonitor();
        try (Workspace workspace = new Workspace()) {
            CompletableFuture<RunReport> run = WorkerThreads.start("test", () -> workspace.run(document, monitor));
            assertThatThrownBy(() -> WorkerThreads.await(run, () -> {
                        if (monitor.progress().activity().contains("endless.csv")) {
                            monitor.cancel();
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
        }
        assertUntouched();
    }

    @Test
    void neverWritesOverItsInputOrOneOutputOverAnother() {
        assertThat(sandbox.failure(2, afterReading("a.csv", "{\"type\": \"write\", \"path\": \"./a.csv\"}")))
                .contains("is read by step 'in'");
        assertThat(sandbox.failure(2, afterReading("a.csv", "{\"type\": \"write\", \"path\": \"result.json\"}")))
                .contains("also written");
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(org.junit.jupiter.api.condition.OS.WINDOWS)
    void aReplacedOutputStaysAsPrivateAsItWas() throws IOException {
        Files.setPosixFilePermissions(sandbox.path("first.csv"), PosixFilePermissions.fromString("rw-------"));
        sandbox.run(afterReading("a.csv", TWO_OUTPUTS)).succeeds();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(sandbox.path("first.csv"))))
                .isEqualTo("rw-------");
        assertThat(sandbox.read("new/folder/second.csv")).isEqualTo("k,v\na,1\n");
    }

    @Test
    void aLongChainRunsAndExportsInProportion() throws SQLException {
        String step =
                "{\"type\": \"convertx\", \"field\": \"v\", \"expression\": \"{v} + 1 if {v} % 2 else {v} + 3 - {v} // {v}\"}";
        assertThat(sandbox.rows("v\n1\n", String.join(", ", Collections.nCopies(200, step))))
                .isEqualTo("v\n400\n");
        sandbox.file("result.json", "").export().succeeds();
        assertThat(sandbox.read("test.sql").length()).isLessThan(200 * 5000);
        sandbox.runScript();
        assertThat(sandbox.result()).isEqualTo("v\n400\n");
    }
}
