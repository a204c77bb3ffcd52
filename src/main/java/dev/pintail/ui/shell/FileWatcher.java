package dev.pintail.ui.shell;

import dev.pintail.connector.FileVersions;
import dev.pintail.connector.file.DataFile;
import dev.pintail.ui.model.PreviewModel;
import dev.pintail.ui.model.ProjectModel;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.preview.Dependency;
import java.nio.file.Path;
import java.util.ArrayList;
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
import javafx.application.Platform;

/** Notices when another program changes the project's file or its data. It polls, which works on any file system. */
public final class FileWatcher implements AutoCloseable {
    private static final int PERIOD_MILLIS = 1000;

    private final ProjectModel model;
    private final PreviewModel preview;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Workspace.threads("watch"));
    /** As a preview first saw each path, or as it was at its last change. Only the timer's thread uses these. */
    private final Map<DataFile, Dependency> known = new HashMap<>();

    private String projectStamp = "";
    private volatile Optional<Path> project = Optional.empty();
    private Consumer<String> onData = change -> {};
    private Runnable onProject = () -> {};

    public FileWatcher(ProjectModel model, PreviewModel preview) {
        this.model = model;
        this.preview = preview;
        preview.dependenciesProperty().addListener((property, old, now) -> soon(() -> watch(now)));
        model.documentProperty().addListener((property, old, document) -> {
            Optional<Path> before = project;
            project = model.hasFile() ? Optional.of(document.file()) : Optional.empty();
            if (!before.equals(project)) {
                soon(() -> projectStamp = projectStamp());
            }
        });
        Future<?> unused =
                timer.scheduleWithFixedDelay(this::poll, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void soon(Runnable work) {
        if (!timer.isShutdown()) {
            timer.execute(work);
        }
    }

    /** @param dataChange is told what has happened, in words that start a sentence */
    void whenChanged(Runnable projectFile, Consumer<String> dataChange) {
        onProject = projectFile;
        onData = dataChange;
    }

    /** A path keeps its older state: a later preview may have new rows, but the counts and profiles beside it do not. */
    private void watch(List<Dependency> dependencies) {
        known.keySet()
                .retainAll(
                        dependencies.stream().map(each -> each.files().path()).collect(Collectors.toSet()));
        dependencies.forEach(each -> known.putIfAbsent(each.files().path(), each));
    }

    private void poll() {
        List<Runnable> notices = new ArrayList<>();
        known.replaceAll((path, old) -> {
            FileVersions now = FileVersions.of(path);
            // The window itself edits the parts of a project, so their changes are no news.
            now.since(old.files())
                    .ifPresent(change -> notices.add(old.isData() ? () -> onData.accept(change) : () -> {}));
            return new Dependency(now, old.isData());
        });
        if (!notices.isEmpty()) {
            Platform.runLater(() -> {
                preview.reload();
                notices.forEach(Runnable::run);
            });
        }
        String stamp = projectStamp();
        if (!stamp.equals(projectStamp)) {
            projectStamp = stamp;
            Platform.runLater(() -> {
                if (model.hasChangedOnDisk()) {
                    onProject.run();
                }
            });
        }
    }

    private String projectStamp() {
        return project.map(Path::toFile)
                .map(file -> file.lastModified() + " " + file.length())
                .orElse("");
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
