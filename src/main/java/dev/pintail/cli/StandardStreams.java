package dev.pintail.cli;

import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.StepTrait;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.FileType;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.edit.OptionValues;
import dev.pintail.workspace.incremental.IncrementalRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a step's path be {@code -}, or {@code -.json} and the like to name the format. Readers and writers need files, so both
 * streams pass through temporary ones. That also keeps a run that fails from printing any rows.
 */
final class StandardStreams {
    private final Terminal terminal;
    private final Supplier<Workspace> workspace;
    private @Nullable Path input;
    private @Nullable Path output;

    StandardStreams(Terminal terminal, Supplier<Workspace> workspace) {
        this.terminal = terminal;
        this.workspace = workspace;
    }

    /** The project with temporary files for the streams. If it reads standard input, this waits for the end of that. */
    ProjectDocument connect(ProjectDocument document) {
        output = null;
        Project project = document.project();
        Parameters parameters = new Parameters(project.parameters()).withoutSecrets();
        if (project.steps().stream().noneMatch(step -> mentionsStream(step.options(), parameters))) {
            return document;
        }
        if (IncrementalRun.isNeeded(project)) {
            throw Diagnostic.invalid(
                            "A project with 'only_new' cannot use standard input or output, which no later run could read or write again.")
                    .withHint("Use files.")
                    .error();
        }
        for (Step outer : project.steps()) {
            for (Step step : OptionValues.unnested(outer, any -> true)) {
                if (Steps.has(step, StepTrait.WRITES_FILES) && mentionsStream(step.options(), parameters)) {
                    requireOneFile(step);
                }
            }
        }
        return document.with(OptionValues.change(project, (type, stored) -> {
            String path = parameters.expandKnown(stored);
            if (!(type instanceof FileType file) || file.role() == FileType.Role.PART || !isStream(path)) {
                return stored;
            }
            return StoredPaths.text(
                    file.role() == FileType.Role.INPUT ? input(path.substring(1)) : output(path.substring(1)));
        }));
    }

    private static boolean mentionsStream(@Nullable Object stored, Parameters parameters) {
        if (stored instanceof Map<?, ?> options) {
            return (options.get("path") instanceof String path && isStream(parameters.expandKnown(path)))
                    || options.values().stream().anyMatch(value -> mentionsStream(value, parameters));
        }
        return stored instanceof List<?> items && items.stream().anyMatch(item -> mentionsStream(item, parameters));
    }

    private static boolean isStream(String path) {
        return path.startsWith("-") && path.matches("-(\\.\\w+)*");
    }

    private static void requireOneFile(Step step) {
        for (String option : List.of("partition_by", "batch_rows", "keys")) {
            if (!Json.items(step.options().get(option)).isEmpty()) {
                throw Diagnostic.invalid(
                                "Standard output takes one new file, so it cannot be written in parts or merged into.")
                        .inOption(option)
                        .inStep(step.id())
                        .error();
            }
        }
    }

    private Path input(String extension) {
        if (input != null) {
            return input;
        } else if (terminal.interactive()) {
            throw Diagnostic.invalid("The project reads standard input, and nothing is piped to it.")
                    .withHint("Call it as in 'pintail run FILE < data.csv'.")
                    .error();
        }
        Path file = temporary("standard-input" + extension);
        try {
            Files.copy(terminal.dataIn(), file);
        } catch (IOException e) {
            throw Diagnostic.failed("Standard input cannot be read: " + Wording.cause(e) + ".")
                    .error();
        }
        input = file;
        return file;
    }

    private Path output(String extension) {
        if (output != null) {
            throw Diagnostic.invalid("Several steps write to standard output, which takes only one table.")
                    .withHint("Write the others to files.")
                    .error();
        }
        output = temporary("standard-output" + (extension.isEmpty() ? ".csv" : extension));
        return output;
    }

    private Path temporary(String name) {
        try {
            return Files.createDirectories(workspace.get().database.temporaryFile())
                    .resolve(name);
        } catch (IOException e) {
            throw Diagnostic.failed("The temporary folder cannot be used: " + Wording.cause(e) + ".")
                    .error();
        }
    }

    /** The text with the streams' names in place of their temporary files. */
    String named(String text) {
        String named = input == null ? text : text.replace(StoredPaths.text(input), "standard input");
        return output == null ? named : named.replace(StoredPaths.text(output), "standard output");
    }

    /** Prints what a run that has succeeded has written to standard output, if anything. */
    void deliver() {
        if (output != null && Files.exists(output)) {
            try {
                Files.copy(output, terminal.dataOut());
                terminal.dataOut().flush();
            } catch (IOException e) {
                throw Diagnostic.failed("The run has succeeded, but standard output did not take all its rows: "
                                + Wording.cause(e) + ".")
                        .error();
            }
        }
    }
}
