package dev.pintail.ui.shell;

import com.sun.glass.ui.Application;
import dev.pintail.project.ProjectFile;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;

/** What users of macOS expect, and JavaFX leaves to the application. */
public final class MacOs {
    private MacOs() {}

    public static boolean isCurrent() {
        return System.getProperty("os.name").startsWith("Mac");
    }

    /** A right click, or on macOS a Ctrl-click. */
    public static boolean isMenuClick(MouseEvent event) {
        return event.getButton() == MouseButton.SECONDARY
                || (event.getButton() == MouseButton.PRIMARY && event.isControlDown() && isCurrent());
    }

    /**
     * The Finder sends a project that is double-clicked as an event, not as an argument. JavaFX has no public way to it.
     * The first event follows the toolkit's start at once, so this must be called within that.
     */
    static void whenProjectIsOpened(Consumer<Path> open) {
        Application application = Application.GetApplication();
        Application.EventHandler toolkit = application.getEventHandler();
        application.setEventHandler(new Application.EventHandler() {
            @Override
            public void handleOpenFilesAction(Application source, long time, String[] files) {
                // Java's own arguments come this way too.
                Stream.of(files)
                        .filter(file -> file.endsWith(ProjectFile.EXTENSION))
                        .findFirst()
                        .map(Path::of)
                        .ifPresent(open);
            }

            @Override
            public void handleQuitAction(Application source, long time) {
                toolkit.handleQuitAction(source, time);
            }
        });
    }
}
