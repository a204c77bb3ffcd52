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

/** The ways to add steps to the open project. Each is one edit. */
public record StepAdder(ProjectModel model) {
    /** Adds a step, fed by a port if one is given, and selects it. */
    public void add(StepType type, Position place, Optional<Port> feed) {
        String input = type.source() ? null : feed.map(Port::reference).orElse(null);
        add(new Step(model.project().freeId(type.name()), type.name(), input, type.defaults()), place);
    }

    /** Adds a step behind the selected one. */
    public void append(StepType type) {
        Optional<Port> feed = model.selectionProperty().get().filter(port -> !type.source());
        add(type, AutoLayout.freePlace(model.project(), feed.map(Port::step)), feed);
    }

    /** Adds a step in the middle of a wire. */
    public void insert(StepType type, Wire wire) {
        String id = model.project().freeId(type.name());
        Step step = new Step(id, type.name(), wire.from().reference(), type.defaults());
        Wire onward = new Wire(Port.main(id), wire.to(), wire.option());
        model.edit(project -> {
            Project rewired =
                    StepGraph.connect(StepGraph.disconnect(project, wire).add(step), onward);
            return AutoLayout.wedged(rewired, wire.from().step(), id);
        });
        model.selectStep(id);
    }

    /** Adds a step that reads the file, named after it. */
    void addFile(Path file, Position place) {
        model.settleBeside(file);
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\..*", "");
        String id = model.project().freeId(stem.isBlank() ? "read" : stem);
        String path = model.document().pathTo(file);
        add(new Step(id, FileImport.stepType(file), null, Map.of("path", path)), place);
    }

    private void add(Step step, Position place) {
        model.edit(project -> project.add(step).place(Map.of(step.id(), place)));
        model.selectStep(step.id());
    }

    /** Adds a step behind a port, and before all that the port has fed. */
    public void apply(StepTemplate template, Port feed) {
        apply(template, feed, (project, id) -> project);
    }

    /** @param then a further change, given the new step's id, that is part of the same edit */
    public void apply(StepTemplate template, Port feed, BiFunction<Project, String, Project> then) {
        String id = model.project().freeId(template.type());
        model.edit(project -> then.apply(AutoLayout.wedged(template.insert(project, feed, id), feed.step(), id), id));
        model.selectStep(id);
    }

    /** Adds a chain of steps, each behind the one that it names as its input. */
    void appendAll(List<Step> chain) {
        Project project = AutoLayout.pinned(model.project());
        for (Step step : chain) {
            Port feed = project.port(String.valueOf(step.input())).orElseThrow();
            Project inserted = new StepTemplate(step.type(), step.options()).insert(project, feed, step.id());
            project = AutoLayout.wedged(inserted, feed.step(), step.id());
        }
        model.edit(project, null);
    }
}
