package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.testing.Difference;
import dev.pintail.workspace.testing.JUnitReport;
import dev.pintail.workspace.testing.ProjectTester;
import dev.pintail.workspace.testing.TestResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code pintail test}. */
@Command(
        name = "test",
        description =
                "Runs projects on their recorded inputs, and shows how the outputs differ from the recorded ones.",
        sortOptions = false,
        footer =
                "%nExit 0: as recorded. Exit 1: an output differs, or the run fails. Exit 2: the call or the project is wrong.")
final class TestCommand implements Callable<Integer> {
    private static final int MOST_SHOWN = 50;

    private final Terminal plain;
    private final Supplier<Workspace> workspace;
    private final TaskMonitor monitor;

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "The projects.")
    private List<Path> files;

    @Option(names = "--record", description = "Records small inputs and their outputs beside the project.")
    private boolean record;

    @Option(
            names = "--accept",
            description = "Keeps the recorded inputs, and expects from now on what the project gives for them.")
    private boolean accept;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description =
                    "For --record: an input with more rows is sampled. Default: " + ProjectTester.USUAL_ROWS + ".")
    private @Nullable Integer rows;

    @Option(names = "--connect", description = "For --record: lets it contact the project's databases and the network.")
    private boolean connect;

    @Option(
            names = "--param",
            paramLabel = "K=V",
            description = "Sets a parameter. With --record, the test keeps the value.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--junit", paramLabel = "R.xml", description = "Also writes the results as JUnit XML.")
    private @Nullable Path junit;

    @Option(
            names = "--all",
            description = "Prints every difference, and not only the first " + MOST_SHOWN + " of each output.")
    private boolean all;

    @Option(
            names = {"-q", "--quiet"},
            description = "Prints only differences, warnings and errors.")
    private boolean quiet;

    TestCommand(Terminal terminal, Supplier<Workspace> workspace, TaskMonitor monitor) {
        this.plain = terminal;
        this.workspace = workspace;
        this.monitor = monitor;
    }

    @Override
    public Integer call() {
        require(!(record && accept), "--record cannot go with --accept.");
        require(
                junit == null || !(record || accept),
                "--junit cannot go with --record or --accept, which compare nothing.");
        require(
                !accept || parameters.isEmpty(),
                "--accept keeps the recorded parameters, so it cannot go with --param.");
        require(rows == null || (record && rows > 0), "--rows needs --record, and a number from 1.");
        List<JUnitReport.Suite> suites = new ArrayList<>();
        int code = 0;
        for (Path file : files) {
            String place = files.size() > 1 ? file + ": " : "";
            Terminal terminal = plain.in(new Terminal.Style(quiet, false, line -> place + line));
            long start = System.nanoTime();
            TestResult result;
            try {
                result = terminal.withProgress(monitor, () -> carryOut(file));
            } catch (DiagnosticException e) {
                result = TestResult.ofFailure(e.diagnostics());
            }
            suites.add(new JUnitReport.Suite(file.toString(), result, Duration.ofNanos(System.nanoTime() - start)));
            code = Math.max(code, print(result, place, terminal));
        }
        if (junit != null) {
            JUnitReport.save(suites, junit);
        }
        return code;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw Diagnostic.invalid(message).error();
        }
    }

    private TestResult carryOut(Path file) {
        ProjectTester tester = new ProjectTester(ProjectDocument.open(file), monitor);
        if (!record && !accept) {
            // NOW() and TODAY() go by the computer's time zone, and a CI server may have another.
            TimeZone own = TimeZone.getDefault();
            TimeZone.setDefault(TimeZone.getTimeZone(tester.zone()));
            try {
                return tester.run(parameters);
            } finally {
                TimeZone.setDefault(own);
            }
        }
        ProjectTester.Settings settings = new ProjectTester.Settings(
                parameters, Objects.requireNonNullElse(rows, ProjectTester.USUAL_ROWS), place -> connect);
        return new TestResult(List.of(), record ? tester.record(workspace.get(), settings) : tester.accept());
    }

    private int print(TestResult result, String place, Terminal terminal) {
        int code = terminal.report(result.messages());
        for (TestResult.Compared output : result.outputs()) {
            List<Difference> differences = output.differences();
            if (!quiet || !differences.isEmpty()) {
                terminal.out().println(place + output.heading());
            }
            int shown = all ? differences.size() : Math.min(MOST_SHOWN, differences.size());
            differences.subList(0, shown).forEach(difference -> terminal.out().println("  " + difference.sentence()));
            if (shown < differences.size()) {
                terminal.out()
                        .println("  And " + Wording.number(differences.size() - shown) + " more, which --all prints.");
            }
        }
        terminal.out().flush();
        if (code != 0) {
            return code;
        } else if (result.passed()) {
            if (!record && !accept) {
                terminal.inform("tested", result.verdict(), Map.of());
            }
            return 0;
        }
        terminal.err().println(place + result.verdict() + " If that is meant, run it with --accept.");
        return Terminal.DATA_FAILED;
    }
}
