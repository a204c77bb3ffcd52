package dev.pintail.plan;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.expr.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A table's visible columns, in order. Names match exactly, unless a {@link Resolver} maps them. */
public final class Schema {
    private final Map<String, Field> fields = new LinkedHashMap<>();

    private final Resolver resolver;

    /** Is asked for each name that is looked up, also in the schemas that are made from this one. */
    public interface Resolver {
        Optional<Field> resolve(Schema schema, String name);

        /** What else might be done about a name that is not there. */
        default Optional<String> advice(String name) {
            return Optional.empty();
        }
    }

    public Schema(List<Field> all) {
        this(all, Schema::exactly);
    }

    private Schema(List<Field> all, Resolver resolver) {
        this.resolver = resolver;
        for (Field field : all) {
            if (fields.put(field.name(), field) != null) {
                throw Diagnostic.invalid("Two columns would be named " + Wording.quote(field.name()) + ".")
                        .withHint("Give one of them another name.")
                        .error();
            }
        }
    }

    public List<Field> fields() {
        return List.copyOf(fields.values());
    }

    public List<String> names() {
        return List.copyOf(fields.keySet());
    }

    public List<Column> columns() {
        return fields.values().stream().map(Field::column).toList();
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    public Schema resolvedBy(Resolver other) {
        return new Schema(fields(), other);
    }

    /** Finds a column by the name that a project uses, through the resolver. */
    public Optional<Field> find(String name) {
        return resolver.resolve(this, name);
    }

    /** Finds a column by its exact name, for code that took the name from a schema. */
    public Optional<Field> exactly(String name) {
        return Optional.ofNullable(fields.get(name));
    }

    public Field field(String name) {
        return find(name).orElseThrow(() -> missing(name).error());
    }

    public Diagnostic missing(String name) {
        return Diagnostic.invalid("There is no column " + Wording.quote(name) + ".")
                .withHint(NameSuggestions.hint(name, fields.keySet())
                        + resolver.advice(name).map(advice -> " " + advice).orElse(""));
    }

    /** A new name goes last; an existing one is replaced in place. */
    public Schema put(List<Field> changes) {
        Map<String, Field> changed = new LinkedHashMap<>(fields);
        changes.forEach(field -> changed.put(field.name(), field));
        return new Schema(List.copyOf(changed.values()), resolver);
    }

    public Schema put(String name, Column column) {
        return put(List.of(new Field(name, column)));
    }

    /** Moves a column to an index, or to the end if there are fewer. */
    public Schema move(String name, long index) {
        List<Field> changed = new ArrayList<>(without(List.of(field(name))).fields());
        changed.add((int) Math.min(index, changed.size()), field(name));
        return new Schema(changed, resolver);
    }

    public Schema without(Collection<Field> dropped) {
        Set<Field> gone = Set.copyOf(dropped);
        return new Schema(
                fields.values().stream().filter(field -> !gone.contains(field)).toList(), resolver);
    }

    /** @param names the new name for each old one that changes */
    public Schema renamed(Map<String, String> names) {
        return names.isEmpty()
                ? this
                : new Schema(
                        fields.values().stream()
                                .map(field -> new Field(names.getOrDefault(field.name(), field.name()), field.column()))
                                .toList(),
                        resolver);
    }
}
