package dev.pintail.ui.grid;

import dev.pintail.plan.Field;
import dev.pintail.workspace.assist.StepTemplate;
import dev.pintail.workspace.inspect.ColumnProfile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which of a column's values are ticked. It keeps the exceptions to all or to none, and so does the filter that it makes:
 * a value that is new next month stays if others were unticked, and goes if others were ticked.
 */
final class ValueFilterModel {
    static final int MOST_LISTED = 1000;

    private final Field field;
    private final Set<@Nullable String> exceptions = new LinkedHashSet<>();
    private List<ColumnProfile.Value> listed = List.of();
    private boolean cutShort;
    private boolean searching;
    private boolean tickedByDefault = true;

    ValueFilterModel(Field field) {
        this.field = field;
    }

    /** @param found up to one more than are listed */
    void show(List<ColumnProfile.Value> found, boolean searched) {
        cutShort = found.size() > MOST_LISTED;
        listed = cutShort ? found.subList(0, MOST_LISTED) : found;
        searching = searched;
    }

    List<ColumnProfile.Value> listed() {
        return listed;
    }

    boolean isCutShort() {
        return cutShort;
    }

    boolean isTicked(ColumnProfile.Value value) {
        return tickedByDefault != exceptions.contains(value.cell());
    }

    void tick(ColumnProfile.Value value, boolean ticked) {
        if (ticked == tickedByDefault) {
            exceptions.remove(value.cell());
        } else {
            exceptions.add(value.cell());
        }
    }

    /** In a search that starts from no ticks, it changes only what is found, so that several searches add up. */
    void tickAll(boolean ticked) {
        if (searching && !tickedByDefault) {
            listed.forEach(value -> tick(value, ticked));
        } else {
            tickedByDefault = ticked;
            exceptions.clear();
        }
    }

    /** Empty if it would keep all rows or none, or if a search has found values that are not listed. */
    Optional<StepTemplate> filter() {
        List<@Nullable String> cells = new ArrayList<>();
        boolean keepsFound = searching && tickedByDefault;
        if (keepsFound) {
            listed.stream().filter(this::isTicked).forEach(value -> cells.add(value.cell()));
        } else {
            cells.addAll(exceptions);
        }
        return cells.isEmpty() || (keepsFound && cutShort)
                ? Optional.empty()
                : Optional.of(StepTemplate.among(field, cells, keepsFound || !tickedByDefault));
    }
}
