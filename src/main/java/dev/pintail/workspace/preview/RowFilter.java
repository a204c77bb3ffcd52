package dev.pintail.workspace.preview;

import java.util.Optional;

/**
 * Which of a step's rows are looked at.
 *
 * @param column the one whose changed or emptied cells count, or empty for any
 */
public record RowFilter(Kind kind, Optional<String> column) {
    public static final RowFilter OUTPUT = of(Kind.OUT);

    public enum Kind {
        IN,
        OUT,
        REMOVED,
        ADDED,
        CHANGED,
        EMPTIED,
        LEFT_MATCHED,
        LEFT_UNMATCHED,
        RIGHT_MATCHED,
        RIGHT_UNMATCHED
    }

    public static RowFilter of(Kind kind) {
        return new RowFilter(kind, Optional.empty());
    }
}
