package dev.pintail.matching;

import dev.pintail.diagnostic.Resources;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the matcher knows about words before it sees a table. They are listed in lexicon.txt. */
final class Lexicon {
    private static final int GIVEN_NAMES = 0;
    private static final Entry UNKNOWN = new Entry("");
    private static final Map<String, Entry> ENTRIES = read();

    /** What is known about one word. The sets hold line numbers, so two words are related if they share one. */
    static final class Entry {
        private final BitSet spellings = new BitSet();
        private final BitSet nicknames = new BitSet();
        private final BitSet contrasts = new BitSet();
        private String standard;
        private boolean marker;
        private Token.Kind kind = Token.Kind.WORD;

        private Entry(String word) {
            standard = word;
        }

        Token.Kind kind() {
            return kind;
        }

        boolean isSpellingOf(Entry other) {
            return spellings.intersects(other.spellings);
        }

        boolean isNicknameOf(Entry other) {
            return nicknames.intersects(other.nicknames);
        }

        /** As north does with south, and one given name with another. */
        boolean contrastsWith(Entry other) {
            return contrasts.intersects(other.contrasts);
        }

        boolean hasContrasts() {
            return !contrasts.isEmpty();
        }

        /** As "Pro" is in "iPhone Pro". */
        boolean marksVariant() {
            return marker;
        }

        boolean isGivenName() {
            return contrasts.get(GIVEN_NAMES);
        }
    }

    private Lexicon() {}

    static Entry of(String word) {
        return ENTRIES.getOrDefault(word, UNKNOWN);
    }

    /** The word's standard spelling, such as "limited" for "ltd". */
    static String standard(String word) {
        Entry entry = ENTRIES.get(word);
        return entry == null ? word : entry.standard;
    }

    private static Map<String, Entry> read() {
        Map<String, Entry> entries = new HashMap<>();
        List<String> lines = Resources.text(Lexicon.class, "lexicon.txt")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
        int number = GIVEN_NAMES;
        for (String line : lines) {
            number++;
            List<String> words = List.of(line.split(":? ", -1));
            for (String word : words.subList(1, words.size())) {
                Entry entry = entries.computeIfAbsent(word, Entry::new);
                switch (words.get(0)) {
                    case "filler" -> entry.kind = Token.Kind.FILLER;
                    case "legal" -> entry.kind = Token.Kind.LEGAL_FORM;
                    case "contrast" -> entry.contrasts.set(number);
                    case "marker" -> entry.marker = true;
                    case "given" -> entry.contrasts.set(GIVEN_NAMES);
                    case "nickname" -> {
                        entry.nicknames.set(number);
                        entry.contrasts.set(GIVEN_NAMES);
                    }
                    default -> {
                        // A single letter is as often an initial, and "in" is seldom an inch.
                        if (entry.spellings.isEmpty() && word.length() > 1 && entry.kind == Token.Kind.WORD) {
                            entry.standard = words.get(1);
                        }
                        entry.spellings.set(number);
                    }
                }
            }
        }
        for (Entry entry : entries.values()) {
            Entry standard = entries.getOrDefault(entry.standard, entry);
            entry.kind = standard.kind;
            entry.marker = standard.marker;
            entry.contrasts.or(standard.contrasts);
        }
        return entries;
    }
}
