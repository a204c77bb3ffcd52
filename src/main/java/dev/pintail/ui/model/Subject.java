package dev.pintail.ui.model;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.Control;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.workspace.Change;
import dev.pintail.workspace.Difference;
import dev.pintail.workspace.Lens;
import dev.pintail.workspace.Preview;
import dev.pintail.workspace.Recipe;
import dev.pintail.workspace.View;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A port of the current project, with all the rows of its sources at hand. Its methods block. */
public final class Subject {
    private final Preview study;
    private final Port port;
    private final Function<UnaryOperator<Project>, Preview> variant;
    private final Background background;
    final Control control;
    private Optional<Difference> difference = Optional.empty();

    /** What a step would do, before it is added. */
    public record Trial(Look look, Optional<Difference> difference) {}

    Subject(
            Preview study,
            Port port,
            Function<UnaryOperator<Project>, Preview> variant,
            Background background,
            Control control) {
        this.study = study;
        this.port = port;
        this.variant = variant;
        this.background = background;
        this.control = control;
    }

    public Preview study() {
        return study;
    }

    public Port port() {
        return port;
    }

    public Optional<View> view() {
        return study.view(port);
    }

    public synchronized Optional<Difference> difference() {
        difference = difference.or(() -> study.change(port).map(Change::count));
        return difference;
    }

    /** Lets the difference have the processors to itself. Whoever shows it reports its failure. */
    void awaitDifference() {
        try {
            difference();
        } catch (DiagnosticException reportedByInquiry) {
            // The counts and findings that follow do not depend on it.
        }
    }

    /** Shows the rows that the step would change or remove, if there are any. */
    public Trial attempt(Recipe recipe) {
        Port tried = Port.main(port.step() + " (suggested)");
        Preview preview = variant.apply(project -> recipe.insert(project, port, tried.step()));
        Optional<Difference> effect = preview.change(tried).map(Change::count);
        Lens lens = Stream.of(Lens.Kind.CHANGED, Lens.Kind.REMOVED)
                .map(Lens::of)
                .filter(each -> effect.filter(found -> found.number(each) > 0).isPresent())
                .findFirst()
                .orElse(Lens.OUTPUT);
        Look look = Look.at(preview, tried, Focus.ALL.through(lens), background, control);
        Stream.concat(look.before().stream(), look.after().stream()).forEach(GridModel::countRows);
        return new Trial(look, effect);
    }
}
