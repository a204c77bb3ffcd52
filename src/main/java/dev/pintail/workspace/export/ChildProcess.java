package dev.pintail.workspace.export;

import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.WorkerThreads;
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
public record ChildProcess(int exitCode, List<String> lines) {
    public static ChildProcess run(ProcessBuilder builder, Path log, TaskMonitor monitor) throws IOException {
        Process child =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            int code = WorkerThreads.await(child.onExit(), monitor::stopIfCancelled)
                    .exitValue();
            String printed = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            return new ChildProcess(code, printed.lines().toList());
        } finally {
            child.descendants().forEach(ProcessHandle::destroy);
            child.destroy();
            child.onExit().join();
        }
    }
}
