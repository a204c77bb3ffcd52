package dev.pintail.ui.shell;

import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;

/** Notices when another program changes the project's file or its data. It polls, which works on any file system. */
public final class FileWatcher implements AutoCloseable {
    private static final int PERIOD_MILLIS = 1000;

    private final ProjectModel model;
    private final PreviewModel preview;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Workspace.threads("watch"));
    private final Map<Path, String> stamps = new HashMap<>();
    private volatile List<Path> data = List.of();
    private volatile Optional<Path> project = Optional.empty();
    private Consumer<Path> onData = file -> {};
    private Runnable onProject = () -> {};

    public FileWatcher(ProjectModel model, PreviewModel preview) {
        this.model = model;
        this.preview = preview;
        preview.filesProperty().addListener((property, old, files) -> {
            data = files;
            soon();
        });
        model.documentProperty().addListener((property, old, document) -> {
            Optional<Path> before = project;
            project = model.hasFile() ? Optional.of(document.file()) : Optional.empty();
            if (!before.equals(project)) {
                soon();
            }
        });
        Future<?> unused =
                timer.scheduleWithFixedDelay(this::poll, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void soon() {
        if (!timer.isShutdown()) {
            timer.execute(this::poll);
        }
    }

    void whenChanged(Runnable projectFile, Consumer<Path> dataFile) {
        onProject = projectFile;
        onData = dataFile;
    }

    private void poll() {
        List<Path> files = data;
        Optional<Path> own = project;
        stamps.keySet().retainAll(Stream.concat(files.stream(), own.stream()).collect(Collectors.toSet()));
        files.stream().filter(this::hasChanged).toList().stream()
                .findFirst()
                .ifPresent(file -> Platform.runLater(() -> {
                    preview.reload();
                    onData.accept(file);
                }));
        if (own.filter(this::hasChanged).isPresent()) {
            Platform.runLater(() -> {
                if (model.hasChangedOnDisk()) {
                    onProject.run();
                }
            });
        }
    }

    private boolean hasChanged(Path file) {
        String stamp = file.toFile().lastModified() + " " + file.toFile().length();
        String old = stamps.put(file, stamp);
        return old != null && !old.equals(stamp);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
