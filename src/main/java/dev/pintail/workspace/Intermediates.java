package dev.pintail.workspace;

import dev.pintail.engine.AtomicFiles;
import dev.pintail.engine.Control;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the previews of one version of a project leave for those of the next: answers, and the rows of expensive steps.
 * Both are named by {@link Fingerprint}, so nothing has to be invalidated. Runs and exports never see them.
 */
public final class Intermediates {
    private static final long MOST_BYTES = 4L << 30;
    private static final int CELLS_KEPT = 1_000_000;
    private static final int CELLS_PER_ANSWER = 40;

    final Shelf shelf;
    final Memo answers =
            new Memo(CELLS_KEPT, answer -> CELLS_PER_ANSWER + ((PreviewQueries.Answer) answer).cells(), answer -> {});

    /** Whether every step's rows count as expensive. */
    final boolean eager;

    private final Workspace workspace;

    /** Takes up to a quarter of the machine's memory, which is also Java's default limit. */
    public Intermediates(Workspace workspace) {
        this(workspace, Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory()), false);
    }

    Intermediates(Workspace workspace, long budget, boolean eager) {
        this.workspace = workspace;
        this.shelf = new Shelf(workspace.database, budget);
        this.eager = eager;
    }

    /** As {@link Workspace#glance}. */
    public Preview glance(Document document, Control control) {
        return new Preview(workspace, document, control, false, Optional.of(this));
    }

    /** As {@link Workspace#study}. */
    public Preview study(Document document, Control control) {
        return new Preview(workspace, document, control, true, Optional.of(this));
    }

    /** Previews a made-up project, so that the first real edit does not wait for the parser and the engine's code to load. */
    public void warmUp(Control control) {
        Path file = workspace.database.temporaryFile();
        Path data = file.resolveSibling(file.getFileName() + ".csv");
        AtomicFiles.write(data, "a,b\n x ,1.5\n");
        Document document = Document.parse("""
                {"format": 1, "steps": [
                  {"type": "read", "path": %s},
                  {"type": "convertnumbers", "fields": ["b"]},
                  {"id": "last", "type": "convertx", "field": "a",
                   "expression": "{a}.strip().lower() + 'b' if re.search('x', {a}) and {b} > 1 else {a}[:2]"}]}
                """.formatted(Json.oneLine(data.toString())), file);
        study(document, control).change(Port.main("last")).ifPresent(change -> {
            change.sides(Lens.OUTPUT).after().ifPresent(view -> view.lines(0, 1));
            change.count();
        });
    }
}
