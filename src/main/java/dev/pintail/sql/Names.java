package dev.pintail.sql;

import dev.pintail.plan.Column;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives columns and relations readable names that differ even to an engine that ignores case. */
final class Names {
    private static final int LONGEST = 48;

    private final Set<String> taken = new HashSet<>(Set.of("rowid"));
    private final Map<String, Integer> suffixes = new HashMap<>();
    private final Map<Column, String> columns = new HashMap<>();

    String of(Column column) {
        return columns.computeIfAbsent(column, unused -> Quoting.identifier(fresh(column.hint())));
    }

    /** A name that nothing else has, not yet quoted. */
    String fresh(String hint) {
        StringBuilder plain = new StringBuilder();
        hint.codePoints().limit(LONGEST).forEach(c -> plain.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
        String stem = plain.toString().isBlank() ? "column" : plain.toString();
        String name = stem;
        while (!taken.add(name.toLowerCase(Locale.ROOT))) {
            name = stem + "_" + (suffixes.merge(stem, 1, Integer::sum) + 1);
        }
        return name;
    }
}
