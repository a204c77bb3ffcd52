package dev.pintail.workspace.testing;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.plan.Field;
import dev.pintail.plan.Output;
import dev.pintail.plan.Table;
import dev.pintail.project.Json;
import dev.pintail.project.Project;
import dev.pintail.sql.duckdb.DuckDbClock;
import dev.pintail.step.InputTables;
import dev.pintail.step.io.RunMetadata;
import dev.pintail.step.option.Parameters;
import dev.pintail.workspace.LruCache;
import dev.pintail.workspace.ProjectDocument;
import dev.pintail.workspace.ProjectPlanner;
import dev.pintail.workspace.QueryRunner;
import dev.pintail.workspace.Workspace;
import dev.pintail.workspace.run.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs a project on a recording's inputs, at its time. It has an engine of its own, since it stops that engine's clock. */
final class Replay implements AutoCloseable {
    private final Workspace workspace = new Workspace();
    private final ProjectDocument document;
    private final Recording recording;
    private final TaskMonitor monitor;

    /** @param parameters take the place of the recorded ones */
    Replay(ProjectDocument document, Recording recording, Map<String, String> parameters, TaskMonitor monitor) {
        Map<String, @Nullable Object> values = document.project().parameters();
        values.putAll(recording.parameters());
        Project given = document.with(document.project().withSetting(Project.PARAMETERS, values))
                .withParameters(parameters)
                .project();
        // A secret stands for its own name, so the test needs no secret and its outputs hold none.
        this.document = document.with(given.withSetting(
                Project.PARAMETERS,
                new Parameters(given.parameters()).withoutSecrets().values()));
        this.recording = recording;
        this.monitor = monitor;
    }

    List<Recording.Result> outputs() {
        try (Session session = workspace.database.session(monitor)) {
            session.execute(DuckDbClock.stopAt(Instant.parse(recording.run().time())));
        }
        Path folder = workspace.database.temporaryFile();
        InputReplay inputs;
        try {
            inputs = new InputReplay(document.project(), recording, folder.resolve("inputs"));
        } catch (IOException e) {
            throw Diagnostic.failed("The temporary folder cannot be used: " + Wording.cause(e) + ".")
                    .error();
        }
        LruCache known = Workspace.runCache();
        QueryRunner queries = workspace.queries(known, monitor, QueryRunner.Sampling.EXACT);
        InputTables unused = queries.remember(InputTables.class, InputTables.class, () -> inputs);
        RunMetadata unusedToo = queries.remember(RunMetadata.class, RunMetadata.class, recording::run);
        // The trial finds all that would stop a run. The rows are then taken from the plan, which has their types.
        workspace.run(document, new Run.Mode(Optional.of(folder.resolve("outputs")), false), known, monitor);
        return new ProjectPlanner(document, queries)
                .job().outputs().stream()
                        .map(output -> new Recording.Result(
                                output.step(),
                                inputs.target(output),
                                form(output),
                                List.of(),
                                Rows.of(written(output), queries)))
                        .toList();
    }

    /** Without the columns that only choose a row's file. */
    private static Table written(Output output) {
        return output.table()
                .withFields(output.table().schema().fields().stream()
                        .map(field -> field.name().equals(Output.JsonRecords.VERBATIM)
                                ? new Field("record", field.column())
                                : field)
                        .limit((long) output.table().schema().fields().size()
                                - output.parts().keys().size())
                        .toList());
    }

    /** The options that change an output though its rows are the same. */
    private static String form(Output output) {
        List<String> parts = new ArrayList<>();
        if (output.format() instanceof Output.Csv csv) {
            parts.add("delimiter " + Json.oneLine(String.valueOf(csv.delimiter())));
            parts.add(csv.charset() + (csv.marked() ? " with a mark" : ""));
        } else if (output.format() instanceof Output.DatabaseTable table) {
            List<String> keys = table.keys().isEmpty() ? table.replacement().where() : table.keys();
            parts.add(
                    table.mode().name().toLowerCase(Locale.ROOT) + (keys.isEmpty() ? "" : " by " + Wording.list(keys)));
        } else if (output.format() instanceof Output.Sheet sheet) {
            new TreeMap<>(sheet.totals())
                    .forEach((column, total) ->
                            parts.add(total.name().toLowerCase(Locale.ROOT) + " of " + Wording.quote(column)));
        }
        output.parts().keys().forEach(key -> parts.add("a file for each " + Wording.quote(key.name())));
        output.parts().mergeKeys().forEach(key -> parts.add("merged by " + Wording.quote(key.name())));
        return String.join(", ", parts);
    }

    @Override
    public void close() {
        workspace.close();
    }
}
