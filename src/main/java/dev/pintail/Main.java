package dev.pintail;

import dev.pintail.cli.CommandLineApp;
import dev.pintail.cli.Terminal;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.ui.shell.DesignerApp;
import dev.pintail.workspace.Workspace;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** Does not extend JavaFX's Application, so that it starts from the class path and a run loads no JavaFX. */
public final class Main {
    private static final int CLEAN_UP_MILLIS = 10_000;

    private Main() {}

    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17, 21 and 25.
    public static void main(String[] arguments) throws InterruptedException {
        Terminal terminal = new Terminal(
                utf8(FileDescriptor.out),
                utf8(FileDescriptor.err),
                System.console() != null,
                System.in,
                new FileOutputStream(FileDescriptor.out),
                Terminal.Style.PLAIN);
        TaskMonitor monitor = new TaskMonitor();
        int[] code = {1};
        Thread worker = Workspace.threads("main")
                .newThread(() -> code[0] =
                        CommandLineApp.execute(arguments, terminal, monitor, file -> DesignerApp.open(file, monitor)));
        worker.setUncaughtExceptionHandler((thread, failure) -> code[0] = terminal.fail(failure));
        // On Ctrl+C or SIGTERM the work stops and removes its partial files.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            monitor.cancel();
            try {
                worker.join(CLEAN_UP_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
        worker.start();
        worker.join();
        System.exit(code[0]);
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
    }
}
