package dev.pintail.plan;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares column names loosely: without regard to case, outer spaces and Unicode form. */
public final class NameMatching {
    private NameMatching() {}

    /** Equal for names that match loosely. */
    public static String key(String name) {
        // Most names are ASCII, and a run then need not load the normalizer's tables.
        if (name.chars().allMatch(c -> c < 0x80)) {
            return name.strip().toLowerCase(Locale.ROOT);
        }
        // By way of upper case, so that ß is ss and the two sigmas are one.
        String folded = Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        return Normalizer.normalize(folded, Normalizer.Form.NFKC)
                .replace("i\u0307", "i")
                .replaceAll("[\u200b\u2060\ufeff]", "")
                .strip();
    }

    /** The name itself if it is among the names, or else the only one that matches it loosely. */
    public static Optional<String> match(String name, Collection<String> names) {
        if (names.contains(name)) {
            return Optional.of(name);
        }
        String key = key(name);
        List<String> loose =
                names.stream().filter(each -> key(each).equals(key)).toList();
        return loose.size() == 1 ? Optional.of(loose.get(0)) : Optional.empty();
    }

    /**
     * For each of several headers, the new names that make its loose matches in the others exact. The first spelling
     * counts. Names that one header tells apart stay as they are in all.
     */
    public static List<Map<String, String>> unify(List<List<String>> headers) {
        Map<String, String> first = new HashMap<>();
        Set<String> ambiguous = new HashSet<>();
        for (List<String> header : headers) {
            Set<String> seen = new HashSet<>();
            for (String name : header) {
                String key = key(name);
                first.putIfAbsent(key, name);
                if (!seen.add(key)) {
                    ambiguous.add(key);
                }
            }
        }
        first.keySet().removeAll(ambiguous);
        List<Map<String, String>> renames = new ArrayList<>();
        for (List<String> header : headers) {
            Map<String, String> own = new LinkedHashMap<>();
            header.forEach(name -> own.put(name, first.getOrDefault(key(name), name)));
            own.entrySet().removeIf(entry -> entry.getKey().equals(entry.getValue()));
            renames.add(own);
        }
        return renames;
    }

    /** Says which names were taken for which. */
    public static Diagnostic note(Map<String, String> renames, String where) {
        return Diagnostic.note(renames.entrySet().stream()
                .map(entry -> Wording.quote(entry.getKey()) + " as " + Wording.quote(entry.getValue()))
                .collect(Collectors.joining(
                        ", ", "Took " + (renames.size() == 1 ? "the column " : "the columns "), where + ".")));
    }
}
