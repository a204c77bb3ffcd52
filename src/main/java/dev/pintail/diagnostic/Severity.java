package dev.pintail.diagnostic;

public enum Severity {
    /** The call or the project is wrong. */
    INVALID,
    /** The data failed. */
    FAILED,
    WARNING,
    NOTE;

    public boolean isError() {
        return this == INVALID || this == FAILED;
    }
}
