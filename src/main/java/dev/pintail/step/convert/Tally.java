package dev.pintail.step.convert;

import java.util.Optional;

/** How many rows have a certain kind of value, and one such value. */
record Tally(int rows, Optional<String> example) {
    boolean any() {
        return rows > 0;
    }

    String value() {
        return example.orElseThrow();
    }
}
