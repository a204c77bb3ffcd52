package dev.pintail.ui.model;
import dev.pintail.workspace.edit.StepGraph;
import java.util.List;
import dev.pintail.project.Project;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.project.Port;

/** What the last run said, as far as it is still true: a message goes when an edit may have mended its cause. */
public final class RunMessages {
    private final ProjectModel model;
    private final RunModel run;
    private Project ran = Project.EMPTY;
    private Project previewed = Project.EMPTY;
    private boolean outdated;

    public RunMessages(ProjectModel model, PreviewModel preview, RunModel run) {
        this.model = model;
        this.run = run;
        run.runningProperty().addListener((property, old, running) -> {
            if (running) {
                ran = model.project();
                outdated = false;
            }
        });
        model.openingsProperty().addListener((property, old, count) -> outdated = true);
        preview.topicProperty().addListener((property, old, topic) -> {
            if (old.revision() != topic.revision()) {
                // New rows without an edit come from a file that has changed.
                outdated |= model.project().computesSameAs(previewed);
                previewed = model.project();
            }
        });
    }

    public List<Diagnostic> current() {
        return run.outcomeProperty().get().diagnostics().stream()
                .filter(diagnostic -> !outdated && stands(diagnostic))
                .toList();
    }

    private boolean stands(Diagnostic diagnostic) {
        Project now = model.project();
        String id = diagnostic.step();
        if (id == null || !now.settings().equals(ran.settings())) {
            return now.computesSameAs(ran);
        }
        Port rejects = new Port(id, Port.REJECTS);
        return StepGraph.upstream(ran, id).stream().allMatch(step -> ran.step(step).equals(now.step(step)))
                && StepGraph.usedPorts(ran).contains(rejects) == StepGraph.usedPorts(now).contains(rejects);
    }
}
