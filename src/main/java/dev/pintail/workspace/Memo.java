package dev.pintail.workspace;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The answers that were used last, by their question. */
final class Memo {
    private final int capacity;
    private final Map<Object, Object> answers = new LinkedHashMap<>(16, 0.75f, true);
    private final Consumer<Object> onEviction;

    Memo(int capacity, Consumer<Object> onEviction) {
        this.capacity = capacity;
        this.onEviction = onEviction;
    }

    /** Finds the answer outside the lock, so that a slow question does not hold up the others. */
    <T> T get(Object question, Class<T> type, Supplier<T> find) {
        synchronized (this) {
            Object known = answers.get(question);
            if (known != null) {
                return type.cast(known);
            }
        }
        T found = find.get();
        Object evicted;
        Object kept;
        synchronized (this) {
            kept = answers.putIfAbsent(question, found);
            evicted = kept != null
                    ? found
                    : answers.size() > capacity
                            ? answers.remove(answers.keySet().iterator().next())
                            : null;
        }
        if (evicted != null) {
            onEviction.accept(evicted);
        }
        return kept != null ? type.cast(kept) : found;
    }
}
