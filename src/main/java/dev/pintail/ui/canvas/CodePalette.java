package dev.pintail.ui.canvas;

import dev.pintail.engine.TaskMonitor;
import dev.pintail.step.StepType;
import dev.pintail.step.code.CodeLibrary;
import dev.pintail.ui.model.BackgroundTasks;
import dev.pintail.ui.model.ProjectModel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The functions in the code files beside the project, as entries for the palette. */
public final class CodePalette {
    private final ProjectModel model;
    private final BackgroundTasks background;
    private final ReadOnlyObjectWrapper<List<StepType>> entries = new ReadOnlyObjectWrapper<>(List.of());
    private TaskMonitor monitor = new TaskMonitor();

    public CodePalette(ProjectModel model, BackgroundTasks background) {
        this.model = model;
        this.background = background;
        model.documentProperty().addListener((property, old, current) -> {
            if (!current.file().equals(old.file())) {
                refresh();
            }
        });
    }

    ReadOnlyObjectProperty<List<StepType>> entriesProperty() {
        return entries.getReadOnlyProperty();
    }

    public void refresh() {
        monitor.cancel();
        monitor = new TaskMonitor();
        Path folder = model.document().folder();
        // An empty project without a file lies wherever the program happened to be started.
        if (model.hasFile() || !folder.equals(Path.of("").toAbsolutePath())) {
            background.fetch(monitor, () -> CodeLibrary.entries(folder), this::show, problems -> show(List.of()));
        } else {
            show(List.of());
        }
    }

    private void show(List<StepType> found) {
        if (!titles(found).equals(titles(entries.get()))) {
            entries.set(found);
        }
    }

    private static List<String> titles(List<StepType> types) {
        return types.stream().map(StepType::title).toList();
    }

    /** The steps and functions that match; without a query, all by family. */
    public List<StepType> search(String query) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        Stream<StepType> found = Stream.concat(
                StepSearch.search(query).stream(),
                entries.get().stream()
                        .filter(entry -> entry.title().toLowerCase(Locale.ROOT).contains(wanted)));
        return (query.isEmpty() ? found.sorted(Comparator.comparing(StepType::category)) : found).toList();
    }
}
