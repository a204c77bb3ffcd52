package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.edit.StepGraph;
import dev.pintail.workspace.edit.Wire;
import dev.pintail.workspace.inspect.RowTrace;
import dev.pintail.workspace.preview.Preview;
import java.util.List;
import java.util.Optional;

/** {@code pintail trace}. */
record TraceCommand(Terminal terminal, ProjectDocument document, Preview preview) {
    int print(Optional<String> source, Optional<String> file, long line) {
        List<Diagnostic> errors = preview.diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity().isError())
                .toList();
        if (!errors.isEmpty()) {
            return terminal.report(errors);
        }
        for (RowTrace.Stop stop : preview.traceLine(start(source), file, line).stops()) {
            terminal.out().println(Wording.oneLine(stop.port().reference() + ": " + stop.summary()));
            if (stop.rows() > 0) {
                terminal.out().print(PreviewCommand.table(stop.columns(), stop.first()));
            }
            terminal.out().println();
        }
        return 0;
    }

    /** Without a name, the source at the start of the last step's own chain. */
    private Port start(Optional<String> source) {
        Project project = document.project();
        Port port = PreviewCommand.port(project, source);
        List<Wire> wires = StepGraph.wires(project);
        while (true) {
            String id = port.step();
            Optional<Wire> feed =
                    wires.stream().filter(wire -> wire.to().equals(id)).findFirst();
            if (feed.isEmpty()) {
                return port;
            } else if (source.isPresent()) {
                throw Diagnostic.invalid("The step " + Wording.quote(id) + " is no source.")
                        .withHint("Give --source the id of a step that reads a file.")
                        .error();
            }
            port = feed.get().from();
        }
    }
}
