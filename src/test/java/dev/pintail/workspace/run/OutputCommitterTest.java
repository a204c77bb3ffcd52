package dev.pintail.workspace.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run commits all its outputs, or none. */
@DisabledOnOs(OS.WINDOWS)
class OutputCommitterTest {
    private static final String APPEND =
            "{'type': 'read', 'path': 'in.csv'}, {'type': 'writedb', 'url': 'jdbc:sqlite:o.db', 'table': 't', 'mode': 'append'}";

    private Sandbox sandbox;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) {
        sandbox = new Sandbox(folder).file("in.csv", "c,v\nDE,1\n").file("out/a.csv", "old\n");
    }

    private Sandbox.Call run(String steps) {
        sandbox.project(Tables.json(steps));
        return sandbox.call("run");
    }

    private long rowsInTable() {
        return sandbox.rows(Tables.json("{'type': 'readdb', 'url': 'jdbc:sqlite:o.db', 'table': 't'}"))
                        .lines()
                        .count()
                - 1;
    }

    @ParameterizedTest
    @CsvSource({
        "~$b.xlsx, open in a spreadsheet",
        ".~lock.b.xlsx#, open in a spreadsheet",
        "b.xlsx, read-only",
        "folder, not a file"
    })
    void anOutputThatCannotBeReplacedStopsAllOthers(String obstacle, String cause) throws IOException {
        String steps = APPEND + ", {'type': 'write', 'path': 'out/a.csv'}, {'type': 'write', 'path': 'out/b.xlsx'}";
        run(steps).succeeds();
        sandbox.file("out/a.csv", "old\n");
        Path place = sandbox.path("out/" + (obstacle.equals("folder") ? "b.xlsx" : obstacle));
        Files.deleteIfExists(place);
        if (obstacle.equals("folder")) {
            Files.createDirectory(place);
        } else {
            Files.createFile(place, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r--r--r--")));
        }
        assertThat(run(steps).err()).contains("b.xlsx", cause);
        assertThat(sandbox.read("out/a.csv")).isEqualTo("old\n");
        assertThat(rowsInTable()).isOne();
        Files.delete(place);
        run(steps).succeeds();
        assertThat(rowsInTable()).isEqualTo(2);
    }

    @Test
    void aMoveThatFailsUndoesTheEarlierOnes() {
        run(APPEND).succeeds();
        sandbox.file("out/p-UK.csv", "c,v\nUK,1\n");
        Sandbox.Call call = run(
                APPEND + ", {'type': 'write', 'path': 'out/a.csv'}, {'type': 'write', 'path': 'out/new/deep/c.csv'}, "
                        + "{'type': 'write', 'path': 'out/p.csv', 'partition_by': ['c'], 'existing': 'replace'}, "
                        + "{'type': 'write', 'path': 'out/" + "x".repeat(300) + ".csv'}");
        assertThat(call.err()).contains("xxx.csv' cannot be written");
        assertThat(sandbox.path("out").toFile().list()).containsExactlyInAnyOrder("a.csv", "p-UK.csv");
        assertThat(sandbox.read("out/a.csv")).isEqualTo("old\n");
        assertThat(rowsInTable()).isOne();
    }

    @Test
    void aDatabaseThatRefusesHasTheFilesPutBack() throws IOException {
        try (AtomicFiles files = new AtomicFiles()) {
            Files.writeString(files.stage(sandbox.path("out/a.csv")), "new\n");
            assertThatThrownBy(() -> files.commit(List.of(() -> {
                        throw Diagnostic.failed("Refused " + sandbox.read("out/a.csv"))
                                .error();
                    })))
                    .hasMessageContaining("Refused new");
        }
        assertThat(sandbox.read("out/a.csv")).isEqualTo("old\n");
        assertThat(sandbox.path("out").toFile().list()).containsExactly("a.csv");
    }

    @Test
    void aReplacedFileKeepsItsPermissionsAndItsLinks() throws IOException {
        Files.setPosixFilePermissions(sandbox.path("out/a.csv"), PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(sandbox.path("link.csv"), Path.of("out/a.csv"));
        Files.createSymbolicLink(sandbox.path("dangling.csv"), Path.of("out/later.csv"));
        run("{'type': 'read', 'path': 'in.csv'}, {'type': 'write', 'path': 'link.csv'}, {'type': 'write', 'path': 'dangling.csv'}")
                .succeeds();
        assertThat(List.of(sandbox.path("link.csv"), sandbox.path("dangling.csv")))
                .allMatch(Files::isSymbolicLink);
        assertThat(List.of(sandbox.read("out/a.csv"), sandbox.read("out/later.csv")))
                .containsOnly("c,v\nDE,1\n");
        assertThat(Files.getPosixFilePermissions(sandbox.path("out/a.csv")))
                .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    }

    /** Runs the project, and does something when it first reports this activity. */
    private void runWith(String steps, String activity, Runnable event) {
        TaskMonitor monitor = new TaskMonitor();
        AtomicBoolean done = new AtomicBoolean();
        monitor.onReport(progress -> {
            if (progress.activity().startsWith(activity) && !done.getAndSet(true)) {
                event.run();
            }
        });
        try (Workspace workspace = new Workspace()) {
            workspace.run(sandbox.project(Tables.json(steps)), monitor);
        } finally {
            assertThat(done).as("the run has reported %s", activity).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({"Writing", "Planning from all rows"})
    void anInputThatShrinksFailsTheRunHoweverOftenItIsPlanned(String moment) {
        // The late value is one that the first rows do not foretell.
        sandbox.lines("in.csv", "c,v", 400_000, i -> "campaign number " + i + "," + (i == 300_000 ? "1.5" : "1"));
        String steps =
                "{'type': 'read', 'path': 'in.csv'}, {'type': 'convertnumbers', 'fields': ['v']}, {'type': 'write', 'path': 'out/a.csv'}";
        assertThatThrownBy(() -> runWith(steps, moment, () -> sandbox.file("in.csv", "c,v\nk0,1\n")))
                .hasMessageContaining("'in.csv' changed");
        assertThat(sandbox.read("out/a.csv")).isEqualTo("old\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"out/m.csv | 'existing': 'merge', 'keys': ['c']", "out/b.xlsx | 'sheet': 'Data'"})
    void whatAnotherProgramSavesMeanwhileIsNotLost(String file, String options) {
        run("{'type': 'read', 'path': 'in.csv'}, {'type': 'write', 'path': '" + file + "'}")
                .succeeds();
        String steps = APPEND + ", {'type': 'write', 'path': '" + file + "', " + options + "}";
        sandbox.project(Tables.json(steps));
        TaskMonitor monitor = new TaskMonitor();
        AtomicBoolean read = new AtomicBoolean();
        monitor.onReport(progress -> {
            if (progress.activity().equals("Writing " + file)) {
                read.set(true);
            } else if (read.get() && progress.activity().startsWith("Writing")) {
                sandbox.file(file, "saved");
            }
        });
        try (Workspace workspace = new Workspace()) {
            assertThatThrownBy(() -> workspace.run(ProjectDocument.open(sandbox.path("test.pintail")), monitor))
                    .hasMessageContaining("changed by another program");
        }
        assertThat(sandbox.read(file)).isEqualTo("saved");
    }
}
