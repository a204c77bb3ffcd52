package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ErrorMessages;
import dev.pintail.workspace.Workspace;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Runs work off the JavaFX thread, and hands back only the results that are still wanted. */
public final class BackgroundTasks implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(Workspace.threads("designer"));

    /** @param onFailure is told on the JavaFX thread of anything but a cancellation */
    public void start(TaskMonitor monitor, Runnable work, Consumer<List<Diagnostic>> onFailure) {
        if (threads.isShutdown()) {
            return;
        }
        threads.execute(() -> {
            try {
                monitor.stopIfCancelled();
                work.run();
            } catch (CancellationException e) {
                // Nobody waits for it any more.
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (!monitor.isCancelled()) {
                    List<Diagnostic> diagnostics = ErrorMessages.explain(e);
                    publish(monitor, () -> onFailure.accept(diagnostics));
                }
            }
        });
    }

    /** Hands the work's result to the JavaFX thread. */
    public <T> void fetch(
            TaskMonitor monitor, Supplier<T> work, Consumer<T> onResult, Consumer<List<Diagnostic>> onFailure) {
        Runnable task = () -> {
            T result = work.get();
            publish(monitor, () -> onResult.accept(result));
        };
        start(monitor, task, onFailure);
    }

    /** Applies a result on the JavaFX thread, unless its work has been cancelled by then. */
    public void publish(TaskMonitor monitor, Runnable change) {
        Platform.runLater(() -> {
            if (!monitor.isCancelled() && !threads.isShutdown()) {
                change.run();
            }
        });
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
