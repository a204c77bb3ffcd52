package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.workspace.Change;
import dev.pintail.workspace.Difference;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Lens;
import dev.pintail.workspace.Line;
import dev.pintail.workspace.Preview;
import dev.pintail.workspace.Reference;
import dev.pintail.workspace.Sides;
import dev.pintail.workspace.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code pintail preview}. */
record PreviewCommand(Terminal terminal, Document document, Preview preview) {
    private static final int MOST_ROWS = 1_000_000;

    int print(Optional<String> reference, int rows, boolean difference) {
        if (rows < 0 || rows > MOST_ROWS) {
            throw Diagnostic.invalid("--rows must be from 0 to " + Words.number(MOST_ROWS) + ".")
                    .error();
        }
        Port port = port(document.project(), reference);
        Set<String> upstream = Graph.upstream(document.project(), port.step());
        int code = terminal.report(document.project().ids().stream()
                .filter(upstream::contains)
                .flatMap(id -> Stream.concat(preview.diagnostics(id).stream(), preview.findings(id).stream()))
                .distinct()
                .toList());
        if (code != 0) {
            return code;
        }
        View view = preview.view(port)
                .orElseThrow(() -> Diagnostic.invalid("The step " + Words.quote(port.step()) + " gives no rows at "
                                + Words.quote(port.reference()) + ".")
                        .error());
        if (difference) {
            preview.change(port)
                    .ifPresentOrElse(
                            change -> printDifference(change, rows),
                            () -> terminal.out()
                                    .println(Words.count(view.count(), "row") + " out\n"
                                            + columns("added", view.schema().names())));
        } else {
            List<List<@Nullable String>> cells = view.page(0, rows);
            terminal.out().print(table(view.schema().names(), cells));
            terminal.out().flush();
            terminal.err().println(Words.number(cells.size()) + " of " + Words.count(view.count(), "row") + ".");
        }
        terminal.out().flush();
        return 0;
    }

    /** The port that a reference names, or without one the last step's. */
    static Port port(Project project, Optional<String> reference) {
        List<String> ids = project.ids();
        if (ids.isEmpty()) {
            throw Diagnostic.invalid("The project has no steps.").error();
        }
        String wanted = reference.orElse(ids.get(ids.size() - 1));
        return project.port(wanted)
                .orElseThrow(() -> Diagnostic.invalid("There is no step with the id " + Words.quote(wanted) + ".")
                        .withHint(Nearest.hint(wanted, ids))
                        .error());
    }

    private void printDifference(Change change, int rows) {
        Difference difference = change.count();
        difference.counts().forEach(count -> terminal.out().println(Words.oneLine(count.sentence())));
        difference.columns().byFate().forEach((fate, names) -> terminal.out().println(columns(fate, names)));
        for (Lens.Kind kind : List.of(Lens.Kind.REMOVED, Lens.Kind.ADDED, Lens.Kind.CHANGED)) {
            if (rows > 0 && difference.number(Lens.of(kind)) > 0) {
                Sides sides = change.sides(Lens.of(kind));
                View view = sides.after().or(sides::before).orElseThrow();
                terminal.out().println("\nThe first " + kind.name().toLowerCase(Locale.ROOT) + " rows:");
                terminal.out()
                        .print(table(
                                view.schema().names(),
                                view.lines(0, rows).stream()
                                        .map(PreviewCommand::withOldValues)
                                        .toList()));
            }
        }
    }

    private static String columns(String fate, List<String> names) {
        return Words.oneLine(Words.count(names.size(), "column") + " " + fate + ": " + String.join(", ", names));
    }

    private static List<@Nullable String> withOldValues(Line line) {
        List<@Nullable String> cells = new ArrayList<>(line.cells());
        line.was().forEach((column, old) -> cells.set(column, spelt(old) + " → " + spelt(cells.get(column))));
        return cells;
    }

    private static String spelt(@Nullable String cell) {
        return Objects.requireNonNullElse(cell, "None");
    }

    static String table(List<String> header, List<List<@Nullable String>> rows) {
        return Reference.table(
                header,
                rows.stream()
                        .map(row -> row.stream().map(PreviewCommand::spelt).toList())
                        .toList());
    }
}
