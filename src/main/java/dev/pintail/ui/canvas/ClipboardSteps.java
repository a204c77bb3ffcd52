package dev.pintail.ui.canvas;

import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps on the clipboard: a project's text, which also says where its paths start. */
public final class ClipboardSteps {
    private static final String FROM = "copied_from";

    private ClipboardSteps() {}

    /** The steps with the wires among them, and the parameters that they use. */
    public static String copy(ProjectDocument document, Set<String> ids) {
        Project project = AutoLayout.pinned(document.project());
        for (Wire wire : StepGraph.wires(project)) {
            project = ids.contains(wire.from().step()) ? project : StepGraph.disconnect(project, wire);
        }
        List<Step> steps =
                project.steps().stream().filter(step -> ids.contains(step.id())).toList();
        String options = Json.oneLine(steps.stream().map(Step::options).toList());
        Map<String, @Nullable Object> parameters = project.parameters();
        parameters
                .keySet()
                .removeIf(name -> !options.contains("${" + name + "}") && !options.contains("'" + name + "'"));
        Map<String, @Nullable Object> settings =
                Map.of(FROM, document.file().toString(), Project.PARAMETERS, parameters);
        return document.with(new Project(steps, settings, project.layout())).text();
    }

    static boolean holdsSteps(String text) {
        return text.startsWith("{") && text.contains('"' + FROM + '"');
    }

    /** The project with the copied steps below its own, under names that are free. */
    public static Project paste(ProjectDocument into, String text) {
        Project project = AutoLayout.pinned(into.project());
        Project copied = ProjectDocument.parse(text, into.file()).project();
        Path from = Path.of(String.valueOf(copied.settings().get(FROM)));
        Project added = AutoLayout.pinned(
                new ProjectDocument(copied, from).movedTo(into.file()).project());
        for (String id : copied.ids()) {
            if (project.step(id).isPresent()) {
                Set<String> taken = Stream.concat(project.ids().stream(), added.ids().stream())
                        .collect(Collectors.toSet());
                added = StepGraph.rename(added, id, Wording.unused(id.replace('.', '_'), taken::contains));
            }
        }
        Map<String, @Nullable Object> parameters = project.parameters();
        added.parameters().forEach(parameters::putIfAbsent);
        return project.withSteps(Stream.concat(project.steps().stream(), added.steps().stream())
                        .toList())
                .withSetting(Project.PARAMETERS, parameters.isEmpty() ? null : parameters)
                .place(AutoLayout.below(project, added));
    }
}
