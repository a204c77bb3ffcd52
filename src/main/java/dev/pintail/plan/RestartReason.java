package dev.pintail.plan;

/** Why a run starts again. DuckDB passes on only the text of an error, so a check fails with the reason's name. */
public enum RestartReason {
    /** The optimizer took a lookup's keys to be unique, and one stands twice. */
    REPEATED_LOOKUP_KEY,
    /** A row has failed, or has violated what the plan assumed from the first rows. */
    FAILED_CHECK
}
