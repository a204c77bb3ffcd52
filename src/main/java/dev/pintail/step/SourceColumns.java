package dev.pintail.step;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Field;
import dev.pintail.plan.NameMatching;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The lineage of one plan's columns: which columns of the sources each passes on, and which of those are in use. */
public final class SourceColumns {
    private final Map<Column, Set<Entry>> entries = new HashMap<>();
    private final Map<String, Set<Entry>> expectable = new HashMap<>();
    private final Set<Entry> named = new HashSet<>();
    private final Set<Entry> written = new HashSet<>();
    private final Map<Column, Conversion> conversions = new HashMap<>();

    /** How a column of numbers was written before it was converted.
     * @param currency the one sign that its values had, or "" */
    public record Conversion(Table table, Column text, String currency) {}

    /**
     * A column as a source step gives it.
     *
     * @param required whether steps that use it rely on every file's having it
     * @param gap what stops a step that names it, if one of the files lacks it; is given the step's spelling
     */
    record Entry(
            String step,
            String name,
            boolean required,
            @Nullable Function<String, Diagnostic> gap) {
        /** The same once a step has dealt with its being absent. */
        Entry filled() {
            return new Entry(step, name, false, null);
        }

        /** By name alone, as for an {@link dev.pintail.step.option.Option}. */
        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    void add(Column column, Collection<Entry> sources) {
        entries.computeIfAbsent(column, unused -> new LinkedHashSet<>()).addAll(sources);
    }

    void addSource(Column column, Entry entry) {
        add(column, List.of(entry));
        if (entry.required && entry.gap == null) {
            expectable
                    .computeIfAbsent(entry.step, unused -> new LinkedHashSet<>())
                    .add(entry);
        }
    }

    public void converted(Column numbers, Conversion from) {
        conversions.put(numbers, from);
    }

    public Optional<Conversion> conversion(Column numbers) {
        return Optional.ofNullable(conversions.get(numbers));
    }

    boolean knows(Column column) {
        return entries.containsKey(column);
    }

    Set<Entry> of(Column column) {
        return entries.getOrDefault(column, Set.of());
    }

    /** Whether the field has its name from a source, which may spell it otherwise next time. */
    public boolean isNamedBySource(Field field) {
        String key = NameMatching.key(field.name());
        return of(field.column()).stream()
                .anyMatch(entry -> NameMatching.key(entry.name).equals(key));
    }

    /** Whether every file of the step has a column of about this name. */
    boolean gives(String step, String name) {
        String key = NameMatching.key(name);
        return expectable.getOrDefault(step, Set.of()).stream()
                .anyMatch(entry -> NameMatching.key(entry.name).equals(key));
    }

    void name(Column column) {
        named.addAll(of(column));
    }

    void write(Column column) {
        written.addAll(of(column));
    }

    /** The columns that all of a step's files have, and that the steps planned so far name or write, in order. */
    public List<String> usedFrom(String step) {
        return from(step, entry -> named.contains(entry) || written.contains(entry));
    }

    /** Those of them that no step names. */
    public List<String> onlyWrittenFrom(String step) {
        return from(step, entry -> !named.contains(entry) && written.contains(entry));
    }

    private List<String> from(String step, Predicate<Entry> wanted) {
        return expectable.getOrDefault(step, Set.of()).stream()
                .filter(wanted)
                .map(Entry::name)
                .toList();
    }
}
