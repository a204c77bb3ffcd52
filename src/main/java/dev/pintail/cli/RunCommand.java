package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.step.io.RunMetadata;
import dev.pintail.workspace.ErrorMessages;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.Run;
import dev.pintail.workspace.run.RunProgress;
import dev.pintail.workspace.run.RunReport;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code pintail run}. */
@Command(
        name = "run",
        description = "Runs a project. Its outputs appear only if all of it succeeds.",
        sortOptions = false)
final class RunCommand implements Callable<Integer> {
    private final Terminal plain;
    private final Supplier<Workspace> workspace;
    private final TaskMonitor monitor;

    enum LogFormat {
        TEXT,
        JSON
    }

    @Parameters(paramLabel = "FILE", description = "The project.")
    private Path file;

    @Option(names = "--param", paramLabel = "K=V", description = "Sets a parameter.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--report",
            paramLabel = "R.json",
            description =
                    "Also writes each step's rows and time, what was read and written, and all messages, as JSON.")
    private @Nullable Path reportFile;

    @Option(
            names = "--trial",
            paramLabel = "FOLDER",
            description = "Puts all outputs there, and changes no file or database of the project.")
    private @Nullable Path trial;

    @Option(
            names = {"-q", "--quiet"},
            description = "Prints only warnings and errors.")
    private boolean quiet;

    @Option(
            names = "--log",
            paramLabel = "text|json",
            description = "With json, each message is an object on one line, with its time.")
    private LogFormat log = LogFormat.TEXT;

    RunCommand(Terminal terminal, Supplier<Workspace> workspace, TaskMonitor monitor) {
        this.plain = terminal;
        this.workspace = workspace;
        this.monitor = monitor;
    }

    /**
     * Takes "run FILE" with nothing but parameters and --quiet, and answers false to any other call. Picocli would take a fifth
     * of such a small run's time.
     */
    boolean takePlain(String[] words) {
        if (words.length < 2 || !words[0].equals("run")) {
            return false;
        }
        List<String> files = new ArrayList<>();
        for (int i = 1; i < words.length; i++) {
            if (words[i].equals("--quiet") || words[i].equals("-q")) {
                quiet = true;
            } else if (!words[i].startsWith("-")) {
                files.add(words[i]);
            } else if (words[i].equals("--param")
                    && i + 1 < words.length
                    && words[i + 1].contains("=")
                    && !words[i + 1].startsWith("-")) {
                String[] pair = words[++i].split("=", 2);
                parameters.put(pair[0], pair[1]);
            } else {
                return false;
            }
        }
        if (files.size() == 1) {
            file = Path.of(files.get(0));
        }
        return files.size() == 1;
    }

    @Override
    public Integer call() {
        long start = System.nanoTime();
        boolean json = log == LogFormat.JSON;
        StandardStreams streams = new StandardStreams(plain, workspace);
        Terminal terminal = plain.in(new Terminal.Style(quiet, json, streams::named));
        LruCache known = Workspace.runCache();
        QueryRunner queries = workspace.get().queries(known, monitor, QueryRunner.Sampling.GUESS);
        RunMetadata run = RunMetadata.of(queries);
        if (json) {
            terminal.inform("started", "Running " + file + ".", Json.object("run_id", run.id()));
        }
        ProjectDocument document = new ProjectDocument(Project.EMPTY, file);
        RunReport report = null;
        List<Diagnostic> errors = List.of();
        int code = 0;
        try {
            if (reportFile != null) {
                // Before the run, so that a wrong call changes no output.
                RunReport.requireReplaceable(reportFile);
            }
        } catch (DiagnosticException e) {
            return terminal.fail(e);
        }
        try {
            document = ProjectDocument.open(file).withParameters(parameters);
            report = run(streams.connect(document), known, terminal);
            streams.deliver();
        } catch (CancellationException e) {
            errors = List.of(Diagnostic.failed(Terminal.CANCELLED_MESSAGE));
            code = terminal.fail(e);
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            errors = ErrorMessages.explain(e);
            code = terminal.report(errors);
        }
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        if (reportFile != null && errors.stream().noneMatch(error -> error.cause() == Diagnostic.Cause.FILE_IN_USE)) {
            RunReport.Call call = new RunReport.Call(run, document, trial != null, time, code);
            String text = report == null
                    ? RunReport.jsonOfFailure(
                            call,
                            errors,
                            RunProgress.of(
                                    workspace.get().queries(known, new TaskMonitor(), QueryRunner.Sampling.GUESS)),
                            monitor.progress().activity())
                    : report.with(errors).json(call);
            code = save(streams.named(text), reportFile, terminal, code);
        }
        if (json) {
            Map<String, @Nullable Object> outcome = Json.object(
                    "run_id", run.id(), "exit_code", code, "seconds", BigDecimal.valueOf(time.toMillis(), 3));
            terminal.inform("finished", code == 0 ? "The run has succeeded." : "The run has failed.", outcome);
        }
        return code;
    }

    private RunReport run(ProjectDocument document, LruCache known, Terminal terminal) {
        Run.Mode mode = new Run.Mode(Optional.ofNullable(trial), reportFile != null, Optional.ofNullable(reportFile));
        RunReport report = terminal.withProgress(monitor, () -> workspace.get().run(document, mode, known, monitor));
        terminal.report(report.diagnostics());
        for (RunReport.Written written : report.written()) {
            terminal.inform(
                    "written",
                    (trial == null ? "" : "As a trial, in " + trial + ": ") + written.sentence(),
                    RunReport.json(written));
        }
        return report;
    }

    /** Returns the run's exit code, or for a run that has succeeded that of a report which cannot be written. */
    private static int save(String report, Path place, Terminal terminal, int code) {
        try {
            RunReport.requireReplaceable(place);
            AtomicFiles.write(place, report);
            return code;
        } catch (DiagnosticException e) {
            int own = terminal.fail(e);
            return code == 0 ? own : code;
        }
    }
}
