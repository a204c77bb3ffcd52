package dev.pintail.sql.postgres;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses a valid pattern in RE2's syntax. PostgreSQL's own classes and cases follow the locale, so they are all spelt out. */
final class Re2Parser {
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([ims]*)(?:-([ims]*))?([:)])");
    private static final Pattern COUNT = Pattern.compile("(?:[*+?]|\\{(\\d+)(,?)(\\d*)})(\\??)");
    private static final Pattern PROPERTY = Pattern.compile("\\\\([pP])(?:\\{(\\w+)}|(\\w))");
    private static final Pattern PERL_CLASS = Pattern.compile("\\\\([dswDSW])");
    private static final Pattern HEX = Pattern.compile("\\\\x(?:\\{(\\p{XDigit}+)}|(\\p{XDigit}{2}))");
    private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.");
    private static final int CODE_POINTS = Character.MAX_CODE_POINT + 1;
    private static final String WORD = "[0-9A-Z_a-z]";
    private static final Map<String, BitSet> CLASSES = new ConcurrentHashMap<>();

    private final String pattern;
    private int at;
    private int groups;
    private String flags = "";

    /** Apart, so that it is made only for a pattern that ignores case. */
    private static final class Cases {
        /** The characters that are cases of one another. To RE2, the dotted and the dotless i are not among them. */
        static final List<List<Integer>> ALL = IntStream.range(0, 0x20000)
                .filter(c -> c != 'İ'
                        && c != 'ı'
                        && (Character.isLowerCase(c) || Character.isUpperCase(c) || Character.isTitleCase(c)))
                .boxed()
                .collect(Collectors.groupingBy(c -> Character.toLowerCase(Character.toUpperCase(c))))
                .values()
                .stream()
                .toList();
    }

    private Re2Parser(String pattern) {
        this.pattern = pattern;
    }

    static RegexNode parse(String pattern) {
        String unquoted = QUOTED.matcher(pattern)
                .replaceAll(found -> found.group(1) == null
                        ? "$0"
                        : found.group(1)
                                .codePoints()
                                .mapToObj(c -> "\\\\x{" + Integer.toHexString(c) + "}")
                                .collect(Collectors.joining()));
        return new Re2Parser(unquoted).choice();
    }

    private boolean take(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private @Nullable MatchResult take(Pattern token) {
        Matcher matcher = token.matcher(pattern).region(at, pattern.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private RegexNode choice() {
        List<RegexNode> alternatives = new ArrayList<>();
        do {
            List<RegexNode> parts = new ArrayList<>();
            while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
                parts.add(repeated(atom()));
            }
            alternatives.add(parts.size() == 1 ? parts.get(0) : new RegexNode.Sequence(parts));
        } while (take("|"));
        return alternatives.size() == 1 ? alternatives.get(0) : new RegexNode.Choice(alternatives);
    }

    private RegexNode repeated(RegexNode atom) {
        MatchResult count = take(COUNT);
        if (count == null) {
            return atom;
        }
        boolean lazy = !count.group(4).isEmpty();
        if (count.group(1) == null) {
            return new RegexNode.Repeat(
                    atom, count.group().startsWith("+") ? 1 : 0, count.group().startsWith("?") ? 1 : -1, lazy);
        }
        int least = Integer.parseInt(count.group(1));
        int most = count.group(3).isEmpty() ? -1 : Integer.parseInt(count.group(3));
        return new RegexNode.Repeat(atom, least, count.group(2).isEmpty() ? least : most, lazy);
    }

    private RegexNode atom() {
        String outer = flags;
        MatchResult changed = take(FLAGS);
        if (changed != null) {
            flags = (flags + changed.group(1))
                    .replaceAll("[-" + Objects.requireNonNullElse(changed.group(2), "") + "]", "");
            return changed.group(3).equals(")") ? RegexNode.sequence() : group(outer);
        } else if (pattern.startsWith("(?", at)) {
            throw PostgresLimitation.PATTERN.refusal();
        } else if (take("(")) {
            return new RegexNode.Capture(++groups, group(outer));
        } else if (take("^")) {
            return new RegexNode.Assertion(flags.contains("m") ? "(?<![^\\n])" : "^");
        } else if (take("$")) {
            return new RegexNode.Assertion(flags.contains("m") ? "(?![^\\n])" : "$");
        } else if (take("\\A")) {
            return new RegexNode.Assertion("^");
        } else if (take("\\z")) {
            return new RegexNode.Assertion("$");
        } else if (take("\\b")) {
            return new RegexNode.Assertion("(?:(?<=w)(?!w)|(?<!w)(?=w))".replace("w", WORD));
        } else if (take(".")) {
            BitSet all = complement(new BitSet());
            all.set('\n', flags.contains("s"));
            return new RegexNode.Chars(all, flags.contains("s") ? "." : "[^\\n]");
        }
        return chars();
    }

    private RegexNode group(String outerFlags) {
        RegexNode body = choice();
        take(")");
        flags = outerFlags;
        return body;
    }

    private RegexNode chars() {
        BitSet own = new BitSet();
        List<String> named = new ArrayList<>();
        boolean negated = take("[^");
        if (negated || take("[")) {
            do {
                member(own, named, true);
            } while (!take("]"));
        } else {
            member(own, named, false);
        }
        BitSet all = (BitSet) own.clone();
        named.forEach(name -> all.or(unicodeClass(name)));
        if (flags.contains("i")) {
            for (List<Integer> cases : Cases.ALL) {
                if (cases.stream().anyMatch(all::get)) {
                    cases.stream().filter(c -> !all.get(c)).forEach(own::set);
                }
            }
            all.or(own);
        }
        if (!negated && named.isEmpty() && own.cardinality() == 1) {
            return new RegexNode.Chars(all, RegexNode.literal(own.nextSetBit(0)));
        }
        String classes = named.stream().map(name -> "\\p{" + name + "}").collect(Collectors.joining());
        return new RegexNode.Chars(
                negated ? complement(all) : all, (negated ? "[^" : "[") + classes + ranges(own) + "]");
    }

    private void member(BitSet own, List<String> named, boolean inBrackets) {
        MatchResult property = take(PROPERTY);
        MatchResult perl = property == null ? take(PERL_CLASS) : null;
        if (property != null) {
            String name = Objects.requireNonNullElse(property.group(2), property.group(3));
            if (property.group(1).equals("p")) {
                named.add(name);
            } else {
                own.or(complement(unicodeClass(name)));
            }
        } else if (perl != null) {
            own.or(matching(perl.group().replace("\\s", "[\\t\\n\\f\\r ]").replace("\\S", "[^\\t\\n\\f\\r ]")));
        } else if (inBrackets
                && pattern.startsWith("[:", at)
                && pattern.substring(at).matches("(?s)\\[:\\^?[a-z]+:].*")) {
            throw PostgresLimitation.PATTERN.refusal();
        } else {
            int first = character();
            boolean range = inBrackets && !pattern.startsWith("-]", at) && take("-");
            own.set(first, (range ? character() : first) + 1);
        }
    }

    private int character() {
        MatchResult hex = take(HEX);
        if (hex != null) {
            return Integer.parseInt(Objects.requireNonNullElse(hex.group(1), hex.group(2)), 16);
        }
        boolean escaped = take("\\");
        int c = pattern.codePointAt(at);
        at += Character.charCount(c);
        if (!escaped || c > 127 || !Character.isLetterOrDigit(c)) {
            return c;
        } else if ("afnrtv".indexOf(c) < 0) {
            throw PostgresLimitation.PATTERN.refusal();
        }
        return "\007\f\n\r\t\013".charAt("afnrtv".indexOf(c));
    }

    private static BitSet complement(BitSet set) {
        BitSet others = (BitSet) set.clone();
        others.flip(0, CODE_POINTS);
        return others;
    }

    /** A general category such as Lu, or a script such as Han. */
    static BitSet unicodeClass(String name) {
        return matching("\\p{Is" + name + "}");
    }

    private static BitSet matching(String javaClass) {
        return CLASSES.computeIfAbsent(javaClass, unused -> {
            BitSet set = new BitSet();
            Matcher matcher = Pattern.compile(javaClass).matcher("");
            IntStream.range(0, CODE_POINTS)
                    .filter(c -> matcher.reset(Character.toString(c)).matches())
                    .forEach(set::set);
            return set;
        });
    }

    /** What stands between the brackets. */
    static String ranges(BitSet set) {
        StringBuilder ranges = new StringBuilder();
        int first = set.nextSetBit(0);
        while (first >= 0) {
            int last = set.nextClearBit(first) - 1;
            ranges.append(inBrackets(first))
                    .append(last > first + 1 ? "-" : "")
                    .append(last > first ? inBrackets(last) : "");
            first = set.nextSetBit(last + 1);
        }
        return ranges.toString();
    }

    /** Most scripts are escaped, since some would turn the line's direction. */
    private static String inBrackets(int c) {
        if ("^-[]{".indexOf(c) >= 0) {
            return "\\" + (char) c;
        }
        return c < 0x530 ? PostgresText.escaped(c) : PostgresText.codePoint(c);
    }
}
