package dev.pintail.ui.model;

import dev.pintail.workspace.Workspace;
import java.nio.file.Path;

/** The models of one window, and the engine that they share. */
public final class Designer implements AutoCloseable {
    private final Workspace workspace = new Workspace();
    private final Background background = new Background();
    private final ProjectModel project = new ProjectModel();
    private final PreviewModel preview = new PreviewModel(project, workspace, background);
    private final RunModel run = new RunModel(workspace, background);
    private final Profiles profiles = new Profiles(preview, run, background);
    private final DiskWatch disk = new DiskWatch(project, preview);
    private final FileIntake intake = new FileIntake(project, inquiryAboutStep());
    private final Library library = new Library(project, background);
    private final Settings settings;
    private final Recovery recovery;

    /** @param config the folder for settings and unsaved work */
    public Designer(Path config) {
        settings = new Settings(config);
        recovery = new Recovery(project, settings);
    }

    public ProjectModel project() {
        return project;
    }

    public PreviewModel preview() {
        return preview;
    }

    public Profiles profiles() {
        return profiles;
    }

    public RunModel run() {
        return run;
    }

    public FileIntake intake() {
        return intake;
    }

    public Library library() {
        return library;
    }

    public DiskWatch disk() {
        return disk;
    }

    public Settings settings() {
        return settings;
    }

    public Recovery recovery() {
        return recovery;
    }

    public <T> Inquiry<T> inquiryAboutStep() {
        return new Inquiry<>(preview, background, false);
    }

    public <T> Inquiry<T> inquiryAboutRow() {
        return new Inquiry<>(preview, background, true);
    }

    @Override
    public void close() {
        disk.close();
        recovery.close();
        preview.close();
        run.close();
        workspace.close();
        background.close();
    }
}
