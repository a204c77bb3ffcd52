package dev.pintail.ui.model;

import dev.pintail.project.Port;
import dev.pintail.project.Position;
import dev.pintail.project.Step;
import dev.pintail.ui.canvas.AutoLayout;
import dev.pintail.workspace.assist.FileImport;
import dev.pintail.workspace.edit.StepGraph;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.application.Platform;

/** Adds a read step for a file and, once the file can be read, steps for its lossless conversions. */
public final class FileIntake {
    private final ProjectModel model;
    private final AsyncQuery<Map<String, List<Step>>> conversions;

    /** The steps of the files that have not been gone through yet, as while one still asks a question. */
    private final Set<String> waiting = new LinkedHashSet<>();

    private int justAdded;

    FileIntake(ProjectModel model, AsyncQuery<Map<String, List<Step>>> conversions) {
        this.model = model;
        this.conversions = conversions;
        conversions
                .answerProperty()
                .addListener(
                        (property, old, found) -> found.ifPresent(steps -> Platform.runLater(() -> convert(steps))));
        model.openingsProperty().addListener((property, old, count) -> {
            waiting.clear();
            conversions.drop();
        });
    }

    public void add(Path file, Position place) {
        model.adding().addFile(file, place);
        model.selectedStep().ifPresent(step -> waiting.add(step.id()));
        justAdded = model.edits();
        ask();
    }

    /** A project holds no rows, so the table goes into a file beside it. */
    public void paste(String table) {
        add(FileImport.paste(model.document(), table), AutoLayout.freePlace(model.project()));
    }

    /** One file at a time, so that the new steps' names are free. */
    private void ask() {
        List<String> sources = List.copyOf(waiting);
        conversions.ask(subject -> sources.stream()
                .filter(subject.previewAll()::isPlanned)
                .findFirst()
                .map(id -> Map.of(id, subject.previewAll().conversions(Port.main(id)))));
    }

    private void convert(Map<String, List<Step>> found) {
        if (!conversions.answerProperty().get().equals(Optional.of(found))) {
            return;
        }
        found.forEach((source, steps) -> {
            waiting.remove(source);
            // What the user has built on the text meanwhile must not change under them.
            boolean inUse = StepGraph.wires(model.project()).stream()
                    .anyMatch(wire -> wire.from().step().equals(source));
            if (!steps.isEmpty() && !inUse) {
                boolean untouched = model.edits() == justAdded
                        && model.selectionProperty().get().equals(Optional.of(Port.main(source)));
                model.adding().appendAll(steps);
                if (untouched) {
                    model.selectStep(steps.get(steps.size() - 1).id());
                }
            }
        });
        ask();
    }
}
