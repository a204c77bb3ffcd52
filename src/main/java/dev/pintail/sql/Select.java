package dev.pintail.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One SELECT in its parts, so that it can be merged with the next.
 *
 * @param items the SQL of each column, by its quoted name
 * @param available the quoted names of the columns that FROM gives; empty if they are not known
 * @param clauses all that follows the first relation of FROM
 */
record Select(Kind kind, Map<String, String> items, String from, List<String> available, String clauses) {
    private static final int LONGEST_LINE = 100;

    /** The last thing that it does to the rows, in the order in which SQL does them. */
    enum Kind {
        PROJECT,
        /** One that keeps no right row without a left one. */
        JOIN,
        FILTER,
        WINDOW,
        AGGREGATE,
        /** It is never merged. */
        OTHER
    }

    /** @param star whether a star may stand for the columns that it passes on */
    String sql(SqlDialect dialect, boolean star) {
        List<String> kept = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        items.forEach((name, value) -> {
            if (value.equals(name)) {
                kept.add(name);
            } else {
                columns.add(value + " AS " + name);
            }
        });
        if (!kept.isEmpty()) {
            columns.add(0, carried(kept, dialect, star));
        }
        return sql(columns);
    }

    /** An engine keeps a window or an aggregate apart by itself. */
    String fence(SqlDialect dialect) {
        boolean computes =
                kind.compareTo(Kind.WINDOW) < 0 && !items.values().stream().allMatch(SqlText::isName);
        return computes ? dialect.optimizationFence() : "";
    }

    /** With the columns in their given order, as an output needs them. */
    String inOrder() {
        return sql(items.entrySet().stream()
                .map(item -> item.getValue() + (item.getValue().equals(item.getKey()) ? "" : " AS " + item.getKey()))
                .toList());
    }

    private String sql(List<String> columns) {
        String line = columns.isEmpty() ? SqlDialect.NO_COLUMNS : String.join(", ", columns);
        String list = line.length() <= LONGEST_LINE ? " " + line : Quoting.indented("\n" + String.join(",\n", columns));
        return "SELECT" + list + "\nFROM " + from + clauses;
    }

    /** The shorter of naming what stays and naming what goes. */
    private String carried(List<String> kept, SqlDialect dialect, boolean star) {
        Set<String> staying = Set.copyOf(kept);
        List<String> gone =
                available.stream().filter(name -> !staying.contains(name)).toList();
        if (!star || kind == Kind.AGGREGATE || available.isEmpty() || gone.size() >= kept.size()) {
            return String.join(", ", kept);
        } else if (gone.isEmpty()) {
            return "*";
        }
        return dialect.except().isEmpty()
                ? String.join(", ", kept)
                : "* " + dialect.except() + " (" + String.join(", ", gone) + ")";
    }
}
