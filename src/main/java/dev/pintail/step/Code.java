package dev.pintail.step;

/** Source text, and the option that holds it, for messages. */
public record Code(String source, String option) {}
