package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.Control;
import dev.pintail.workspace.Faults;
import dev.pintail.workspace.Workspace;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Runs work off the JavaFX thread, and hands back only the results that are still wanted. */
public final class Background implements AutoCloseable {
    private final ExecutorService threads = Executors.newCachedThreadPool(Workspace.threads("designer"));

    /** @param onFailure is told on the JavaFX thread of anything but a cancellation */
    void start(Control control, Runnable work, Consumer<List<Diagnostic>> onFailure) {
        if (threads.isShutdown()) {
            return;
        }
        threads.execute(() -> {
            try {
                control.stopIfCancelled();
                work.run();
            } catch (CancellationException e) {
                // Nobody waits for it any more.
            } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
                if (!control.isCancelled()) {
                    List<Diagnostic> diagnostics = Faults.explain(e);
                    publish(control, () -> onFailure.accept(diagnostics));
                }
            }
        });
    }

    /** Hands the work's result to the JavaFX thread. */
    <T> void fetch(Control control, Supplier<T> work, Consumer<T> onResult, Consumer<List<Diagnostic>> onFailure) {
        start(
                control,
                () -> {
                    T result = work.get();
                    publish(control, () -> onResult.accept(result));
                },
                onFailure);
    }

    /** Applies a result on the JavaFX thread, unless its work has been cancelled by then. */
    void publish(Control control, Runnable change) {
        Platform.runLater(() -> {
            if (!control.isCancelled() && !threads.isShutdown()) {
                change.run();
            }
        });
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
