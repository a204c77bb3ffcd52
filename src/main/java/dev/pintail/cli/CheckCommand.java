package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.RunReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code pintail check}. */
@Command(name = "check", description = "Validates projects without running them.", sortOptions = false)
final class CheckCommand implements Callable<Integer> {
    private final Terminal plain;
    private final Supplier<Workspace> workspace;
    private final TaskMonitor monitor;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The projects.")
    private List<Path> files;

    @Option(names = "--param", paramLabel = "K=V", description = "Sets a parameter.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--connect", description = "Lets it contact the projects' databases and the network.")
    private boolean connect;

    @Option(names = "--json", description = "Prints the results as JSON, on standard output.")
    private boolean json;

    @Option(
            names = {"-q", "--quiet"},
            description = "Prints only warnings and errors.")
    private boolean quiet;

    CheckCommand(Terminal terminal, Supplier<Workspace> workspace, TaskMonitor monitor) {
        this.plain = terminal;
        this.workspace = workspace;
        this.monitor = monitor;
    }

    @Override
    public Integer call() {
        StandardStreams streams = new StandardStreams(plain, workspace);
        List<Diagnostic> all = new ArrayList<>();
        List<Object> results = new ArrayList<>();
        for (Path file : files) {
            Integer steps = null;
            List<Diagnostic> found;
            try {
                ProjectDocument document = ProjectDocument.open(file).withParameters(parameters);
                steps = document.project().steps().size();
                found = workspace.get().check(streams.connect(document), connect, monitor);
            } catch (DiagnosticException e) {
                found = e.diagnostics();
            }
            all.addAll(found);
            boolean valid = Terminal.exitCode(found) == 0;
            if (json) {
                Map<String, @Nullable Object> result =
                        Json.object("file", file.toString(), "valid", valid, "steps", steps);
                result.putAll(RunReport.messages(found));
                results.add(result);
                continue;
            }
            String place = files.size() > 1 ? file + ": " : "";
            plain.in(new Terminal.Style(quiet, false, line -> place + streams.named(line)))
                    .report(found);
            if (valid && steps != null && !quiet) {
                plain.err()
                        .println((files.size() > 1 ? file : file.getFileName()) + " is valid: "
                                + Wording.count(steps, "step") + ".");
            }
        }
        int code = Terminal.exitCode(all);
        if (json) {
            plain.out().print(streams.named(Json.pretty(Json.object("valid", code == 0, "projects", results))));
            plain.out().flush();
        }
        return code;
    }
}
