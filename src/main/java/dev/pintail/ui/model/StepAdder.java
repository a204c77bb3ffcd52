package dev.pintail.ui.model;

import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepType;
import dev.pintail.ui.canvas.AutoLayout;
import dev.pintail.workspace.assist.FileImport;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The ways to add steps to the open project. Each is one edit. */
public record StepAdder(ProjectModel model) {
    /** Adds a step, fed by a port if one is given, and selects it. */
    public void add(StepType type, Position place, Optional<Port> feed) {
        add(
                new Step(
                        model.project().freeId(type.name()),
                        type.name(),
                        feed.filter(port -> !type.source()).map(Port::reference).orElse(null),
                        type.defaults()),
                place,
                project -> project);
    }

    /** Adds a step behind the selected one. */
    public void append(StepType type) {
        Optional<Port> feed = model.selectionProperty().get().filter(port -> !type.source());
        add(type, AutoLayout.freePlace(model.project(), feed.map(Port::step)), feed);
    }

    /** Adds a step in the middle of a wire. */
    public void insert(StepType type, Wire wire) {
        String id = model.project().freeId(type.name());
        model.edit(project -> AutoLayout.wedged(
                StepGraph.connect(
                        StepGraph.disconnect(project, wire)
                                .add(new Step(id, type.name(), wire.from().reference(), type.defaults())),
                        new Wire(Port.main(id), wire.to(), wire.option())),
                wire.from().step(),
                id));
        model.select(Optional.of(Port.main(id)));
    }

    /** Adds a step that reads the file, named after it. */
    void addFile(Path file, Position place) {
        model.settleBeside(file);
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
        add(
                new Step(
                        model.project().freeId(stem.isBlank() ? "read" : stem),
                        FileImport.stepType(file),
                        null,
                        Map.of("path", model.document().pathTo(file))),
                place,
                project -> project);
    }

    private void add(Step step, Position place, UnaryOperator<Project> wiring) {
        model.edit(wiring.apply(AutoLayout.pinned(model.project()).add(step).place(Map.of(step.id(), place))), null);
        model.select(Optional.of(Port.main(step.id())));
    }

    /** Adds a step behind a port, and before all that the port has fed. */
    public void apply(StepTemplate recipe, Port feed) {
        apply(recipe, feed, (project, id) -> project);
    }

    /** @param then a further change, given the new step's id, that is part of the same edit */
    public void apply(StepTemplate recipe, Port feed, BiFunction<Project, String, Project> then) {
        String id = model.project().freeId(recipe.type());
        model.edit(project -> then.apply(AutoLayout.wedged(recipe.insert(project, feed, id), feed.step(), id), id));
        model.select(Optional.of(Port.main(id)));
    }

    /** Adds a chain of steps, each behind the one that it names as its input. */
    void appendAll(List<Step> chain) {
        Project project = AutoLayout.pinned(model.project());
        for (Step step : chain) {
            Port feed = project.port(String.valueOf(step.input())).orElseThrow();
            project = AutoLayout.wedged(
                    new StepTemplate(step.type(), step.options()).insert(project, feed, step.id()),
                    feed.step(),
                    step.id());
        }
        model.edit(project, null);
    }
}
