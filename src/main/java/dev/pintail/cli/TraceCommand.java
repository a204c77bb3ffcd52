package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.project.Port;
import dev.pintail.project.Project;
import dev.pintail.workspace.Document;
import dev.pintail.workspace.Graph;
import dev.pintail.workspace.Preview;
import dev.pintail.workspace.Trace;
import dev.pintail.workspace.Wire;
import java.util.List;
import java.util.Optional;

/** {@code pintail trace}. */
record TraceCommand(Terminal terminal, Document document, Preview preview) {
    int print(Optional<String> source, Optional<String> file, long line) {
        List<Diagnostic> errors = preview.diagnostics().stream()
                .filter(diagnostic -> diagnostic.severity().isError())
                .toList();
        if (!errors.isEmpty()) {
            return terminal.report(errors);
        }
        for (Trace.Stop stop : preview.traceLine(start(source), file, line).stops()) {
            terminal.out().println(Words.oneLine(stop.port().reference() + ": " + stop.summary()));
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
        List<Wire> wires = Graph.wires(project);
        while (true) {
            String id = port.step();
            Optional<Wire> feed =
                    wires.stream().filter(wire -> wire.to().equals(id)).findFirst();
            if (feed.isEmpty()) {
                return port;
            } else if (source.isPresent()) {
                throw Diagnostic.invalid("The step " + Words.quote(id) + " is no source.")
                        .withHint("Give --source the id of a step that reads a file.")
                        .error();
            }
            port = feed.get().from();
        }
    }
}
