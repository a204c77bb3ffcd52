package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.step.catalog.Steps;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectSchema;
import dev.pintail.workspace.StepReference;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.export.BundleExporter;
import dev.pintail.workspace.export.ExportTarget;
import dev.pintail.workspace.export.Exporter;
import dev.pintail.workspace.export.bundle.Bundle;
import dev.pintail.workspace.preview.Preview;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "pintail",
        description = "Opens the designer, or runs a project with no display.",
        footer = "%nExit 0: done. Exit 1: the data failed. Exit 2: the call or the project is wrong."
                + " Exit 3: something could not be reached, and trying again may help.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = CommandLineApp.Version.class)
public final class CommandLineApp implements Callable<Integer> {
    private final Terminal terminal;
    private final Supplier<Workspace> workspace;
    private final TaskMonitor monitor;
    private final Consumer<Optional<Path>> designer;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "The project to open.",
            scope = CommandLine.ScopeType.LOCAL)
    private @Nullable Path file;

    @Spec
    private CommandSpec spec;

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "Pintail "
                        + Objects.requireNonNullElse(
                                Version.class.getPackage().getImplementationVersion(), "from source")
            };
        }
    }

    /** The arguments that name a project. */
    static final class ProjectArguments {
        @Parameters(paramLabel = "FILE", description = "The project.")
        private Path file;

        @Option(names = "--param", paramLabel = "K=V", description = "Sets a parameter.")
        private Map<String, String> parameters = new LinkedHashMap<>();

        ProjectDocument open() {
            return ProjectDocument.open(file).withParameters(parameters);
        }
    }

    static final class Consent {
        @Option(names = "--connect", description = "Lets it contact the project's databases and the network.")
        private boolean given;
    }

    private CommandLineApp(
            Terminal terminal, Supplier<Workspace> workspace, TaskMonitor monitor, Consumer<Optional<Path>> designer) {
        this.terminal = terminal;
        this.workspace = workspace;
        this.monitor = monitor;
        this.designer = designer;
    }

    /** Carries out one call and returns its exit code. */
    public static int execute(
            String[] arguments, Terminal terminal, TaskMonitor monitor, Consumer<Optional<Path>> designer) {
        // The engine starts while the arguments are being read.
        boolean needsEngine = arguments.length > 1
                && !List.of("steps", "import", "reset", "accept").contains(arguments[0]);
        try (Workspace workspace = needsEngine ? new Workspace() : null) {
            return execute(arguments, terminal, monitor, designer, () -> Objects.requireNonNull(workspace));
        }
    }

    /** The same on an engine that the caller keeps. */
    public static int execute(
            String[] arguments,
            Terminal terminal,
            TaskMonitor monitor,
            Consumer<Optional<Path>> designer,
            Supplier<Workspace> workspace) {
        RunCommand plainRun = new RunCommand(terminal, workspace, monitor);
        if (plainRun.takePlain(arguments)) {
            try {
                return plainRun.call();
            } catch (RuntimeException e) {
                return terminal.fail(e);
            }
        }
        return new CommandLine(new CommandLineApp(terminal, workspace, monitor, designer))
                .addSubcommand(new RunCommand(terminal, workspace, monitor))
                .addSubcommand(new CheckCommand(terminal, workspace, monitor))
                .addSubcommand(new TestCommand(terminal, workspace, monitor))
                .addSubcommand(new ImportCommand(terminal))
                .addSubcommand(new StateCommands.Reset(terminal))
                .addSubcommand(new StateCommands.Accept(terminal))
                .addSubcommand(new LearnCommand(terminal, workspace, monitor))
                .addSubcommand(new AskCommand(terminal, workspace, monitor))
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, unused) -> terminal.fail(Diagnostic.invalid(e.getMessage() + ".")
                        .withHint("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.")
                        .error()))
                .setExecutionExceptionHandler((e, command, parsed) -> terminal.fail(e))
                .execute(arguments);
    }

    @Override
    public Integer call() {
        if (file != null && !Files.exists(file)) {
            throw Diagnostic.invalid(Wording.quote(file.toString()) + " is neither a command nor a file.")
                    .withHint(NameSuggestions.hint(
                            file.toString(), spec.subcommands().keySet()))
                    .error();
        }
        designer.accept(Optional.ofNullable(file));
        return 0;
    }

    @Command(description = "Prints a step's first rows. It writes no output.")
    int preview(
            @Mixin ProjectArguments project,
            @Option(
                            names = "--step",
                            paramLabel = "ID",
                            description = "A step's id, or id.port. Default: the last step.")
                    @Nullable
                    String step,
            @Option(names = "--rows", paramLabel = "N", defaultValue = "20", description = "Default: 20.") int rows,
            @Option(names = "--diff", description = "Prints what the step changed, counted over all rows.")
                    boolean difference,
            @Mixin Consent consent) {
        ProjectDocument document = new StandardStreams(terminal, workspace).connect(project.open());
        return new PreviewCommand(terminal, document, previewAll(document, consent))
                .print(Optional.ofNullable(step), rows, difference);
    }

    @Command(description = "Follows one input row through the steps. It writes no output.")
    int trace(
            @Mixin ProjectArguments project,
            @Option(
                            names = "--line",
                            required = true,
                            paramLabel = "N",
                            description = "The line on which the row starts.")
                    long line,
            @Option(
                            names = "--source",
                            paramLabel = "ID",
                            description =
                                    "The step that reads it. Default: the one that the last step's chain starts with.")
                    @Nullable
                    String source,
            @Option(
                            names = "--file",
                            paramLabel = "NAME",
                            description = "Which of that step's files. Default: its first.")
                    @Nullable
                    String name,
            @Mixin Consent consent) {
        ProjectDocument document = new StandardStreams(terminal, workspace).connect(project.open());
        return new TraceCommand(terminal, document, previewAll(document, consent))
                .print(Optional.ofNullable(source), Optional.ofNullable(name), line);
    }

    private Preview previewAll(ProjectDocument document, Consent consent) {
        return workspace.get().previewAll(document, monitor).allowing(place -> consent.given);
    }

    @Command(description = "Writes what a server runs to the same outputs.")
    int export(
            @Mixin ProjectArguments project,
            @Option(
                            names = "--to",
                            required = true,
                            paramLabel = "duckdb|spark|postgres|bundle",
                            description = "A SQL script, or a folder with all that a run needs.")
                    ExportTarget target,
            @Option(
                            names = {"-o", "--output"},
                            required = true,
                            paramLabel = "PATH",
                            description = "The script, or the bundle's folder.")
                    Path output,
            @Option(
                            names = "--verify",
                            description =
                                    "First runs the export on the project's data, into a temporary folder, and compares it with a run.")
                    boolean verify,
            @Option(names = "--with-data", description = "For a bundle: includes the input files.") boolean withData,
            @Option(
                            names = "--with-python",
                            description =
                                    "For a bundle: includes the Python interpreter, even if all Python runs as SQL.")
                    boolean withPython,
            @Option(
                            names = "--select",
                            paramLabel = "STEP",
                            description =
                                    "For PostgreSQL: writes only this writedb step's rows, as a single SELECT for a view or a dbt model.")
                    @Nullable
                    String select) {
        ProjectDocument document = project.open();
        ExportCommand command = new ExportCommand(terminal, workspace.get(), monitor);
        if (!withData && !withPython) {
            return select == null
                    ? command.write(document, target, output, verify)
                    : command.writeSelect(document, target, select, output, verify);
        } else if (target != ExportTarget.BUNDLE) {
            throw Diagnostic.invalid("--with-data and --with-python need --to bundle.")
                    .error();
        }
        Exporter exporter =
                new BundleExporter(workspace.get(), document, new Bundle.Options(withData, withPython), monitor);
        if (select != null) {
            throw Diagnostic.invalid("--select needs --to postgres.").error();
        }
        return command.write(exporter, document, target, output, verify);
    }

    @Command(description = "Lists the steps, or explains one.")
    int steps(@Parameters(arity = "0..1", paramLabel = "TYPE") @Nullable String type) {
        terminal.out().print(type == null ? StepReference.list() : StepReference.entry(Steps.require(type)));
        terminal.out().flush();
        return 0;
    }

    @Command(description = "Prints a JSON Schema of project files, for editors and CI.")
    int schema() {
        terminal.out().print(Json.pretty(ProjectSchema.json()));
        terminal.out().flush();
        return 0;
    }

    @Command(description = "Prints a completion script for bash and zsh. Load it with: source <(pintail completion)")
    int completion() {
        terminal.out().print(AutoComplete.bash(spec.name(), spec.commandLine()));
        terminal.out().flush();
        return 0;
    }
}
