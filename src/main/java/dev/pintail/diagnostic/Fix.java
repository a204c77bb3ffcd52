package dev.pintail.diagnostic;

/** A value for one of the step's options that would settle a diagnostic. */
public record Fix(String label, String option, Object value) {}
