package dev.pintail.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message with its place. Code adds the parts of the place that it knows as the diagnostic travels outward. */
public record Diagnostic(
        Severity severity,
        String message,
        @Nullable String step,
        @Nullable String option,
        @Nullable Span span,
        @Nullable String hint,
        List<Fix> fixes,
        Cause cause) {
    /** For the few diagnostics on which other code acts. */
    public enum Cause {
        OTHER,
        /** A required option has no value yet. */
        NOT_SET,
        /** A folder or a pattern has no file. */
        NO_FILES,
        /** Just one of two options must have a value. */
        EITHER_OR,
        /** The place for a report or an export is one of the project's own files. */
        FILE_IN_USE,
        /** A merge has been given several rows with one key. */
        REPEATED_KEY,
        SCRIPT_LIMIT,
        INTERPRETED
    }

    public Diagnostic {
        message = Secrets.mask(message);
        hint = hint == null ? null : Secrets.mask(hint);
    }

    public static Diagnostic of(Severity severity, String message) {
        return new Diagnostic(severity, message, null, null, null, null, List.of(), Cause.OTHER);
    }

    public static Diagnostic invalid(String message) {
        return of(Severity.INVALID, message);
    }

    public static Diagnostic failed(String message) {
        return of(Severity.FAILED, message);
    }

    public static Diagnostic warning(String message) {
        return of(Severity.WARNING, message);
    }

    public static Diagnostic note(String message) {
        return of(Severity.NOTE, message);
    }

    /** Names the step, unless one is named already. */
    public Diagnostic inStep(String id) {
        return step != null ? this : new Diagnostic(severity, message, id, option, span, hint, fixes, cause);
    }

    /** Names the option, unless one is named already. */
    public Diagnostic inOption(String name) {
        return option != null ? this : new Diagnostic(severity, message, step, name, span, hint, fixes, cause);
    }

    /** Marks the text, unless some is marked already. */
    public Diagnostic at(Span place) {
        return span != null ? this : new Diagnostic(severity, message, step, option, place, hint, fixes, cause);
    }

    public Diagnostic withPrefix(String words) {
        return new Diagnostic(severity, words + message, step, option, span, hint, fixes, cause);
    }

    public Diagnostic withHint(@Nullable String advice) {
        return new Diagnostic(severity, message, step, option, span, advice, fixes, cause);
    }

    public Diagnostic withFix(Fix fix) {
        List<Fix> all = Stream.concat(fixes.stream(), Stream.of(fix)).toList();
        return new Diagnostic(severity, message, step, option, span, hint, all, cause);
    }

    public Diagnostic withFixes(UnaryOperator<Fix> change) {
        return new Diagnostic(
                severity,
                message,
                step,
                option,
                span,
                hint,
                fixes.stream().map(change).toList(),
                cause);
    }

    public Diagnostic because(Cause reason) {
        return new Diagnostic(severity, message, step, option, span, hint, fixes, reason);
    }

    public DiagnosticException error() {
        return new DiagnosticException(List.of(this));
    }

    /** The message and its hint, for where the step and the option are in view. */
    public String advice() {
        return hint == null ? message : message + " " + hint;
    }

    /** Everything but the span, on one line. */
    public String line() {
        List<String> place = new ArrayList<>();
        if (step != null) {
            place.add("step " + Wording.quote(step));
        }
        if (option != null) {
            place.add("option " + Wording.quote(option));
        }
        return (place.isEmpty() ? "" : String.join(", ", place) + ": ") + Wording.oneLine(advice());
    }
}
