package dev.pintail.cli;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Secrets;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Wording;
import dev.pintail.engine.TaskMonitor;
import dev.pintail.project.Json;
import dev.pintail.workspace.ErrorMessages;
import dev.pintail.workspace.run.RunReport;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimerTask;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a call's results and messages go.
 *
 * @param interactive whether a person is watching, so that a line of progress may be drawn and redrawn
 * @param dataIn standard input, for a step that reads it
 * @param dataOut standard output as bytes, for a step that writes to it
 */
public record Terminal(
        PrintWriter out, PrintWriter err, boolean interactive, InputStream dataIn, OutputStream dataOut, Style style) {
    static final String CANCELLED_MESSAGE = "Cancelled. No output was changed.";
    static final int DATA_FAILED = 1;
    private static final int INVALID = 2;
    private static final int UNREACHABLE = 3;
    private static final int CANCELLED = 130;
    private static final int REDRAW_MILLIS = 200;
    private static final int LOG_MILLIS = 10_000;
    /** Wider text would wrap, and could not be drawn over. */
    private static final int LINE_WIDTH = 78;

    /** Without an escape sequence, which the Windows console would print as it is. */
    private static final String CLEAR_LINE = "\r" + " ".repeat(LINE_WIDTH) + "\r";

    /**
     * @param quiet only warnings and errors are printed
     * @param json each message is a JSON object on one line
     * @param wording changes the text of each message
     */
    public record Style(boolean quiet, boolean json, UnaryOperator<String> wording) {
        public static final Style PLAIN = new Style(false, false, UnaryOperator.identity());
    }

    /** One that no data passes through. */
    public Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
        this(out, err, interactive, InputStream.nullInputStream(), OutputStream.nullOutputStream(), Style.PLAIN);
    }

    Terminal in(Style other) {
        return new Terminal(out, err, interactive && !other.quiet && !other.json, dataIn, dataOut, other);
    }

    /** Prints the diagnostics, and returns the exit code that they call for. */
    int report(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            if (style.quiet && diagnostic.severity() == Severity.NOTE) {
                continue;
            } else if (style.json) {
                log(level(diagnostic.severity()), "message", RunReport.json(diagnostic));
                continue;
            }
            err.println(style.wording.apply(labelled(diagnostic)));
            if (diagnostic.severity().isError() && diagnostic.span() != null) {
                diagnostic.span().underlined().forEach(line -> err.println("    " + Wording.oneLine(line)));
            }
        }
        return exitCode(diagnostics);
    }

    static int exitCode(List<Diagnostic> diagnostics) {
        Set<Severity> found = diagnostics.stream().map(Diagnostic::severity).collect(Collectors.toSet());
        if (found.contains(Severity.INVALID)) {
            return INVALID;
        } else if (found.contains(Severity.FAILED)) {
            return DATA_FAILED;
        }
        return found.contains(Severity.UNREACHABLE) ? UNREACHABLE : 0;
    }

    /** Says how the work is going, unless the call is quiet. The details are for JSON logs. */
    void inform(String event, String message, Map<String, @Nullable Object> details) {
        if (style.quiet) {
            return;
        } else if (style.json) {
            log("info", event, Json.with(details, "message", message));
        } else {
            err.println(Wording.oneLine(style.wording.apply(message)));
        }
    }

    private void log(String level, String event, Map<String, @Nullable Object> details) {
        Map<String, @Nullable Object> line = Json.object(
                "time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(), "level", level, "event", event);
        line.putAll(details);
        line.values().removeIf(Objects::isNull);
        line.replaceAll((key, value) -> value instanceof String text ? style.wording.apply(text) : value);
        err.println(Json.oneLine(line));
    }

    private static String level(Severity severity) {
        return severity.isError() ? "error" : severity.name().toLowerCase(Locale.ROOT);
    }

    static String labelled(Diagnostic diagnostic) {
        return level(diagnostic.severity()) + ": " + diagnostic.line();
    }

    public int fail(Throwable failure) {
        if (failure instanceof CancellationException) {
            if (style.json) {
                log("error", "cancelled", Json.object("message", CANCELLED_MESSAGE));
            } else {
                err.println(CANCELLED_MESSAGE);
            }
            return CANCELLED;
        }
        return report(ErrorMessages.explain(failure));
    }

    /** Does the work, with a line of progress that a log gets only now and then. */
    <T> T withProgress(TaskMonitor monitor, Supplier<T> work) {
        if (style.quiet) {
            return work.get();
        }
        java.util.Timer timer = new java.util.Timer(true);
        int period = interactive ? REDRAW_MILLIS : LOG_MILLIS;
        TimerTask draw = new TimerTask() {
            @Override
            public void run() {
                TaskMonitor.Progress progress = monitor.progress();
                String line = Wording.oneLine(Secrets.mask(progress.activity()))
                        + (progress.fraction() < 0 ? "" : " " + (int) (progress.fraction() * 100) + "%");
                if (interactive) {
                    err.print(CLEAR_LINE + line.substring(0, Math.min(LINE_WIDTH, line.length())));
                    err.flush();
                } else {
                    inform("progress", line, Map.of());
                }
            }
        };
        timer.schedule(draw, period, period);
        try {
            return work.get();
        } finally {
            timer.cancel();
            err.print(interactive ? CLEAR_LINE : "");
        }
    }
}
