package dev.pintail.workspace.testing;

import dev.pintail.connector.file.DataFile;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.plan.Output;
import dev.pintail.plan.Table;
import dev.pintail.project.Project;
import dev.pintail.project.Step;
import dev.pintail.step.InputTables;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.catalog.Steps;
import dev.pintail.step.option.Parameters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What recording and replaying have in common. */
abstract class TestInputs implements InputTables {
    private final Parameters parameters;
    /** The real place of each output that has been given a local one. */
    private final Map<String, String> targets = new HashMap<>();

    private boolean inPart;

    TestInputs(Project project) {
        this.parameters = new Parameters(project.parameters()).withoutSecrets();
    }

    /**
     * A test reads the same files each time, whichever of them the real runs have taken. It writes to no server, so it must
     * not need the connections for that.
     */
    @Override
    public final Step adapt(Step step) {
        if (Steps.has(step, StepTrait.WRITES_DATABASE)) {
            Step local = step.with("connection", null)
                    .with("user", null)
                    .with("password_env", null)
                    .with("driver", null);
            return local.with("url", "jdbc:sqlite:never-written.db");
        } else if (Steps.has(step, StepTrait.WRITES_FILES) && step.options().get("path") instanceof String stored) {
            String path = parameters.expandKnown(stored);
            String local = path.equals("-") ? "standard-output.csv" : path.replaceFirst("://", "/");
            if (!local.equals(path)) {
                targets.put(local, path);
                return step.with("connection", null).with("path", local);
            }
        } else if (step.type().equals("currency")
                && step.options().get("rates") == null
                && !Objects.equals(step.options().get(StepType.DISABLED.name()), true)) {
            throw Diagnostic.invalid("A test cannot use downloaded rates, which change from day to day.")
                    .withHint("Keep a file of rates with the project, and set 'rates' to it.")
                    .inOption("rates")
                    .error();
        }
        return InputTables.withAllFiles(step);
    }

    /** Where a real run would write the output. */
    final String target(Output output) {
        String place = targets.getOrDefault(output.shown(), output.shown());
        return Secrets.mask(output.sheet().isEmpty() ? place : place + ", sheet " + output.sheet());
    }

    /** The project's own files are read where they are, so that an edit of one shows in the test. */
    @Override
    public final Table part(Supplier<Table> live) {
        inPart = true;
        try {
            return live.get();
        } finally {
            inPart = false;
        }
    }

    @Override
    public final DataFile locate(DataFile input) {
        return inPart ? input : locateData(input);
    }

    @Override
    public final List<Table> tables(
            LoweringContext step, Map<String, @Nullable Object> options, Supplier<List<Table>> live) {
        return inPart ? live.get() : dataTables(step, options, live);
    }

    abstract DataFile locateData(DataFile input);

    abstract List<Table> dataTables(
            LoweringContext step, Map<String, @Nullable Object> options, Supplier<List<Table>> live);
}
