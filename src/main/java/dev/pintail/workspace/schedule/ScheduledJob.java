package dev.pintail.workspace.schedule;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.project.Json;
import dev.pintail.workspace.history.StateFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A project with its parameters and timing. It is kept in a folder of its own, with its last result. The scheduler is given
 * only that folder, so no path or parameter of the user's passes through a shell.
 */
public record ScheduledJob(Path folder, Path project, Map<String, String> parameters, Timing timing) {
    private static final String JOB = "job.json";
    private static final String RESULT = "result.json";
    private static final int LINES_SHOWN = 6;

    /**
     * @param exitCode empty while it runs, and if it was killed
     * @param lines the last that it printed
     */
    public record Result(Instant started, Optional<Long> exitCode, List<String> lines) {}

    public static ScheduledJob read(Path folder) {
        Map<String, @Nullable Object> stored = new StateFolder(folder).read(JOB);
        Function<String, String> text = key -> Objects.toString(stored.get(key), "");
        Map<String, String> parameters = new LinkedHashMap<>();
        Json.members(stored.get("parameters")).forEach((name, value) -> parameters.put(name, String.valueOf(value)));
        try {
            Timing timing = Timing.of(
                    Timing.Frequency.valueOf(text.apply("frequency")),
                    text.apply("time"),
                    DayOfWeek.valueOf(text.apply("day")));
            return new ScheduledJob(folder, Path.of(text.apply("project")), parameters, timing);
        } catch (IllegalArgumentException e) {
            throw Diagnostic.invalid(Wording.quote(folder.resolve(JOB).toString()) + " is missing or damaged.")
                    .error();
        }
    }

    void save() {
        new StateFolder(folder)
                .write(
                        JOB,
                        new TreeMap<>(Map.of(
                                "project",
                                project.toString(),
                                "parameters",
                                parameters,
                                "frequency",
                                timing.frequency().name(),
                                "time",
                                timing.time().toString(),
                                "day",
                                timing.day().name())));
    }

    /** Of letters, digits and hyphens. */
    public String id() {
        return String.valueOf(folder.getFileName());
    }

    /** The call of the command line. Its report has each step's rows counted for the history. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>(List.of(
                "run",
                project.toString(),
                "--report",
                folder.resolve("report.json").toString()));
        parameters.forEach((name, value) -> words.add("--param=" + name + "=" + value));
        return words;
    }

    public Path log() {
        return folder.resolve("last-run.log");
    }

    /** Has what Java itself prints, such as why it cannot start. */
    Path startLog() {
        return folder.resolve("start.log");
    }

    public void saveResult(Instant started, Optional<Integer> exitCode) {
        Map<String, Object> result = new TreeMap<>(Map.of("started", started.toString()));
        exitCode.ifPresent(code -> result.put("exit_code", code));
        new StateFolder(folder).write(RESULT, result);
    }

    /** Empty if it has not run yet. */
    public Optional<Result> lastResult() {
        Map<String, @Nullable Object> stored = new StateFolder(folder).read(RESULT);
        Optional<Instant> started =
                Optional.ofNullable(stored.get("started")).map(time -> Instant.parse(time.toString()));
        Instant tried = Instant.ofEpochMilli(startLog().toFile().lastModified());
        if (!tail(startLog()).isEmpty()
                && started.filter(time -> !time.isBefore(tried.minusSeconds(60)))
                        .isEmpty()) {
            return Optional.of(new Result(tried, Optional.of(2L), tail(startLog())));
        }
        return started.map(time -> new Result(time, Optional.ofNullable((Long) stored.get("exit_code")), tail(log())));
    }

    private static List<String> tail(Path log) {
        try {
            List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                    .lines()
                    .toList();
            return lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size());
        } catch (IOException absent) {
            return List.of();
        }
    }
}
