package dev.pintail.workspace.inspect;

import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a step did to the columns, by their names after it.
 *
 * @param renamed the name that each had before
 * @param retyped the type that each had before
 */
public record ColumnChanges(
        List<String> added, List<Field> removed, Map<String, String> renamed, Map<String, Type> retyped) {
    public static final ColumnChanges NONE = new ColumnChanges(List.of(), List.of(), Map.of(), Map.of());

    public static ColumnChanges between(Schema before, Schema after) {
        List<Field> gone = new ArrayList<>(before.fields());
        gone.removeIf(field -> after.has(field.name()));
        List<String> added = new ArrayList<>();
        Map<String, String> renamed = new LinkedHashMap<>();
        Map<String, Type> retyped = new LinkedHashMap<>();
        for (Field field : after.fields()) {
            Optional<Field> old = before.find(field.name());
            Optional<Field> twin = gone.stream()
                    .filter(other -> other.column().equals(field.column()))
                    .findFirst();
            if (old.isEmpty() && twin.isPresent()) {
                gone.remove(twin.get());
                renamed.put(field.name(), twin.get().name());
            } else if (old.isEmpty()) {
                added.add(field.name());
            } else if (old.get().type().kind() != field.type().kind()) {
                retyped.put(field.name(), old.get().type());
            }
        }
        return new ColumnChanges(added, gone, renamed, retyped);
    }

    /** The first column that has another place, where the two have the same columns. */
    public static Optional<String> moved(List<String> before, List<String> after) {
        for (int i = 0; before.size() == after.size() && i + 1 < after.size(); i++) {
            if (!before.get(i).equals(after.get(i))) {
                return Optional.of(before.get(i + 1).equals(after.get(i)) ? before.get(i) : after.get(i));
            }
        }
        return Optional.empty();
    }
}
