package dev.pintail.plan;

import java.nio.file.Path;

/**
 * A file that a run writes.
 *
 * @param shown its path as the project gives it
 */
public record Output(Table table, Format format, Path path, String shown) {
    public sealed interface Format {}

    public record Csv(char delimiter) implements Format {}

    /** An object per row: in one array, or one to a line. */
    public record JsonRecords(boolean array) implements Format {}

    public String step() {
        return table.step();
    }

    Output over(Rel rel) {
        return new Output(table.withRel(rel), format, path, shown);
    }
}
