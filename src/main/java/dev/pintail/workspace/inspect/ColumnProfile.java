package dev.pintail.workspace.inspect;

import dev.pintail.plan.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds, over all rows.
 *
 * @param empty cells that are None or '', but for those that have failed
 * @param distinct values among the valid cells
 * @param facts such as its range and sum, by their names
 * @param histogram of numbers and times in equal ranges; of anything else, the commonest values
 */
public record ColumnProfile(
        Field field,
        long valid,
        long empty,
        long failed,
        long distinct,
        Map<String, String> facts,
        List<Bucket> top,
        List<Bucket> histogram,
        Patterns patterns,
        Optional<Range> range) {
    /** The least and the greatest value of a column of numbers. */
    public record Range(double least, double greatest) {}

    /** @param cell as the grid spells it, or null for None */
    public record Value(@Nullable String cell, long rows) {}

    public record Bucket(String label, long rows) {}

    /**
     * How many of the valid cells of a text column look a certain way.
     *
     * @param caseTwins values that are left over when case is ignored
     * @param separator one that every cell holds equally often, or ""
     * @param parts into which it cuts them
     */
    public record Patterns(long objects, long lists, long padded, long caseTwins, String separator, int parts) {
        static final Patterns NONE = new Patterns(0, 0, 0, 0, "", 0);
    }

    public long rows() {
        return valid + empty + failed;
    }
}
