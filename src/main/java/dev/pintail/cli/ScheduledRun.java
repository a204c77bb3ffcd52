package dev.pintail.cli;

import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.schedule.ScheduledJob;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** What a scheduler starts: it runs the job in the given folder, and leaves its messages and its result there. */
public final class ScheduledRun {
    private ScheduledRun() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        ScheduledJob job = ScheduledJob.read(Path.of(arguments[0]));
        Instant started = Instant.now();
        job.saveResult(started, Optional.empty());
        int[] code = {1};
        try (PrintWriter log = new PrintWriter(Files.newBufferedWriter(job.log()), true)) {
            Terminal terminal = new Terminal(log, log, false);
            String[] call = job.arguments().toArray(String[]::new);
            Thread worker = Workspace.threads("main")
                    .newThread(() -> code[0] = CommandLineApp.execute(call, terminal, new TaskMonitor(), file -> {}));
            worker.setUncaughtExceptionHandler((thread, failure) -> code[0] = terminal.fail(failure));
            worker.start();
            worker.join();
        }
        job.saveResult(started, Optional.of(code[0]));
        System.exit(code[0]);
    }
}
