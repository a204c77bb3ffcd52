package dev.pintail.workspace.inspect;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.workspace.preview.RowFilter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a step did, counted over all rows.
 *
 * @param counts each has a filter that shows its rows
 */
public record StepDifference(List<Count> counts, Columns columns) {
    /** @param words follow the number */
    public record Count(RowFilter filter, long number, String words) {
        public String sentence() {
            return Wording.number(number) + " " + words;
        }
    }

    /** Each renamed or retyped column is given with its change, as in "Cost (text → decimal)". */
    public record Columns(List<String> added, List<String> removed, List<String> renamed, List<String> retyped) {
        static Columns between(Schema before, Schema after) {
            ColumnChanges changes = ColumnChanges.between(before, after);
            List<String> renamed = new ArrayList<>();
            List<String> retyped = new ArrayList<>();
            changes.renamed().forEach((name, old) -> renamed.add(old + " → " + name));
            changes.retyped()
                    .forEach((name, old) -> retyped.add(name + " (" + old.label() + " → "
                            + after.field(name).type().label() + ")"));
            return new Columns(
                    changes.added(), changes.removed().stream().map(Field::name).toList(), renamed, retyped);
        }

        /** The lists that are not empty, by what happened. */
        public Map<String, List<String>> byFate() {
            Map<String, List<String>> fates = new LinkedHashMap<>();
            fates.put("added", added);
            fates.put("removed", removed);
            fates.put("renamed", renamed);
            fates.put("retyped", retyped);
            fates.values().removeIf(List::isEmpty);
            return fates;
        }
    }

    public long number(RowFilter filter) {
        return counts.stream()
                .filter(count -> count.filter.equals(filter))
                .mapToLong(Count::number)
                .sum();
    }
}
