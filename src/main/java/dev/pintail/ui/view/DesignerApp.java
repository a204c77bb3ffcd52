package dev.pintail.ui.view;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.engine.Control;
import dev.pintail.engine.Threads;
import dev.pintail.ui.model.Designer;
import dev.pintail.ui.model.Settings;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Faults;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Opens the designer, and returns when it has been closed. */
public final class DesignerApp {
    /** Held, since a logger that nothing holds forgets its level. It warns that JavaFX is on the class path. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private DesignerApp() {}

    /** @param control closes the window when it is cancelled */
    public static void open(Optional<Path> file, Control control) {
        JAVAFX_LOG.setLevel(Level.SEVERE);
        try (Designer designer = new Designer(Settings.usualFolder())) {
            file.ifPresent(Document::open);
            CompletableFuture<Boolean> closed = new CompletableFuture<>();
            start(() -> {
                try {
                    Stage stage = new Stage();
                    MainWindow window = MainWindow.show(stage, designer, new SystemDialogs(stage));
                    Thread.currentThread()
                            .setUncaughtExceptionHandler((thread, failure) -> window.complain(Faults.explain(failure)));
                    stage.setOnHidden(event -> closed.complete(true));
                    file.ifPresent(window::open);
                } catch (RuntimeException e) {
                    closed.completeExceptionally(e);
                }
            });
            control.whenCancelled(() -> closed.complete(false));
            Threads.await(closed);
        }
    }

    private static void start(Runnable first) {
        try {
            Platform.startup(first);
        } catch (UnsupportedOperationException | UnsatisfiedLinkError e) {
            throw Diagnostic.invalid("The designer cannot open a window. It needs a display, and on Linux GTK 3.")
                    .withHint("Use 'pintail run FILE' where there is none.")
                    .error();
        }
    }
}
