package dev.pintail.workspace;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Places in one folder for all the outputs of a run that must change nothing. A database's table becomes a file. */
final class TrialOutputs {
    private final Path folder;
    private final Map<Object, Path> places = new HashMap<>();

    TrialOutputs(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    Job moved(Job job) {
        return new Job(job.outputs().stream().map(this::moved).toList(), job.deadEnds());
    }

    Output moved(Output output) {
        boolean table = output.format() instanceof Output.DatabaseTable;
        Path place = places.computeIfAbsent(
                table ? List.of(output.step(), output.shown()) : output.path(),
                key -> folder.resolve((places.size() + 1) + "-"
                        + (table ? "table.ndjson" : output.path().getFileName())));
        return new Output(
                output.table(),
                table ? new Output.JsonRecords(false) : output.format(),
                place,
                output.shown(),
                output.parts().fresh());
    }
}
