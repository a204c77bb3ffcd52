package dev.pintail.sql.jdbc;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the names in a query's FROM clauses, for a database that cannot list the tables that a query reads. */
public final class TableReferences {
    private static final String PART = "(?:`(?:[^`]|``)*+`|\"(?:[^\"]|\"\")*+\"|\\[[^]]*+]|[\\p{L}\\p{N}_$]++)";
    private static final Pattern TOKEN =
            Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|(?:--|#\\s)[^\\n]*+|/\\*(?s:.*?)\\*/|(" + PART + "(?:\\s*\\.\\s*"
                    + PART + ")*+|[(),])");
    private static final Set<String> AFTER_FROM =
            Set.of("where group having order limit window qualify union intersect except values".split(" "));

    /** What has been met within one pair of brackets. */
    private static final class Level {
        boolean query;
        boolean inFrom;
        boolean expectsTable;
        /** The name that WITH gives to this level's query. */
        String defines = "";
    }

    private TableReferences() {}

    /** Each as the query spells it, but for those that its WITH clauses define. */
    public static Set<String> in(String query) {
        Set<String> names = new LinkedHashSet<>();
        Set<String> defined = new HashSet<>();
        Deque<Level> outer = new ArrayDeque<>();
        Level level = new Level();
        String last = "";
        String beforeLast = "";
        for (String token : TOKEN.matcher(query)
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .toList()) {
            String word = token.toLowerCase(Locale.ROOT);
            if (word.equals("(")) {
                Level inner = new Level();
                inner.inFrom = level.expectsTable;
                inner.expectsTable = level.expectsTable;
                inner.defines = last.equals("as") && !level.query ? beforeLast : "";
                level.expectsTable = false;
                outer.push(level);
                level = inner;
            } else if (word.equals(")") && !outer.isEmpty()) {
                defined.add(level.defines);
                level = outer.pop();
            } else if (word.equals("select") || word.equals("with") || AFTER_FROM.contains(word)) {
                level.query |= word.equals("select");
                level.inFrom = false;
                level.expectsTable = false;
            } else if ((word.equals("from") && level.query && !last.equals("distinct"))
                    || word.matches("(straight_)?join|table")
                    || (word.equals(",") && level.inFrom)) {
                level.inFrom = true;
                level.expectsTable = true;
            } else if (level.expectsTable) {
                level.expectsTable = false;
                if (!defined.contains(word)) {
                    names.add(token);
                }
            }
            beforeLast = last;
            last = word;
        }
        return names;
    }

    /** A query for the columns of a name that {@link #in} has found. */
    public static String noRows(String name) {
        return "SELECT * FROM " + name + " WHERE 1 = 0";
    }
}
