package dev.pintail.step.convert;

/** What a decimal mark or a date order is based on, and so which later values make the plan start again. */
public enum ConventionBasis {
    /** An option, which no value seen so far contradicts. */
    GIVEN,
    /** An option, checked against all rows. A value that contradicts it only fails its row. */
    CHECKED,
    /** The data. Only a value that contradicts it could change that. */
    FOUND,
    /** The first rows, but so weakly that many ambiguous values would change that too. */
    TENTATIVE,
    /** No value depends on it. */
    NOT_NEEDED;

    public boolean isFromData() {
        return this == FOUND || this == TENTATIVE;
    }
}
