package dev.pintail.workspace.run;

import dev.pintail.plan.Job;
import dev.pintail.plan.Output;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Places in one folder for all the outputs of a run that must change nothing. A database's table becomes a file. */
public final class TrialOutputs {
    private final Path folder;
    private final Map<Object, Path> places = new HashMap<>();

    public TrialOutputs(Path folder) {
        this.folder = folder.toAbsolutePath();
    }

    public Job moved(Job job) {
        return new Job(job.outputs().stream().map(this::moved).toList(), job.deadEnds());
    }

    public Output moved(Output output) {
        boolean table = output.format() instanceof Output.DatabaseTable;
        Path place = places.computeIfAbsent(
                table ? List.of(output.step(), output.shown()) : output.path(),
                key -> folder.resolve((places.size() + 1) + "-"
                        + (table ? "table.ndjson" : output.path().getFileName())));
        Output.Format format = table ? new Output.JsonRecords(false) : output.format();
        return new Output(
                output.table(), format, place, output.shown(), output.parts().fresh());
    }
}
