package dev.pintail.workspace.run;

import dev.pintail.connector.jdbc.RowChanges;
import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Receipt;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.project.Port;
import dev.pintail.project.SecretParameter;
import dev.pintail.step.io.RunMetadata;
import dev.pintail.workspace.ProjectDocument;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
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
        public Written(String step, String path, long rows, Optional<Path> file) {
            this(step, path, rows, file, Optional.empty());
        }

        public Written with(RowChanges made) {
            return new Written(step, path, rows, file, Optional.of(made));
        }

        public String sentence() {
            return "Wrote " + Wording.count(rows, "row") + " to " + Secrets.mask(path)
                    + changes.filter(made -> made.updated() + made.deleted() > 0)
                            .map(made -> ": " + made.summary())
                            .orElse("")
                    + ".";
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

    /** What a call knows of a run beside its outcome. */
    public record Call(RunMetadata run, ProjectDocument project, boolean trial, Duration time, int exitCode) {}

    /** Fails if the report would take the place of a file that is no earlier report. */
    public static void requireReplaceable(Path file) {
        ReportFiles.requireReplaceable(file, "\\{\\s*\"succeeded\"");
    }

    /** With messages about what followed the run. */
    public RunReport with(List<Diagnostic> later) {
        return new RunReport(
                written, Stream.concat(diagnostics.stream(), later.stream()).toList(), read, steps);
    }

    /** As JSON, for programs. */
    public String json(Call call) {
        return Json.pretty(members(call));
    }

    /**
     * The JSON of a run that has failed.
     *
     * @param activity what it was doing then
     */
    public static String jsonOfFailure(Call call, List<Diagnostic> errors, RunProgress progress, String activity) {
        Map<String, @Nullable Object> report =
                new RunReport(List.of(), errors, progress.read(), List.of()).members(call);
        List<Map<String, @Nullable Object>> prepared =
                progress.prepared().stream().map(RunReport::json).toList();
        report.put("progress", object("stopped_while", activity, "planned", progress.planned(), "prepared", prepared));
        return Json.pretty(report);
    }

    private Map<String, @Nullable Object> members(Call call) {
        Map<String, @Nullable Object> parameters = call.project.project().parameters();
        parameters.replaceAll((name, value) -> SecretParameter.of(value).isPresent() ? Secrets.MASK : masked(value));
        Map<String, @Nullable Object> report = object(
                "succeeded",
                call.exitCode == 0,
                "exit_code",
                call.exitCode,
                "run_id",
                call.run.id(),
                "started",
                call.run.time(),
                "seconds",
                BigDecimal.valueOf(call.time.toMillis(), 3),
                "project",
                call.project.file().toString(),
                "trial",
                call.trial,
                "parameters",
                parameters);
        report.put("steps", steps.stream().map(this::json).toList());
        report.put("read", read.stream().map(RunReport::json).toList());
        report.put("written", written.stream().map(RunReport::json).toList());
        report.putAll(messages(diagnostics));
        return report;
    }

    /** The errors, the warnings and the notes, as members of a JSON object. */
    public static Map<String, @Nullable Object> messages(List<Diagnostic> diagnostics) {
        return Json.object(
                "errors",
                messages(diagnostics, Severity::isError),
                "warnings",
                messages(diagnostics, Severity.WARNING::equals),
                "notes",
                messages(diagnostics, Severity.NOTE::equals));
    }

    private static List<Map<String, @Nullable Object>> messages(
            List<Diagnostic> diagnostics, Predicate<Severity> wanted) {
        return diagnostics.stream()
                .filter(diagnostic -> wanted.test(diagnostic.severity()))
                .map(RunReport::json)
                .toList();
    }

    public static Map<String, @Nullable Object> json(Diagnostic diagnostic) {
        return object("step", diagnostic.step(), "option", diagnostic.option(), "message", diagnostic.advice());
    }

    public static Map<String, @Nullable Object> json(Written file) {
        Map<String, @Nullable Object> json = object("step", file.step, "path", file.path, "rows", file.rows);
        file.changes.ifPresent(made ->
                json.putAll(object("inserted", made.inserted(), "updated", made.updated(), "deleted", made.deleted())));
        return json;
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

    /** Builds a JSON object from alternating keys and values, with any secret masked. */
    private static Map<String, @Nullable Object> object(@Nullable Object... members) {
        Map<String, @Nullable Object> object = Json.object(members);
        object.replaceAll((key, value) -> masked(value));
        return object;
    }

    private static @Nullable Object masked(@Nullable Object value) {
        return value instanceof String text ? Secrets.mask(text) : value;
    }
}
