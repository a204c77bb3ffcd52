package dev.pintail.function.regex;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.UntranslatableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a pattern in Python's syntax. */
final class RegexParser {
    private static final Pattern COUNTS = Pattern.compile("\\{(\\d*)(,?)(\\d*)}");
    private static final Pattern FLAG_GROUP = Pattern.compile("([a-zA-Z]*)(?:-([a-z]+))?([:)])");
    private static final Pattern GROUP_NAME = Pattern.compile("P<([^>]+)>");
    private static final Pattern CODE =
            Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(000\\p{XDigit}{5})|(0[0-7]{0,2}|[1-3][0-7]{2})");
    private static final Pattern NO_CHARACTER = Pattern.compile("[.^$*+?()|]|\\\\[AZbB]");
    private static final int MOST_REPEATS = 1000;
    private static final int DEEPEST = 100;

    final Map<String, Integer> names = new HashMap<>();
    int groups;

    private final String pattern;
    private long flags;
    private int at;
    private int depth;

    RegexParser(String pattern, long flags) {
        this.pattern = pattern;
        this.flags = flags;
    }

    RegexNode parse() {
        RegexNode root = choice();
        if (at < pattern.length()) {
            throw invalid("a closing bracket has no opening one");
        }
        return root;
    }

    private RegexNode choice() {
        List<RegexNode> branches = new ArrayList<>();
        do {
            List<RegexNode> parts = new ArrayList<>();
            while (skipLayout() && pattern.charAt(at) != '|' && pattern.charAt(at) != ')') {
                atom().ifPresent(atom -> parts.add(repeated(atom)));
            }
            branches.add(new RegexNode.Sequence(parts));
        } while (take("|"));
        return branches.size() == 1 ? branches.get(0) : new RegexNode.Choice(branches);
    }

    /** Skips what a verbose pattern ignores, and says whether anything is left. */
    private boolean skipLayout() {
        while (has(Regex.VERBOSE) && at < pattern.length() && " \t\n\r\f\u000b#".indexOf(pattern.charAt(at)) >= 0) {
            at = pattern.charAt(at) == '#' ? (pattern + "\n").indexOf('\n', at) : at + 1;
        }
        return at < pattern.length();
    }

    private RegexNode repeated(RegexNode atom) {
        skipLayout();
        int[] counts = counts();
        if (counts == null) {
            return atom;
        } else if (atom instanceof RegexNode.Anchor) {
            throw invalid("there is nothing to repeat");
        } else if (take("+")) {
            throw new UntranslatableException("a possessive repeat in a pattern");
        } else if (atom.mayBeEmpty() && counts[1] != 1) {
            throw new UntranslatableException("a repeat of a part of a pattern that may be empty");
        }
        return new RegexNode.Repeat(atom, counts[0], counts[1], take("?"));
    }

    private int @Nullable [] counts() {
        if (take("*") || take("+") || take("?")) {
            char sign = pattern.charAt(at - 1);
            return new int[] {sign == '+' ? 1 : 0, sign == '?' ? 1 : -1};
        }
        Matcher braces = pattern.startsWith("{}", at) ? null : take(COUNTS);
        if (braces == null) {
            return null;
        }
        int least = count(braces.group(1), 0);
        int most = braces.group(2).isEmpty() ? least : count(braces.group(3), -1);
        if (most >= 0 && most < least) {
            throw invalid("the least number of repeats is above the most");
        }
        return new int[] {least, most};
    }

    private static int count(String digits, int absent) {
        if (digits.length() > 4 || (!digits.isEmpty() && Integer.parseInt(digits) > MOST_REPEATS)) {
            throw new UntranslatableException("more than " + MOST_REPEATS + " repeats in a pattern");
        }
        return digits.isEmpty() ? absent : Integer.parseInt(digits);
    }

    private Optional<RegexNode> atom() {
        if (counts() != null) {
            throw invalid("there is nothing to repeat");
        }
        int c = next();
        if (c == '(') {
            return group();
        }
        return Optional.of(
                switch (c) {
                    case '.' ->
                        new RegexNode.Chars(has(Regex.DOT_ALL) ? "(?s:.)" : ".", -1, has(Regex.DOT_ALL), null, 10);
                    case '^' -> has(Regex.MULTILINE) ? RegexNode.Anchor.LINE_START : RegexNode.Anchor.START;
                    case '$' -> has(Regex.MULTILINE) ? RegexNode.Anchor.LINE_END : RegexNode.Anchor.END_OR_LAST_NEWLINE;
                    case '[' -> set(take("^"));
                    case '\\' -> escape();
                    default -> new CharacterSet(flags).add(c, c).node(false);
                });
    }

