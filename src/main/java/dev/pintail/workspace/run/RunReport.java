package dev.pintail.workspace.run;
import dev.pintail.connector.jdbc.RowChanges;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.output.AtomicFiles;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.workspace.ProjectDocument;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run has read, written and found.
 *
 * @param diagnostics warnings and notes
 * @param steps empty unless the run was measured
 */
public record RunReport(List<Written> written, List<Diagnostic> diagnostics, List<Read> read, List<StepFigures> steps) {
    /**
 * @param file empty for a table in a database, and for a file on a server
 * @param changes empty for a file
 */
public record Written(String step, String path, long rows, Optional<Path> file, Optional<RowChanges> changes) {
public Written(String step, String path, long rows, Optional<Path> file) { this(step, path, rows, file, Optional.empty()); }

public Written with(RowChanges made) { return new Written(step, path, rows, file, Optional.of(made)); }

public String sentence() {
            return "Wrote " + Wording.count(rows, "row") + " to " + Secrets.mask(path) + changes.filter(made -> made.updated() + made.deleted() > 0).map(made -> ": " + made.summary()).orElse("") + ".";
        }
    }

    /**
     * @param rowsOut null where nothing takes them, so that they are not worked out
     * @param ports the rows on its other wired ports
     * @param seconds of the processor, on all threads
     */
    public record StepFigures(
            String step,
            String type,
            @Nullable Long rowsIn,
            @Nullable Long rowsOut,
            Map<String, Long> ports,
            long failed,
            double seconds) {}

    public record Read(String step, Receipt receipt) {}

    /** A report of a run that has failed, and so has written nothing. */
    public static RunReport ofFailure(List<Diagnostic> errors) {
        return new RunReport(List.of(), errors, List.of(), List.of());
    }

    /** Writes it as JSON, for programs. It takes the place of no file but an earlier report. */
    public void save(Path file, ProjectDocument project) {
        if (file.toAbsolutePath().normalize().equals(project.file()) || holdsOtherThanReport(file)) {
            throw Diagnostic.invalid(Wording.quote(file.toString()) + " is there already, and is no report.")
                    .withHint("Write the report to another file.")
                    .error();
        }
        Map<String, @Nullable Object> report =
                object("succeeded", messages(Severity::isError).isEmpty());
        report.put("steps", steps.stream().map(this::json).toList());
        report.put("read", read.stream().map(RunReport::json).toList());
        report.put("written", written.stream().map(RunReport::json).toList());
        report.put("errors", messages(Severity::isError));
        report.put("warnings", messages(Severity.WARNING::equals));
        report.put("notes", messages(Severity.NOTE::equals));
        AtomicFiles.write(file, Json.pretty(report));
    }

    private static boolean holdsOtherThanReport(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return !new String(bytes.readNBytes(20), StandardCharsets.ISO_8859_1)
                    .matches("(?s)\\s*|\\{\\s*\"succeeded\".*");
        } catch (IOException e) {
            return true;
        }
    }

    private List<Map<String, @Nullable Object>> messages(Predicate<Severity> wanted) {
        return diagnostics.stream()
                .filter(diagnostic -> wanted.test(diagnostic.severity()))
                .map(diagnostic -> object(
                        "step", diagnostic.step(), "option", diagnostic.option(), "message", diagnostic.advice()))
                .toList();
    }

    private static Map<String, @Nullable Object> json(Written file) {
        return object("step", file.step, "path", file.path, "rows", file.rows);
    }

    private Map<String, @Nullable Object> json(StepFigures figures) {
        List<String> warnings = diagnostics.stream()
                .filter(found -> found.severity() == Severity.WARNING && figures.step.equals(found.step()))
                .map(Diagnostic::advice)
                .toList();
        return object(
                "step", figures.step,
                "type", figures.type,
                "rows_in", figures.rowsIn,
                "rows_out", figures.rowsOut,
                "ports", figures.ports,
                "failed", figures.failed,
                "rejects", figures.ports.getOrDefault(Port.REJECTS, 0L),
                "seconds", BigDecimal.valueOf(figures.seconds).setScale(4, RoundingMode.HALF_EVEN),
                "warnings", warnings);
    }

    private static Map<String, @Nullable Object> json(Read read) {
        Receipt receipt = read.receipt;
        Map<String, Long> lines = new LinkedHashMap<>();
        if (!receipt.lines().isEmpty()) {
            Stream.of(Receipt.Role.values())
                    .forEach(role -> lines.put(role.label(), receipt.lines().getOrDefault(role, 0L)));
        }
        Map<String, @Nullable Object> json = object("step", read.step, "file", receipt.file(), "form", receipt.form());
        json.put("rows", receipt.rows() < 0 ? null : receipt.rows());
        json.put("lines", lines);
        json.put(
                "set_aside",
                receipt.setAside().stream()
                        .map(entry -> object(
                                "line", entry.line(), "role", entry.role().label(), "text", entry.text()))
                        .toList());
        json.put("totals", receipt.totals().stream().map(RunReport::json).toList());
        return json;
    }

    private static Map<String, @Nullable Object> json(Receipt.Total total) {
        Map<String, @Nullable Object> json = object("line", total.line(), "column", total.column());
        json.putAll(object("stated", total.stated(), "sum", total.sum(), "adds_up", total.addsUp()));
        return json;
    }

    /** Builds a JSON object from alternating keys and values. */
    private static Map<String, @Nullable Object> object(@Nullable Object... members) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) {
            object.put(
                    String.valueOf(members[i]),
                    members[i + 1] instanceof String text ? Secrets.mask(text) : members[i + 1]);
        }
        return object;
    }
}
