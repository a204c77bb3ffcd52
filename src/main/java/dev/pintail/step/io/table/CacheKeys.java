package dev.pintail.step.io.table;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes cache keys without a record's own toString or hashCode, whose first call takes Java up to 0.02 s to link. */
final class CacheKeys {
    private CacheKeys() {}

    /** The value with each record in it replaced by the list of its components. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(CacheKeys::of).toList();
        } else if (!(value instanceof Record)) {
            return value;
        }
        List<@Nullable Object> components = new ArrayList<>();
        for (RecordComponent component : value.getClass().getRecordComponents()) {
            try {
                components.add(of(component.getAccessor().invoke(value)));
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(e);
            }
        }
        return components;
    }
}
