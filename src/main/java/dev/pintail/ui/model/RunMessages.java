package dev.pintail.ui.model;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.workspace.edit.StepGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the last run said, as far as it is still true: a message goes when its cause may have been mended. */
public final class RunMessages {
    private final ProjectModel model;
    private final PreviewModel preview;
    private final RunModel run;

    /** The steps in which the preview has found an error too. When it no longer does, their file has been mended. */
    private final Set<String> confirmed = new HashSet<>();

    private Project ran = Project.EMPTY;
    private int opening;

    public RunMessages(ProjectModel model, PreviewModel preview, RunModel run) {
        this.model = model;
        this.preview = preview;
        this.run = run;
        run.runningProperty().addListener((property, old, running) -> {
            if (running) {
                ran = model.project();
                opening = model.openingsProperty().get();
                confirmed.clear();
                confirmed.addAll(failingInPreview());
            }
        });
        preview.statusProperty().addListener((property, old, status) -> confirmed.addAll(failingInPreview()));
    }

    private Set<String> failingInPreview() {
        return preview.statusProperty().get().diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity().isError())
                .flatMap(diagnostic -> Stream.ofNullable(diagnostic.step()))
                .collect(Collectors.toSet());
    }

    public List<Diagnostic> current() {
        Set<String> mended = new HashSet<>(confirmed);
        mended.removeAll(failingInPreview());
        return run.outcomeProperty().get().diagnostics().stream()
                .filter(diagnostic -> opening == model.openingsProperty().get() && stands(diagnostic))
                .filter(diagnostic -> !diagnostic.severity().isError() || !mended.contains(diagnostic.step()))
                .toList();
    }

    private boolean stands(Diagnostic diagnostic) {
        Project now = model.project();
        String id = diagnostic.step();
        if (id == null || !now.settings().equals(ran.settings())) {
            return now.computesSameAs(ran);
        }
        Port rejects = new Port(id, Port.REJECTS);
        return StepGraph.upstream(ran, id).stream()
                        .allMatch(step -> ran.step(step).equals(now.step(step)))
                && StepGraph.usedPorts(ran).contains(rejects)
                        == StepGraph.usedPorts(now).contains(rejects);
    }
}
