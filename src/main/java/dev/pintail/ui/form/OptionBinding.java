package dev.pintail.ui.form;

import static java.util.Objects.requireNonNullElse;

import dev.pintail.project.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The place in a step's stored options that one editor reads and writes. */
public record OptionBinding(Supplier<@Nullable Object> reader, Writer writer) {
    /** The constant None, which is stored as null, where null itself would unset the option. */
    static final Object NONE = new Object();

    interface Writer {
        /** @param value null to unset it */
        void write(@Nullable Object value, boolean typed);
    }

    public @Nullable Object get() {
        Object value = reader.get();
        return NONE.equals(value) ? null : value;
    }

    boolean holdsNone() {
        return NONE.equals(reader.get());
    }

    /** A member of an object, with {@link #NONE} for a null. */
    static @Nullable Object read(@Nullable Object object, String key) {
        return object instanceof Map<?, ?> map && map.containsKey(key) ? requireNonNullElse(map.get(key), NONE) : null;
    }

    /** The object with one member set, unset by null, or made null by {@link #NONE}. */
    static Map<String, @Nullable Object> written(@Nullable Object object, String key, @Nullable Object value) {
        Map<String, @Nullable Object> members = Json.members(Json.with(object, key, value));
        members.replace(key, NONE, null);
        return Collections.unmodifiableMap(members);
    }

    public String text() {
        Object value = get();
        if (value == null) {
            return "";
        }
        return value instanceof String text ? text : Json.oneLine(value);
    }

    void choose(@Nullable Object value) {
        writer.write(value, false);
    }

    public void type(@Nullable Object value) {
        writer.write(value, true);
    }

    OptionBinding member(String key) {
        return new OptionBinding(
                () -> read(get(), key), (value, typed) -> writer.write(written(get(), key, value), typed));
    }

    /** @param blank what stands in the list while the item is unset */
    OptionBinding item(int index, Object blank) {
        Supplier<@Nullable Object> item = () -> {
            List<@Nullable Object> items = Json.items(get());
            return index < items.size() ? requireNonNullElse(items.get(index), NONE) : null;
        };
        return new OptionBinding(item, (value, typed) -> {
            List<@Nullable Object> items = Json.items(get());
            while (items.size() <= index) {
                items.add(blank);
            }
            items.set(index, stored(value, blank));
            writer.write(items.equals(List.of(blank)) ? null : Collections.unmodifiableList(items), typed);
        });
    }

    /** What is stored for an editor's value: {@code blank} if it is unset, and null for {@link #NONE}. */
    static @Nullable Object stored(@Nullable Object value, Object blank) {
        return NONE.equals(value) ? null : requireNonNullElse(value, blank);
    }

    /** Changes the list that it holds. */
    void changeItems(Consumer<List<@Nullable Object>> change) {
        List<@Nullable Object> items = Json.items(get());
        change.accept(items);
        choose(items.isEmpty() ? null : Collections.unmodifiableList(items));
    }
}
