package dev.pintail.function;

import dev.pintail.diagnostic.Diagnostic;

/** Says that a part of an expression has no exact translation to SQL, and why. */
public final class UntranslatableException extends RuntimeException {
    /** @param what the part, in words that complete "SQL has no exact form of ..." */
    public UntranslatableException(String what) {
        super(what, null, false, false);
    }

    public String what() {
        return String.valueOf(getMessage());
    }

    /** For where no interpreter can step in. */
    public Diagnostic diagnostic() {
        return Diagnostic.invalid("This step cannot use " + what() + ".");
    }
}
