package dev.pintail.workspace;

import dev.pintail.engine.Control;
import dev.pintail.engine.Threads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Another program, run to its end. A cancel stops it and those that it has started.
 *
 * @param lines what it printed, on both streams
 */
record ChildProcess(int exitCode, List<String> lines) {
    static ChildProcess run(ProcessBuilder builder, Path log, Control control) throws IOException {
        Process child =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            int code = Threads.await(child.onExit(), control::stopIfCancelled).exitValue();
            return new ChildProcess(
                    code,
                    new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                            .lines()
                            .toList());
        } finally {
            child.descendants().forEach(ProcessHandle::destroy);
            child.destroy();
            child.onExit().join();
        }
    }
}