    private Optional<RegexNode> group() {
        long outer = flags;
        int number = 0;
        if (!take("?")) {
            number = ++groups;
        } else if (take("=") || take("!") || take("<=") || take("<!")) {
            return Optional.of(lookaround(pattern.charAt(at - 2) == '<', pattern.charAt(at - 1) == '!'));
        } else {
            Matcher name = take(GROUP_NAME);
            Matcher switches = name == null ? take(FLAG_GROUP) : null;
            if (name != null) {
                number = ++groups;
                if (names.put(name.group(1), number) != null) {
                    throw invalid("two groups have one name");
                }
            } else if (switches == null) {
                throw new UntranslatableException(
                        pattern.startsWith("P=", at) ? "a backreference" : "this special group in a pattern");
            } else {
                flags = (flags | flagsOf(switches.group(1)))
                        & ~flagsOf(Objects.requireNonNullElse(switches.group(2), ""));
                if (switches.group(3).equals(")")) {
                    if (!pattern.substring(0, at).matches("(\\(\\?[a-z]+\\))+")) {
                        throw invalid("flags must stand at its start");
                    }
                    return Optional.empty();
                }
            }
        }
        RegexNode body = groupBody();
        flags = outer;
        return Optional.of(number == 0 ? body : new RegexNode.Group(number, body));
    }

    private RegexNode groupBody() {
        if (++depth > DEEPEST) {
            throw invalid("its groups are nested more than " + DEEPEST + " deep");
        }
        RegexNode body = choice();
        depth--;
        if (!take(")")) {
            throw invalid("a closing bracket is missing");
        }
        return body;
    }

    private RegexNode lookaround(boolean behind, boolean negative) {
        RegexNode body = negative
                ? new RegexNode.Choice(
                        List.of(behind ? RegexNode.Anchor.START : RegexNode.Anchor.END, otherCharacter()))
                : groupBody();
        if (body.has(part -> part instanceof RegexNode.Group || part instanceof RegexNode.Lookaround)) {
            throw new UntranslatableException("a group within a lookaround");
        } else if (behind && !negative && body.width() < 1) {
            throw new UntranslatableException("a lookbehind with no fixed width");
        }
        return new RegexNode.Lookaround(behind, body);
    }

    /** Reads the rest of a negative lookaround at one character, and gives the set of all others. */
    private RegexNode otherCharacter() {
        RegexNode others = null;
        if (take("[")) {
            others = set(!take("^"));
        } else if (!has(Regex.VERBOSE) && take(NO_CHARACTER) == null) {
            CharacterSet set = new CharacterSet(flags);
            int c = take("\\") ? escaped(set) : next();
            others = (c < 0 ? set : set.add(c, c)).node(true);
        }
        if (others == null || !take(")")) {
            throw new UntranslatableException("a negative lookaround at anything but one character");
        }
        return others;
    }

    private long flagsOf(String letters) {
        return letters.chars()
                .mapToLong(letter -> Optional.ofNullable(Regex.FLAGS.get("re." + (char) (letter - 'a' + 'A')))
                        .orElseThrow(() -> invalid("it has an unknown flag")))
                .reduce(0, (a, b) -> a | b);
    }

    private RegexNode escape() {
        if (take("A") || take("Z")) {
            return pattern.charAt(at - 1) == 'A' ? RegexNode.Anchor.START : RegexNode.Anchor.END;
        } else if (take("b") && !has(Regex.ASCII)) {
            return RegexNode.Anchor.WORD_BOUNDARY;
        } else if (pattern.charAt(at - 1) == 'b' || take("B")) {
            throw new UntranslatableException("this word boundary");
        }
        CharacterSet set = new CharacterSet(flags);
        int c = escaped(set);
        return (c < 0 ? set : set.add(c, c)).node(false);
    }

    /** The character after a backslash, or -1 for a class, which is added to the set. */
    private int escaped(CharacterSet set) {
        Matcher code = take(CODE);
        if (code != null) {
            return code.group(4) != null
                    ? Integer.parseInt(code.group(4), 8)
                    : Integer.parseInt(code.group().substring(1), 16);
        }
        int c = next();
        if ("dDsSwW".indexOf(c) >= 0) {
            set.addClass((char) c);
            return -1;
        } else if ("abfnrtv".indexOf(c) >= 0) {
            return "\u0007\b\f\n\r\t\u000b".charAt("abfnrtv".indexOf(c));
        } else if (c == 'N' || (c >= '1' && c <= '9')) {
            throw new UntranslatableException(c == 'N' ? "a named character in a pattern" : "a backreference");
        } else if (c < 128 && Character.isLetter(c)) {
            throw invalid("\\" + (char) c + " means nothing");
        }
        return c;
    }

    private RegexNode set(boolean negated) {
        CharacterSet set = new CharacterSet(flags);
        do {
            int first = take("\\") ? escaped(set) : next();
            int last = first;
            if (!pattern.startsWith("-]", at) && take("-")) {
                last = take("\\") ? escaped(set) : next();
                if (first < 0 || last < first) {
                    throw invalid("a range of characters is wrong");
                }
            }
            if (first >= 0) {
                set.add(first, last);
            }
        } while (!take("]"));
        return set.node(negated);
    }

    private boolean has(long flag) {
        return (flags & flag) != 0;
    }

    private int next() {
        if (at >= pattern.length()) {
            throw invalid("it ends too soon");
        }
        int c = pattern.codePointAt(at);
        at += Character.charCount(c);
        return c;
    }

    private boolean take(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private @Nullable Matcher take(Pattern form) {
        Matcher matcher = form.matcher(pattern).region(at, pattern.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher;
    }

    private DiagnosticException invalid(String why) {
        return Diagnostic.invalid("The pattern " + Wording.quote(pattern) + " is not valid: " + why
                        + ", near character " + Math.max(1, at) + ".")
                .withHint("To mean a sign such as ( or * itself, put a backslash before it.")
                .error();
    }
}
