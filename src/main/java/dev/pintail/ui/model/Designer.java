package dev.pintail.ui.model;

import dev.pintail.workspace.Workspace;

/** The models of one window, and the engine that they share. */
public final class Designer implements AutoCloseable {
    private final Workspace workspace = new Workspace();
    private final Background background = new Background();
    private final ProjectModel project = new ProjectModel();
    private final PreviewModel preview = new PreviewModel(project, workspace, background);
    private final RunModel run = new RunModel(workspace, background);

    public ProjectModel project() {
        return project;
    }

    public PreviewModel preview() {
        return preview;
    }

    public RunModel run() {
        return run;
    }

    @Override
    public void close() {
        preview.close();
        run.close();
        workspace.close();
        background.close();
    }
}
