package dev.pintail.sql;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One more link of a chain of common table expressions: some of its input's columns, and new ones. */
final class SelectBuilder {
    private static final int LONGEST_LINE = 100;

    private final SqlDialect dialect;
    private final PrintedRelation input;
    private final Map<Column, String> labels;
    private final Map<Column, String> kept = new LinkedHashMap<>();
    private final Map<Column, String> added = new LinkedHashMap<>();
    private final List<String> avoided = new ArrayList<>();
    private @Nullable Column gate;
    private boolean star = true;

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

    PrintedRelation finish(String name, String step, String clauses) {
        Map<Column, String> names = names();
        List<String> items = new ArrayList<>(carried());
        added.forEach((column, value) -> {
            String alias = dialect.identifier(String.valueOf(names.get(column)));
            items.add(value.equals(alias) ? value : value + " AS " + alias);
        });
        String line = items.isEmpty() ? SqlDialect.NO_COLUMNS : String.join(", ", items);
        String list = line.length() <= LONGEST_LINE ? " " + line : Quoting.indented("\n" + String.join(",\n", items));
        String sql = "SELECT" + list + "\nFROM " + input.name() + clauses;
        return PrintedRelation.after(List.of(input), new PrintedRelation.Cte(name, step, sql), names, gate);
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

    /** The shorter of naming what stays and naming what goes. */
    private List<String> carried() {
        boolean canUseStar = star
                && (!dialect.except().isEmpty()
                        || kept.size() == input.columns().size());
        if (canUseStar && !kept.isEmpty() && input.columns().size() < 2 * kept.size()) {
            String gone = input.columns().entrySet().stream()
                    .filter(column -> !kept.containsKey(column.getKey()))
                    .map(column -> dialect.identifier(column.getValue()))
                    .collect(Collectors.joining(", "));
            return List.of(gone.isEmpty() ? "*" : "* " + dialect.except() + " (" + gone + ")");
        }
        return kept.isEmpty()
                ? List.of()
                : List.of(kept.values().stream().map(dialect::identifier).collect(Collectors.joining(", ")));
    }
}
