package dev.pintail.cli;

import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.export.ExportTarget;
import dev.pintail.workspace.export.Exporter;
import java.nio.file.Path;
import java.util.List;

/** Writes an export, if asked only once it has been found to give what a run gives. */
record ExportCommand(Terminal terminal, Workspace workspace, TaskMonitor monitor) {
    int write(ProjectDocument document, ExportTarget target, Path place, boolean verify) {
        return write(workspace.exporter(document, target, monitor), document, target, place, verify);
    }

    int write(Exporter exporter, ProjectDocument document, ExportTarget target, Path place, boolean verify) {
        if (verify) {
            report(terminal.withProgress(monitor, exporter::verify));
        }
        terminal.report(terminal.withProgress(monitor, () -> exporter.write(place)));
        terminal.err().println(target.written(document, place));
        return 0;
    }

    /** Writes the rows of one step's output as a single SELECT. */
    int writeSelect(ProjectDocument document, ExportTarget target, String step, Path place, boolean verify) {
        Exporter exporter = workspace.exporter(document, target, monitor);
        if (verify) {
            report(terminal.withProgress(monitor, () -> exporter.verifySelect(step)));
        }
        terminal.report(terminal.withProgress(monitor, () -> exporter.writeSelect(step, place)));
        terminal.err().println("Wrote " + place + ".");
        return 0;
    }

    private void report(List<String> findings) {
        findings.forEach(sentence -> terminal.err().println(Wording.oneLine(sentence)));
    }
}
