package dev.pintail.step.convert;

import java.util.Optional;

/** How many rows have a certain kind of value, and one such value. */
public record ValueCount(int rows, Optional<String> example) {
    public boolean any() {
        return rows > 0;
    }

    public String value() {
        return example.orElseThrow();
    }
}
