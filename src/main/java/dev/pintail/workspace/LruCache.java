package dev.pintail.workspace;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A cache that evicts the least recently used entry. */
public final class LruCache {
    private final long capacity;
    private final ToIntFunction<Object> weight;
    private final Map<Object, Object> answers = new LinkedHashMap<>(16, 0.75f, true);
    private final Consumer<Object> onEviction;
    private long held;

    public LruCache(int capacity, Consumer<Object> onEviction) {
        this(capacity, answer -> 1, onEviction);
    }

    /** @param capacity for the sum of the answers' weights */
    public LruCache(int capacity, ToIntFunction<Object> weight, Consumer<Object> onEviction) {
        this.capacity = capacity;
        this.weight = weight;
        this.onEviction = onEviction;
    }

    public synchronized <T> Optional<T> find(Object question, Class<T> type) {
        return Optional.ofNullable(answers.get(question)).map(type::cast);
    }

    /** Finds the answer outside the lock, so that a slow question does not hold up the others. */
    public <T> T get(Object question, Class<T> type, Supplier<T> find) {
        return find(question, type).orElseGet(() -> type.cast(put(question, find.get())));
    }

    /** Drops entries, without telling of their eviction. */
    public synchronized void removeIf(BiPredicate<Object, Object> stale) {
        answers.entrySet().removeIf(entry -> stale.test(entry.getKey(), entry.getValue()));
        held = answers.values().stream().mapToLong(weight::applyAsInt).sum();
    }

    private Object put(Object question, Object found) {
        List<Object> evicted = new ArrayList<>();
        Object earlier;
        synchronized (this) {
            earlier = answers.putIfAbsent(question, found);
            if (earlier != null) {
                evicted.add(found);
            } else {
                held += weight.applyAsInt(found);
            }
            for (Iterator<Object> oldest = answers.values().iterator(); held > capacity; oldest.remove()) {
                Object answer = oldest.next();
                held -= weight.applyAsInt(answer);
                evicted.add(answer);
            }
        }
        evicted.forEach(onEviction);
        return earlier != null ? earlier : found;
    }
}
