package dev.pintail.workspace.testing;

import dev.pintail.connector.Connectors;
import dev.pintail.connector.file.DataFile;
import dev.pintail.connector.file.StoredPaths;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.io.RunMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a plan the recorded inputs in place of the real ones. */
final class InputReplay extends TestInputs {
    private static final String RECORD_AGAIN = "If that is meant, record the test again.";

    private final Recording recording;
    private final Path copies;

    /** @param copies an empty folder, which gets the recorded files with their times */
    InputReplay(Project project, Recording recording, Path copies) throws IOException {
        super(project);
        this.recording = recording;
        this.copies = Files.createDirectories(copies);
        for (Map.Entry<String, Recording.Copy> file : recording.files().entrySet()) {
            Path place = copies.resolve(file.getKey());
            Files.createDirectories(place.resolveSibling(""));
            Files.write(place, file.getValue().content());
            Files.setLastModifiedTime(place, FileTime.from(file.getValue().modified()));
        }
    }

    @Override
    public void contact(String place) {
        throw Diagnostic.failed("The test has no recorded rows for it, and does not contact " + place + ".")
                .withHint(RECORD_AGAIN)
                .error();
    }

    @Override
    DataFile locateData(DataFile input) {
        if (!StoredPaths.isRemote(input.shown())) {
            DataFile copy = new DataFile(
                    Connectors.resolve(copies, Recording.place(input.shown())).path(), input.shown());
            try {
                if (Files.exists(Connectors.list(copy).get(0).path())) {
                    return copy;
                }
            } catch (DiagnosticException noMatch) {
                // Reported below, without the temporary folder's name.
            }
        }
        throw input.failure("is not among the test's recorded inputs.")
                .withHint(RECORD_AGAIN)
                .error();
    }

    @Override
    List<Table> dataTables(LoweringContext step, Map<String, @Nullable Object> options, Supplier<List<Table>> live) {
        InputOptions now = InputOptions.of(step, options);
        // Found by its options, so that a step may be renamed.
        Optional<Recording.Input> recorded = recording.inputs().stream()
                .filter(input -> input.options().changedIn(now).isEmpty())
                .min(Comparator.comparing(input -> !input.step().equals(step.id())));
        if (recorded.isPresent()) {
            return recorded.get().tables().stream()
                    .map(table -> table(step, table))
                    .toList();
        }
        try {
            return live.get();
        } catch (DiagnosticException e) {
            throw recording.inputs().stream()
                    .filter(input -> input.step().equals(step.id()))
                    .map(input -> input.options().changedIn(now))
                    .min(Comparator.comparing(List::size))
                    .map(changed -> Diagnostic.failed("Its rows were recorded with another value of "
                                    + Wording.list(changed) + ", so the test cannot tell what it reads now.")
                            .withHint(RECORD_AGAIN)
                            .error())
                    .orElse(e);
        }
    }

    private static Table table(LoweringContext step, Recording.InputTable recorded) {
        Table table = recorded.rows().table(step.id());
        Map<String, @Nullable Object> meta = Json.members(recorded.meta());
        List<Field> hidden = new ArrayList<>();
        recorded.metaColumns().forEach((key, name) -> {
            hidden.add(table.schema().field(name));
            meta.put(key, table.schema().field(name).column());
        });
        return RunMetadata.describe(step, table.withSchema(table.schema().without(hidden)), meta);
    }
}
