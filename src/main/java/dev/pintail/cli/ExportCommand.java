package dev.pintail.cli;

import dev.pintail.diagnostic.Words;
import dev.pintail.engine.Control;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Exporter;
import dev.pintail.workspace.Target;
import dev.pintail.workspace.Workspace;
import java.nio.file.Path;

/** Writes an export, if asked only once it has been found to give what a run gives. */
record ExportCommand(Terminal terminal, Workspace workspace, Control control) {
    int write(Document document, Target target, Path place, boolean verify) {
        Exporter exporter = workspace.exporter(document, target, control);
        if (verify) {
            terminal.withProgress(control, exporter::verify)
                    .forEach(sentence -> terminal.err().println(Words.oneLine(sentence)));
        }
        terminal.report(terminal.withProgress(control, () -> exporter.write(place)));
        terminal.err().println(target.written(document, place));
        return 0;
    }
}
