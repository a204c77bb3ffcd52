package dev.pintail.workspace;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Words;
import dev.pintail.engine.Control;
import dev.pintail.engine.Database;
import dev.pintail.engine.Session;
import dev.pintail.format.FileFormat;
import dev.pintail.sql.DuckDbFunctions;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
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
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Compares the outputs of a run with those of an export. Sums of floats need agree only to 12 digits. */
record Sameness(Database database, Control control) {
    private static final Pattern FRACTION = Pattern.compile("[0-9]+(?:\\.[0-9]+(?:e[+-]?[0-9]+)?|e[+-]?[0-9]+)");
    private static final int DIGITS = 12;
    private static final int LONGEST_SHOWN = 300;

    /** Throws at the first difference. */
    void require(Path expected, Path actual) throws IOException {
        List<String> names = names(expected, "");
        if (!names.equals(names(actual, ""))) {
            throw differs(
                    "It writes " + Words.list(names(actual, "")) + ", and a run writes " + Words.list(names) + ".");
        }
        for (String name : names) {
            boolean json = !FileFormat.of(name).isDelimited();
            try (BufferedReader ours = open(expected.resolve(name));
                    BufferedReader theirs = open(actual.resolve(name))) {
                for (long line = 1; ; line++) {
                    control.stopIfCancelled();
                    String wanted = next(ours, json);
                    String found = next(theirs, json);
                    if (wanted == null && found == null) {
                        break;
                    } else if (wanted == null || found == null || !agree(wanted, found)) {
                        throw differs("On line " + line + " of " + Words.quote(name.replaceFirst("^\\d+-", ""))
                                + " it has " + shown(found) + ", and a run has " + shown(wanted)
                                + ". If the project uses the time or the run's id, no two runs agree.");
                    }
                }
            }
        }
    }

    private static DiagnosticException differs(String finding) {
        return Diagnostic.failed("The export does not give what a run gives. " + finding)
                .error();
    }

    private static String shown(@Nullable String line) {
        return line == null
                ? "no more"
                : Words.quote(line.length() > LONGEST_SHOWN ? line.substring(0, LONGEST_SHOWN) + "…" : line);
    }

    private static List<String> names(Path folder, String start) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.startsWith(start) && !name.startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static @Nullable String next(BufferedReader lines, boolean json) throws IOException {
        String line = lines.readLine();
        while (json && line != null && line.isBlank()) {
            line = lines.readLine();
        }
        return json && line != null ? line.strip() : line;
    }

    static boolean agree(String wanted, String found) {
        if (wanted.equals(found)) {
            return true;
        }
        List<String> ours =
                FRACTION.matcher(wanted).results().map(MatchResult::group).toList();
        List<String> theirs =
                FRACTION.matcher(found).results().map(MatchResult::group).toList();
        return Arrays.equals(FRACTION.split(wanted, -1), FRACTION.split(found, -1))
                && IntStream.range(0, ours.size()).allMatch(i -> {
                    BigDecimal a = new BigDecimal(ours.get(i));
                    BigDecimal b = new BigDecimal(theirs.get(i));
                    return a.compareTo(b) == 0
                            || (Math.max(a.precision(), b.precision()) > DIGITS
                                    && a.subtract(b).abs().compareTo(a.scaleByPowerOfTen(-DIGITS)) <= 0);
                });
    }

    /** As text. Spark's output is a folder of parts. */
    private BufferedReader open(Path output) throws IOException {
        List<Path> parts = Files.isDirectory(output)
                ? names(output, "part-").stream().map(output::resolve).toList()
                : List.of(output);
        FileFormat format = FileFormat.of(output.toString());
        List<InputStream> streams = new ArrayList<>();
        if (format == FileFormat.PARQUET) {
            Path text = output.resolveSibling("." + output.getFileName() + ".json");
            try (Session session = database.session(control)) {
                session.execute(DuckDbFunctions.parquetAsJson(parts, text));
            }
            streams.add(Files.newInputStream(text));
        } else if (format == FileFormat.WORKBOOK) {
            try (ZipFile workbook = new ZipFile(output.toFile())) {
                // Its other parts hold the time at which it was written.
                for (ZipEntry part : workbook.stream()
                        .filter(entry -> entry.getName().startsWith("xl/"))
                        .toList()) {
                    String xml = new String(workbook.getInputStream(part).readAllBytes(), StandardCharsets.UTF_8);
                    streams.add(
                            new ByteArrayInputStream(xml.replace("</row>", "\n").getBytes(StandardCharsets.UTF_8)));
                }
            }
        } else {
            for (Path part : parts) {
                InputStream bytes = Files.newInputStream(part);
                streams.add(FileFormat.isGzipped(output.toString()) ? new GZIPInputStream(bytes) : bytes);
            }
        }
        return new BufferedReader(new InputStreamReader(
                new SequenceInputStream(Collections.enumeration(streams)), StandardCharsets.UTF_8));
    }
}
