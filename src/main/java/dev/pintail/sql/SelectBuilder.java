package dev.pintail.sql;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One more link of a chain of common table expressions: some of its input's columns, and new ones. */
final class SelectBuilder {

    private final SqlDialect dialect;
    private final PrintedRelation input;
    private final Map<Column, String> labels;
    private final Map<Column, String> kept = new LinkedHashMap<>();
    private final Map<Column, String> added = new LinkedHashMap<>();
    private final List<String> avoided = new ArrayList<>();
    private @Nullable Column gate;
    private boolean star = true;
    private boolean all;

    /** @param labels the names by which the user knows some columns, which no other column then gets */
    SelectBuilder(SqlDialect dialect, PrintedRelation input, Set<Column> wanted, Map<Column, String> labels) {
        this.dialect = dialect;
        this.input = input;
        this.labels = labels;
        this.gate = input.gate();
        input.columns().forEach((column, name) -> {
            if (wanted.contains(column) || column.equals(gate)) {
                kept.put(column, name);
            }
        });
    }

    SelectBuilder withoutStar() {
        star = false;
        return this;
    }

    /** For one whose added columns are all that a table function gives, under their own names. */
    void takingAll() {
        all = true;
    }

    SelectBuilder avoiding(Collection<String> names) {
        avoided.addAll(names);
        return this;
    }

    SelectBuilder add(Column column, String value) {
        kept.remove(column);
        added.put(column, value);
        return this;
    }

    /** For one that has read the gate of every row. */
    SelectBuilder withoutGate() {
        kept.remove(gate);
        gate = null;
        return this;
    }

    SelectBuilder gate(String name, String value) {
        kept.remove(gate);
        gate = Column.root(name, Type.BOOLEAN);
        return add(gate, value);
    }

    /** Gives the columns their labels. False if that changes nothing. */
    boolean relabel() {
        List<Column> misnamed = kept.keySet().stream()
                .filter(column -> labels.containsKey(column)
                        && !NameAllocator.plain(labels.get(column)).equals(kept.get(column)))
                .toList();
        misnamed.forEach(column -> add(column, input.exprs(dialect).print(column)));
        return !misnamed.isEmpty() || kept.size() < input.columns().size();
    }

    /** @param merges whether it may take in the SELECT that it reads, if that is of the same step */
    PrintedRelation finish(String name, String step, Select.Kind kind, String clauses, boolean merges) {
        Map<Column, String> names = names();
        Map<String, String> items = new LinkedHashMap<>();
        names.forEach((column, alias) ->
                items.put(dialect.identifier(alias), added.getOrDefault(column, dialect.identifier(alias))));
        List<String> available = (all
                        ? added.values().stream()
                        : input.columns().values().stream().map(dialect::identifier))
                .toList();
        Select own = new Select(kind, items, input.name(), available, clauses);
        Optional<Select> merged = merges ? input.mergedWith(own, step, dialect) : Optional.empty();
        Select select = merged.orElse(own);
        PrintedRelation.Cte link =
                new PrintedRelation.Cte(name, step, select.sql(dialect, star) + select.fence(dialect), select);
        return PrintedRelation.after(List.of(merged.isPresent() ? input.withoutOwnSelect() : input), link, names, gate);
    }

    /** A new column may take the name of one that goes, since an input's column hides an alias. */
    private Map<Column, String> names() {
        if (added.isEmpty()) {
            return kept;
        }
        Map<Column, String> names = new LinkedHashMap<>(kept);
        NameAllocator free = new NameAllocator(kept.values());
        avoided.forEach(free::take);
        Map<Column, String> labelled = new HashMap<>();
        added.keySet().stream()
                .filter(labels::containsKey)
                .forEach(column -> labelled.put(column, free.fresh(String.valueOf(labels.get(column)))));
        labels.values().forEach(free::take);
        added.keySet()
                .forEach(column -> names.put(
                        column, labelled.containsKey(column) ? labelled.get(column) : free.fresh(column.hint())));
        return names;
    }
}
