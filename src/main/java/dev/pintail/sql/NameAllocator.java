package dev.pintail.sql;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Hands out readable names that differ even to an engine that ignores case. They are not yet quoted. */
public final class NameAllocator {
    private static final int LONGEST = 48;

    private final Set<String> taken = new HashSet<>(Set.of("rowid"));
    private final Map<String, Integer> suffixes = new HashMap<>();

    public NameAllocator() {}

    NameAllocator(Collection<String> inUse) {
        inUse.forEach(this::take);
    }

    /** False if it has been taken already. */
    boolean take(String name) {
        return taken.add(name.toLowerCase(Locale.ROOT));
    }

    public String fresh(String hint) {
        String stem = plain(hint);
        String name = stem;
        while (!take(name)) {
            name = stem + "_" + (suffixes.merge(stem, 1, Integer::sum) + 1);
        }
        return name;
    }

    /** A short form of the name, without characters that could end a statement or be substituted in a script. */
    static String plain(String hint) {
        StringBuilder plain = new StringBuilder();
        hint.codePoints()
                .limit(LONGEST)
                .forEach(c ->
                        plain.appendCodePoint(Character.isISOControl(c) || c == ';' || c == '{' || c == '`' ? ' ' : c));
        return plain.toString().isBlank() ? "column" : plain.toString();
    }
}
