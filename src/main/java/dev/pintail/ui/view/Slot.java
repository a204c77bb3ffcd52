package dev.pintail.ui.view;

import dev.pintail.project.Json;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place in a step's stored options that one editor reads and writes. */
record Slot(Supplier<@Nullable Object> reader, Writer writer) {
    interface Writer {
        /** @param value null to unset it */
        void write(@Nullable Object value, boolean typed);
    }

    @Nullable
    Object get() {
        return reader.get();
    }

    String text() {
        Object value = get();
        return value == null ? "" : value instanceof String text ? text : Json.oneLine(value);
    }

    void choose(@Nullable Object value) {
        writer.write(value, false);
    }

    void type(@Nullable Object value) {
        writer.write(value, true);
    }

    Slot member(String key) {
        return new Slot(
                () -> Json.members(get()).get(key),
                (value, typed) -> writer.write(Json.with(get(), key, value), typed));
    }

    /** @param blank what stands in the list while the item is unset */
    Slot item(int index, Object blank) {
        return new Slot(
                () -> Json.items(get()).stream()
                        .skip(index)
                        .map(item -> Objects.requireNonNullElse(item, blank))
                        .findFirst()
                        .orElse(null),
                (value, typed) -> {
                    List<@Nullable Object> items = Json.items(get());
                    while (items.size() <= index) {
                        items.add(blank);
                    }
                    items.set(index, value == null ? blank : value);
                    writer.write(items.equals(List.of(blank)) ? null : Collections.unmodifiableList(items), typed);
                });
    }

    /** Changes the list that it holds. */
    void changeItems(Consumer<List<@Nullable Object>> change) {
        List<@Nullable Object> items = Json.items(get());
        change.accept(items);
        choose(items.isEmpty() ? null : Collections.unmodifiableList(items));
    }
}
