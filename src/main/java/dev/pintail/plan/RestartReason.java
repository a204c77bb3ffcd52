package dev.pintail.plan;

/** Why a run starts again. DuckDB passes on only the text of an error, so a check fails with the reason's name. */
public enum RestartReason {
    /** What the optimizer assumed does not hold: a lookup's key stands twice, or a dictionary is full. */
    FAILED_REWRITE,
    /** A row has failed, or has violated what the plan assumed from the first rows. */
    FAILED_CHECK
}
