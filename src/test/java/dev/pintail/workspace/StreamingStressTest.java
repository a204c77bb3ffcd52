package dev.pintail.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintail.Sandbox;
import dev.pintail.engine.Control;
import dev.pintail.engine.Session;
import dev.pintail.engine.Threads;
import dev.pintail.plan.Type;
import dev.pintail.project.Port;
import dev.pintail.step.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A run that streams a large file takes the engine's threads away for a while, and ends on several connections at once. */
@Timeout(180)
class StreamingStressTest {
    private static final String OLD = "old\n";
    private static final int ROWS = 300_000;

    private Sandbox sandbox;
    private Document document;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        sandbox = new Sandbox(folder).lines("in.csv", "name,n", ROWS, i -> "campaign with the number " + i + "," + i);
        document = sandbox.project(Tables.json(
                "{'type': 'read', 'path': 'in.csv'}, {'id': 'n', 'type': 'convertnumbers', 'fields': ['n']},"
                        + " {'type': 'write', 'path': 'out/a.csv'}"));
    }

    private void outputIsNew() {
        assertThat(sandbox.path("out/a.csv")).hasSameBinaryContentAs(sandbox.path("in.csv"));
    }

    private static Object threads(Workspace workspace) {
        try (Session session = workspace.database.session(new Control())) {
            return session.rows("SELECT current_setting('threads')", List.of(Type.INTEGER));
        }
    }

    @Test
    void cancelledAtAnyMomentBesidePreviewsItLeavesAllAsItWas() {
        Random random = new Random(2);
        try (Workspace workspace = new Workspace()) {
            Object threads = threads(workspace);
            for (int round = 0; round < Integer.getInteger("rounds", 15); round++) {
                sandbox.file("out/a.csv", OLD);
                Control control = new Control();
                CompletableFuture<RunReport> run = Threads.start("test", () -> workspace.run(document, control));
                String least = String.valueOf(round);
                CompletableFuture<Long> preview = Threads.start("test", () -> {
                    View view = workspace
                            .study(document, new Control())
                            .view(Port.main("n"))
                            .orElseThrow();
                    return view.over(view.table().filter(view.holds("number 29999" + least)))
                            .count();
                });
                LockSupport.parkNanos((long) (Math.pow(random.nextDouble(), 2) * 500e6));
                control.cancel();
                Throwable thrown = catchThrowable(() -> Threads.await(run));
                if (thrown == null) {
                    outputIsNew();
                } else {
                    assertThat(thrown).isInstanceOf(CancellationException.class);
                    assertThat(sandbox.read("out/a.csv")).isEqualTo(OLD);
                }
                assertThat(Threads.await(preview)).isEqualTo(round < 10 ? 1 : 0);
                assertThat(sandbox.path("out").toFile().list()).containsExactly("a.csv");
                assertThat(threads(workspace)).isEqualTo(threads);
            }
            workspace.run(document, new Control());
        }
        outputIsNew();
    }

    @Test
    void twoOnOneEngineKeepTheirRowsApart() {
        sandbox.lines("other.csv", "k,v", ROWS, i -> i + ",another value");
        Document other = Document.parse(
                Tables.json(
                        "{'format': 1, 'steps': [{'type': 'read', 'path': 'other.csv'}, {'type': 'write', 'path': 'out/b.csv'}]}"),
                sandbox.path("other.pintail"));
        try (Workspace workspace = new Workspace()) {
            for (int round = 0; round < 5; round++) {
                CompletableFuture<RunReport> first =
                        Threads.start("test", () -> workspace.run(document, new Control()));
                Threads.await(Threads.start("test", () -> workspace.run(other, new Control())));
                Threads.await(first);
                outputIsNew();
                assertThat(sandbox.path("out/b.csv")).hasSameBinaryContentAs(sandbox.path("other.csv"));
            }
        }
    }
}
