package dev.pintail.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/** Says that a part of an expression has no exact translation to SQL, and why. */
public final class Unsupported extends RuntimeException {
    private final @Nullable Span span;

    /** @param what the part, in words that complete "SQL has no exact form of ..." */
    public Unsupported(String what) {
        this(what, null);
    }

    private Unsupported(String what, @Nullable Span span) {
        super(what, null, false, false);
        this.span = span;
    }

    public String what() {
        return String.valueOf(getMessage());
    }

    public Unsupported at(Span place) {
        return span != null ? this : new Unsupported(what(), place);
    }

    public Diagnostic diagnostic() {
        Diagnostic diagnostic = Diagnostic.invalid("Pintail cannot compute " + what() + ".");
        return span == null ? diagnostic : diagnostic.at(span);
    }
}
