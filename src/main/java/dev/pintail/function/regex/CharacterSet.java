package dev.pintail.function.regex;

import dev.pintail.function.UntranslatableException;
import dev.pintail.function.text.Unicode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A set of characters in a Python pattern, where classes such as {@code \w} cover all scripts, spelt for RE2. */
final class CharacterSet {
    static final String WORD = "\\pL\\pN_";
    private static final String NOT_SPACE =
            "\\x00-\\x08\\x0e-\\x1b!-\\x84\\x86-\\x9f\\xa1-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{2027}"
                    + "\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{10ffff}";
    private static final int UNICODE_CLASS_WEIGHT = 2000;

    private final boolean ignoreCase;
    private final boolean ascii;
    private final List<int[]> ranges = new ArrayList<>();
    private final Set<Character> classes = new TreeSet<>();

    CharacterSet(long flags) {
        ignoreCase = (flags & Regex.IGNORE_CASE) != 0;
        ascii = (flags & Regex.ASCII) != 0;
        if (ignoreCase && ascii) {
            throw new UntranslatableException("a pattern that ignores the case of ASCII letters only");
        }
    }

    CharacterSet add(int first, int last) {
        if (first >= Character.MIN_SURROGATE && last <= Character.MAX_SURROGATE) {
            throw new UntranslatableException("half a surrogate pair in a pattern");
        }
        ranges.add(new int[] {first, last});
        return this;
    }

    void addClass(char letter) {
        classes.add(letter);
    }

    RegexNode.Chars node(boolean negated) {
        boolean single = !negated && classes.isEmpty() && ranges.size() == 1 && ranges.get(0)[0] == ranges.get(0)[1];
        boolean cased = ignoreCase
                && ranges.stream().anyMatch(range -> range[0] != range[1] || Character.isAlphabetic(range[0]));
        // To Python the dotted and dotless i are cases of i; to RE2 they are not.
        String turkish = cased && "iIİı".chars().anyMatch(this::inRanges) ? "iİı" : "";
        String re2 = single && turkish.isEmpty() ? escape(ranges.get(0)[0]) : bracketed(negated, turkish);
        boolean newline =
                negated != (inRanges('\n') || classes.contains('s') || classes.contains('D') || classes.contains('W'));
        int classWeight = classes.stream()
                .mapToInt(c -> c == 'w' || c == 'W' ? UNICODE_CLASS_WEIGHT : 200)
                .sum();
        int weight = ranges.size() * 4 + (ascii ? 10 : classWeight);
        int literal = single && !cased ? ranges.get(0)[0] : -1;
        return new RegexNode.Chars(cased ? "(?i:" + re2 + ")" : re2, literal, newline, negated ? null : word(), weight);
    }

    private String bracketed(boolean negated, String extra) {
        StringBuilder inside = new StringBuilder(extra);
        ranges.forEach(
                range -> inside.append(escape(range[0])).append(range[0] == range[1] ? "" : "-" + escape(range[1])));
        classes.forEach(letter -> inside.append(spell(letter)));
        if (ascii || !classes.contains('W')) {
            return (negated ? "[^" : "[") + inside + "]";
        } else if (!negated) {
            return inside.isEmpty() ? "[^" + WORD + "]" : "(?:[^" + WORD + "]|[" + inside + "])";
        } else if (Set.of('W', 'd').containsAll(classes)
                && ranges.stream().allMatch(range -> range[0] == '_' && range[1] == '_')) {
            return "[\\pL" + (classes.contains('d') ? "\\p{Nl}\\p{No}" : "\\pN") + (ranges.isEmpty() ? "_" : "") + "]";
        }
        throw new UntranslatableException("\\W in a negated set");
    }

    private String spell(char letter) {
        return switch (letter) {
            case 'd' -> ascii ? "\\d" : "\\p{Nd}";
            case 'D' -> ascii ? "\\D" : "\\P{Nd}";
            case 's' -> ascii ? "\\t-\\r " : Unicode.SPACE_CLASS;
            case 'S' -> ascii ? "\\x00-\\x08\\x0e-\\x1f!-\\x{10ffff}" : NOT_SPACE;
            case 'w' -> ascii ? "\\w" : WORD;
            default -> ascii ? "\\W" : "";
        };
    }

    private @Nullable Boolean word() {
        Set<Boolean> answers = new HashSet<>();
        for (char letter : classes) {
            if (letter == 'D' || letter == 'S' || ascii) {
                return null;
            }
            answers.add(letter == 'd' || letter == 'w');
        }
        for (int[] range : ranges) {
            IntStream.rangeClosed(range[0], range[1]).forEach(c -> answers.add(isWord(c)));
        }
        return answers.size() == 1 ? answers.iterator().next() : null;
    }

    private static boolean isWord(int c) {
        int type = Character.getType(c);
        return c == '_'
                || Character.isLetterOrDigit(c)
                || type == Character.LETTER_NUMBER
                || type == Character.OTHER_NUMBER;
    }

    private boolean inRanges(int c) {
        return ranges.stream().anyMatch(range -> range[0] <= c && c <= range[1]);
    }

    static String escape(int c) {
        if (c < 128 && "\\.+*?()|[]{}^$-".indexOf(c) >= 0) {
            return "\\" + (char) c;
        }
        return (c >= ' ' && c < 127) || Character.isLetter(c)
                ? Character.toString(c)
                : "\\x{" + Integer.toHexString(c) + "}";
    }
}
