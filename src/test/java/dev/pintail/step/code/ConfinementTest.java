package dev.pintail.step.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.Sandbox;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.WorkerThreads;
import dev.pintail.step.Tables;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.RunReport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' code reaches nothing outside its record, and can be stopped. */
class ConfinementTest {
    private Sandbox sandbox;

    @BeforeEach
    void writeData(@TempDir Path folder) {
        sandbox = new Sandbox(folder)
                .file("in.csv", "k\n" + "a".repeat(60) + "!\n")
                .file("private.txt", "hidden");
    }

    private String placed(String code) {
        return code.replace("HERE", sandbox.path("").toUri().getPath());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "return {'v': open('HERE/private.txt').read()}",
                "import os\nreturn {'v': os.listdir('HERE')}",
                "open('HERE/made.txt', 'w').write('x')\nreturn input",
                "import subprocess\nsubprocess.run(['touch', 'HERE/made.txt'])\nreturn input",
                "import os\nreturn {'v': os.environ['PATH']}",
                "import java\nreturn {'v': str(java.type('ja' + 'va.io.File'))}",
                "import ctypes\nreturn {'v': ctypes.CDLL(None).getpid()}"
            })
    void pythonIsRefused(String body) {
        assertRefused(Code.python(placed(body)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "return {v: String(Java.type('java.io.File'))};",
                "load('HERE/private.txt'); return input;",
                "return {v: read('HERE/private.txt')};",
                "return {v: nexla_fn.call.getClass()};"
            })
    void javaScriptIsRefused(String body) {
        assertRefused(Code.javaScript(placed(body)));
    }

    private void assertRefused(String step) {
        Sandbox.Call call = sandbox.run(Sandbox.afterReading("in.csv", step));
        assertThat(call.code()).as(call.err()).isEqualTo(1);
        assertThat(call.err()).containsAnyOf("of the code", "may not").doesNotContain("hidden");
        assertThat(sandbox.path("made.txt")).doesNotExist();
    }

    @Test
    void noConnectionIsMade() throws IOException {
        try (ServerSocketChannel server =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            assertRefused(Code.python("import socket\nsocket.create_connection(('127.0.0.1', "
                    + server.socket().getLocalPort() + "))\nreturn input"));
            server.configureBlocking(false);
            assertThat(server.accept()).isNull();
        }
    }

    static List<String> endless() {
        return List.of(
                Code.python("while True:\n    try:\n        pass\n    except BaseException:\n        pass"),
                Code.javaScript("for (;;) {}"),
                Tables.json(
                        "{'type': 'addfieldx', 'field': 'v', 'expression': 'bool(re.match(r`(a+)+(?=b)\\\\1$`, {k}))'}"),
                Tables.json(
                        "{'type': 'addfieldx', 'field': 'v', 'expression': 'nexla_fn.call(`regexMatch`, `KCguKil7MSw0MH0pezEsNDB9XDFi`, {k})'}"));
    }

    @ParameterizedTest
    @MethodSource("endless")
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void cancellingStopsIt(String step) {
        String harmless = step.contains("javascript")
                ? Code.javaScript("return input;")
                : Code.python("while True:\n    return input");
        // With the interpreter started, the cancellation meets the code itself.
        sandbox.rows(Sandbox.afterReading("in.csv", harmless));
        ProjectDocument document = sandbox.project(
                Sandbox.afterReading("in.csv", step + ", " + Tables.json("{'type': 'write', 'path': 'out.csv'}")));
        TaskMonitor monitor = new TaskMonitor();
        CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(monitor::cancel);
        try (Workspace workspace = new Workspace()) {
            CompletableFuture<RunReport> run = WorkerThreads.start("test", () -> workspace.run(document, monitor));
            assertThatThrownBy(() -> WorkerThreads.await(run, () -> {})).isInstanceOf(CancellationException.class);
        }
        assertThat(sandbox.path("out.csv")).doesNotExist();
        assertThat(sandbox.rows(Sandbox.afterReading("in.csv", harmless))).startsWith("k\n\"aaa");
    }
}
