package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Words;
import dev.pintail.project.Port;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Preview;
import dev.pintail.workspace.Reference;
import dev.pintail.workspace.View;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code pintail preview}. */
record PreviewCommand(Terminal terminal, Document document, Preview preview) {
    private static final int MOST_ROWS = 1_000_000;

    int print(Optional<String> reference, int rows) {
        List<String> ids = document.project().ids();
        if (rows < 0 || rows > MOST_ROWS || ids.isEmpty()) {
            throw Diagnostic.invalid(
                            ids.isEmpty()
                                    ? "The project has no steps."
                                    : "--rows must be from 0 to " + Words.number(MOST_ROWS) + ".")
                    .error();
        }
        String wanted = reference.orElse(ids.get(ids.size() - 1));
        Port port = document.project()
                .port(wanted)
                .orElseThrow(() -> Diagnostic.invalid("There is no step with the id " + Words.quote(wanted) + ".")
                        .withHint(Nearest.hint(wanted, ids))
                        .error());
        Set<String> upstream = Graph.upstream(document.project(), port.step());
        int code = terminal.report(ids.stream()
                .filter(upstream::contains)
                .flatMap(id -> Stream.concat(preview.diagnostics(id).stream(), preview.findings(id).stream()))
                .distinct()
                .toList());
        if (code != 0) {
            return code;
        }
        View view = preview.view(port)
                .orElseThrow(() -> Diagnostic.invalid("The step " + Words.quote(port.step()) + " gives no rows at "
                                + Words.quote(wanted) + ".")
                        .error());
        List<List<String>> cells = view.page(0, rows).stream()
                .map(row -> row.stream()
                        .map(cell -> Objects.requireNonNullElse(cell, "None"))
                        .toList())
                .toList();
        terminal.out().print(Reference.table(view.schema().names(), cells));
        terminal.out().flush();
        terminal.err().println(Words.number(cells.size()) + " of " + Words.count(view.count(), "row") + ".");
        return 0;
    }
}
