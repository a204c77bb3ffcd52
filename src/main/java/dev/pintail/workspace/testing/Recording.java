package dev.pintail.workspace.testing;

import dev.pintail.connector.file.StoredPaths;
import dev.pintail.plan.expr.Expr;
import dev.pintail.step.io.RunMetadata;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's small inputs, and the outputs that it gave for them.
 *
 * @param zone the time zone of the computer that gave the outputs
 * @param parameters those that choose the data, with their values at the time
 * @param files copies of small input files, by their {@link #place}
 * @param inputs the others, as rows
 */
record Recording(
        RunMetadata run,
        String zone,
        Map<String, @Nullable Object> parameters,
        Map<String, Copy> files,
        List<Input> inputs,
        List<Result> outputs) {

    /** @param modified kept apart, since version control does not keep it */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Copy(byte[] content, Instant modified) {}

    /** @param tables one, or for a stream that is appended one for each extract */
    record Input(String step, InputOptions options, List<InputTable> tables) {}

    /**
     * @param meta the metadata that is the same for all rows
     * @param metaColumns for each other key, the column that holds its values
     */
    record InputTable(Rows rows, Map<String, Expr.Literal> meta, Map<String, String> metaColumns) {}

    /**
     * The rows of one output.
     *
     * @param form how they are written, such as the delimiter or the mode
     * @param ignored the columns whose cells are not compared
     */
    record Result(String step, String target, String form, List<String> ignored, Rows rows) {
        Result ignoring(List<String> columns) {
            return new Result(step, target, form, columns, rows);
        }
    }

    Recording expecting(List<Result> results) {
        return new Recording(run, ZoneId.systemDefault().getId(), parameters, files, inputs, results);
    }

    /** Where a recording keeps the copy of an input, from its path in the project. It never leads out of the folder. */
    static String place(String path) {
        return Stream.concat(
                        Stream.of(StoredPaths.isAbsolute(path) ? "_absolute" : ""),
                        Pattern.compile("/").splitAsStream(StoredPaths.slashed(path)))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .map(name -> name.equals("..") ? "_parent" : name.replace(":", ""))
                .collect(Collectors.joining("/"));
    }
}
