package dev.pintail.engine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Rel.Scan;
import dev.pintail.plan.RestartReason;
import dev.pintail.plan.Source;
import dev.pintail.sql.RunScript;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB refused a statement. Its words are for {@link #explain}, never for a user. */
public final class EngineException extends RuntimeException {
    /** After the file's name. A write in the background has it within JSON. */
    private static final Pattern SYSTEM_CAUSE =
            Pattern.compile("(?m)^(?:IO|Permission) Error: .*\": ([^\"]+)(?:$|\",\"|\"}$)");

    private static final String FAILED_SCAN = "Error: pintail scan failed";

    EngineException(SQLException cause) {
        super(cause.getMessage(), cause);
    }

    /** For a table function whose scan has failed. Its table keeps the reason. */
    public static RuntimeException failedScan() {
        return new IllegalStateException(FAILED_SCAN);
    }

    /** For a function that finds an assumption of the optimizer's to be false. */
    public static RuntimeException failedRewrite() {
        return new IllegalStateException("Error: " + RunScript.FAILED_CHECK + ": " + RestartReason.FAILED_REWRITE);
    }

    /** Present if a check has failed. */
    public Optional<RestartReason> restartReason() {
        String message = String.valueOf(getMessage());
        String failed = "Error: " + RunScript.FAILED_CHECK;
        if (message.contains(failed + ": " + RestartReason.FAILED_REWRITE)) {
            return Optional.of(RestartReason.FAILED_REWRITE);
        }
        return message.contains(failed) ? Optional.of(RestartReason.FAILED_CHECK) : Optional.empty();
    }

    /** What went wrong, in a user's terms. A file that DuckDB could not read is read again here, to find the line. */
    public Diagnostic explain(List<Scan> scans) {
        String message = String.valueOf(getMessage());
        Matcher system = SYSTEM_CAUSE.matcher(message);
        if (message.startsWith("Out of Memory")) {
            return Diagnostic.failed("There is not enough memory, or not enough space in the temporary folder.");
        } else if (message.startsWith("Out of Range Error: Overflow in HUGEINT addition")) {
            return Diagnostic.failed("A sum needs more than 38 digits.");
        } else if (system.find()) {
            String file = message.contains(".partial") ? "The output" : "A temporary file";
            String problem = message.contains("Could not write")
                    ? file + " cannot be written"
                    : "A file cannot be read or written";
            return Diagnostic.failed(problem + ": " + system.group(1) + ".");
        }
        for (Scan scan : message.contains(FAILED_SCAN) ? scans : List.<Scan>of()) {
            if (scan.source() instanceof Source.Delimited files
                    && files.table().failure().isPresent()) {
                return files.table().failure().get().inStep(scan.step());
            }
        }
        Diagnostic unexplained = null;
        for (Scan scan : message.matches("(?s)(Invalid Input |IO |Invalid )Error.*") ? scans : List.<Scan>of()) {
            if (scan.source() instanceof Source.Direct direct) {
                try {
                    direct.file().lines().forEach(line -> true);
                } catch (DiagnosticException e) {
                    return e.diagnostics().get(0).inStep(scan.step());
                }
                if (message.contains(direct.file().path().toString())
                        || (direct instanceof Source.Csv && message.contains("CSV"))) {
                    Matcher line = Pattern.compile("on Line: (\\d+)").matcher(message);
                    boolean parquet = direct instanceof Source.Parquet || direct instanceof Source.ParquetColumns;
                    unexplained = Diagnostic.failed(Wording.quote(direct.file().shown())
                                    + (parquet ? " is no Parquet file, or is damaged" : " is not well formed")
                                    + (line.find() ? " near line " + line.group(1) : "") + ".")
                            .inStep(scan.step());
                }
            }
        }
        if (unexplained == null) {
            throw this;
        }
        return unexplained;
    }
}
