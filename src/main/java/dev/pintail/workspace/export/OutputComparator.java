package dev.pintail.workspace.export;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.format.FileFormat;
import dev.pintail.plan.Output;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.duckdb.DuckDbFunctions;
import dev.pintail.workspace.export.OutputCells.Cell;
import dev.pintail.workspace.run.TrialOutputs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Compares the outputs of a run with those of an export, by the types of their columns. Only floats have a tolerance. */
record OutputComparator(Database database, TaskMonitor monitor) {
    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d{1,3})?");

    /** A sum of floats depends on the order of its terms. */
    private static final int FLOAT_DIGITS = 12;

    private static final int LONGEST_SHOWN = 300;

    /**
     * Throws at the first difference.
     *
     * @param outputs as {@link TrialOutputs} has placed them in the expected folder
     */
    void require(List<Output> outputs, Path expected, Path actual) throws IOException {
        List<String> names = names(expected, "");
        if (!names.equals(names(actual, ""))) {
            throw differs(
                    "It writes " + Wording.list(names(actual, "")) + ", and a run writes " + Wording.list(names) + ".");
        }
        for (String name : names) {
            if (Files.isDirectory(expected.resolve(name))) {
                require(writers(outputs, name), expected.resolve(name), actual.resolve(name));
            } else {
                requireFile(writers(outputs, name), expected.resolve(name), actual.resolve(name));
            }
        }
    }

    /** Those with the number that starts the name, which parts keep. Within a part's folder there is only one. */
    private static List<Output> writers(List<Output> outputs, String name) {
        String start = name.substring(0, name.indexOf('-') + 1);
        List<Output> found = outputs.stream()
                .filter(output -> String.valueOf(output.path().getFileName()).startsWith(start))
                .toList();
        return found.isEmpty() ? outputs : found;
    }

    private void requireFile(List<Output> writers, Path expected, Path actual) throws IOException {
        String name = Wording.quote(String.valueOf(expected.getFileName()).replaceFirst("^\\d+-", ""));
        Output output = writers.get(0);
        if (output.format() instanceof Output.Sheet) {
            List<Schema> sheets =
                    writers.stream().map(sheet -> sheet.table().schema()).toList();
            requireCells(name, OutputCells.ofWorkbook(expected, sheets), OutputCells.ofWorkbook(actual, sheets));
            return;
        }
        try (Reader ours = open(output, expected);
                Reader theirs = open(output, actual)) {
            requireCells(name, cells(output, ours), cells(output, theirs));
        } catch (JsonProcessingException e) {
            throw differs(name + " is not valid JSON.");
        }
    }

    private static OutputCells cells(Output output, Reader text) throws IOException {
        return output.format() instanceof Output.Csv csv
                ? new OutputCells.Delimited(
                        text, csv.delimiter(), output.table().schema())
                : new OutputCells.JsonTokens(text, output.table().schema());
    }

    private void requireCells(String name, OutputCells ours, OutputCells theirs) throws IOException {
        while (true) {
            monitor.stopIfCancelled();
            Cell wanted = ours.next();
            Cell found = theirs.next();
            Cell either = wanted == null ? found : wanted;
            if (either == null) {
                return;
            } else if (wanted == null
                    || found == null
                    || wanted.row() != found.row()
                    || !agree(wanted.type(), wanted.text(), found.text())) {
                throw differs("In " + (either.row() == 0 ? "the header" : "row " + Wording.number(either.row()))
                        + " of " + name
                        + (either.column().isEmpty() ? "" : ", column " + Wording.quote(either.column()) + ",")
                        + " it has " + shown(found) + ", and a run has " + shown(wanted)
                        + ". If the project uses the time or the run's id, no two runs agree.");
            }
        }
    }

    private static DiagnosticException differs(String finding) {
        return Diagnostic.failed("The export does not give what a run gives. " + finding)
                .error();
    }

    private static String shown(@Nullable Cell cell) {
        if (cell == null) {
            return "no more";
        }
        String text = cell.text();
        return Wording.quote(text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "…" : text);
    }

    private static List<String> names(Path folder, String start) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.startsWith(start) && !name.startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static boolean agree(Type type, String wanted, String found) {
        if (wanted.equals(found)) {
            return true;
        }
        Type element = type.element();
        if (element != null && element.isNumber()) {
            List<String> ours =
                    NUMBER.matcher(wanted).results().map(MatchResult::group).toList();
            List<String> theirs =
                    NUMBER.matcher(found).results().map(MatchResult::group).toList();
            return Arrays.equals(NUMBER.split(wanted, -1), NUMBER.split(found, -1))
                    && IntStream.range(0, ours.size()).allMatch(i -> agree(element, ours.get(i), theirs.get(i)));
        }
        // A script keeps today's places, so it may write 7.50 for 7.5.
        boolean fraction = type.is(Type.Kind.DECIMAL) || type.is(Type.Kind.FLOAT) || type.is(Type.Kind.JSON);
        if (!fraction
                || !NUMBER.matcher(wanted).matches()
                || !NUMBER.matcher(found).matches()) {
            return false;
        }
        BigDecimal ours = new BigDecimal(wanted);
        BigDecimal tolerance = type.is(Type.Kind.FLOAT) ? ours.abs().scaleByPowerOfTen(-FLOAT_DIGITS) : BigDecimal.ZERO;
        return ours.subtract(new BigDecimal(found)).abs().compareTo(tolerance) <= 0;
    }

    /** As text, and Parquet as JSON. Spark's output is a folder of parts. */
    private Reader open(Output output, Path file) throws IOException {
        List<Path> parts = Files.isDirectory(file)
                ? names(file, "part-").stream().map(file::resolve).toList()
                : List.of(file);
        List<InputStream> streams = new ArrayList<>();
        if (output.format() instanceof Output.Parquet) {
            Path text = file.resolveSibling("." + file.getFileName() + ".json");
            try (Session session = database.session(monitor)) {
                session.execute(DuckDbFunctions.parquetAsJson(parts, text));
            }
            streams.add(Files.newInputStream(text));
        } else {
            for (Path part : parts) {
                InputStream bytes = Files.newInputStream(part);
                streams.add(FileFormat.isGzipped(file.toString()) ? new GZIPInputStream(bytes) : bytes);
            }
        }
        return new BufferedReader(new InputStreamReader(
                new SequenceInputStream(Collections.enumeration(streams)),
                output.foreignCharset().orElse(StandardCharsets.UTF_8)));
    }
}
