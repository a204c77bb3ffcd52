package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.workspace.importer.AdverityImport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Makes a project from another tool's script.")
final class ImportCommand implements Callable<Integer> {
    private final Terminal terminal;

    enum Tool {
        ADVERITY
    }

    @Parameters(index = "0", paramLabel = "adverity", description = "The tool that the script is from.")
    Tool tool;

    @Parameters(index = "1", paramLabel = "SCRIPT.json", description = "An array of [name, {options}] pairs.")
    private Path script;

    @Option(names = "--data", required = true, paramLabel = "FILE", description = "The file that the script works on.")
    private Path data;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The new project.")
    private Path output;

    ImportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        AdverityImport.Result result;
        try {
            result = AdverityImport.of(Files.readAllBytes(script), data, output);
        } catch (IOException e) {
            throw Diagnostic.invalid("The script " + Wording.quote(script.toString()) + " cannot be read: "
                            + Wording.cause(e) + ".")
                    .error();
        }
        if (holdsOtherText(result.document().text())) {
            throw Diagnostic.invalid(Wording.quote(output.toString()) + " is there already.")
                    .withHint("Write the project to another file, or delete this one.")
                    .error();
        }
        result.document().save();
        terminal.report(result.flags());
        terminal.err()
                .println("Wrote " + output + " with "
                        + Wording.count(result.document().project().steps().size(), "step")
                        + ". Add a write step to keep its result.");
        return 0;
    }

    private boolean holdsOtherText(String project) {
        try {
            return Files.exists(output)
                    && Files.size(output) > 0
                    && !Files.readString(output).equals(project);
        } catch (IOException unreadable) {
            return true;
        }
    }
}
