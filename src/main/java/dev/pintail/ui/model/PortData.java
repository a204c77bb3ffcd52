package dev.pintail.ui.model;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.ui.grid.GridModel;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.inspect.ColumnProfiler;
import dev.pintail.workspace.inspect.StepComparison;
import dev.pintail.workspace.inspect.StepDifference;
import dev.pintail.workspace.preview.PagedTable;
import dev.pintail.workspace.preview.Preview;
import dev.pintail.workspace.preview.RowFilter;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A port of the current project, with all the rows of its sources at hand. Its methods block. */
public final class PortData {
    private final Preview previewAll;
    private final Port port;
    private final Function<UnaryOperator<Project>, Preview> variant;
    private final BackgroundTasks background;
    public final TaskMonitor monitor;
    private Optional<StepDifference> difference = Optional.empty();

    /** What a step would do, before it is added. */
    public record SuggestionPreview(StepPreview look, Optional<StepDifference> difference) {}

    PortData(
            Preview previewAll,
            Port port,
            Function<UnaryOperator<Project>, Preview> variant,
            BackgroundTasks background,
            TaskMonitor monitor) {
        this.previewAll = previewAll;
        this.port = port;
        this.variant = variant;
        this.background = background;
        this.monitor = monitor;
    }

    public Preview previewAll() {
        return previewAll;
    }

    public Port port() {
        return port;
    }

    public Optional<PagedTable> view() {
        return previewAll.view(port);
    }

    /** Empty unless the port has rows and this column. */
    public Optional<ColumnProfiler> profiler(Port side, String column) {
        return previewAll
                .view(side)
                .flatMap(view -> view.schema().find(column).map(field -> new ColumnProfiler(view, field)));
    }

    public synchronized Optional<StepDifference> difference() {
        difference = difference.or(() -> previewAll.change(port).map(StepComparison::count));
        return difference;
    }

    /** Lets the difference have the processors to itself. Whoever shows it reports its failure. */
    void awaitDifference() {
        try {
            difference();
        } catch (DiagnosticException reportedByAsyncQuery) {
            // The counts and findings that follow do not depend on it.
        }
    }

    /** Shows the rows that the step would change or remove, if there are any. */
    public SuggestionPreview attempt(StepTemplate template) {
        Port tried = Port.main(port.step() + " (suggested)");
        Preview preview = variant.apply(project -> template.insert(project, port, tried.step()));
        Optional<StepDifference> effect = preview.change(tried).map(StepComparison::count);
        RowFilter filter = Stream.of(RowFilter.Kind.CHANGED, RowFilter.Kind.REMOVED)
                .map(RowFilter::of)
                .filter(each -> effect.filter(found -> found.number(each) > 0).isPresent())
                .findFirst()
                .orElse(RowFilter.OUTPUT);
        StepPreview look = StepPreview.at(preview, tried, RowSelection.ALL.through(filter), false, background, monitor);
        Stream.concat(look.before().stream(), look.after().stream()).forEach(GridModel::countRows);
        return new SuggestionPreview(look, effect);
    }
}
