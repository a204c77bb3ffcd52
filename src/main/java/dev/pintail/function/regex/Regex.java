package dev.pintail.function.regex;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.regex.RegexNode.Anchor;
import dev.pintail.function.regex.RegexNode.Lookaround;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A Python pattern, and what can be done with it in RE2 with exactly Python's result.
 *
 * <p>RE2 cannot look around, so {@code $} and a {@code \b} at a pattern's edge are written to consume the character
 * that they look at. That changes neither whether a text matches nor the groups, but it does change the whole match.
 * The same is done with {@link Lookarounds}.
 */
public final class Regex {
    static final long IGNORE_CASE = 2;
    static final long MULTILINE = 8;
    static final long DOT_ALL = 16;
    static final long UNICODE = 32;
    static final long VERBOSE = 64;
    static final long ASCII = 256;
    public static final Map<String, Long> FLAGS = Map.ofEntries(
            Map.entry("re.I", IGNORE_CASE), Map.entry("re.IGNORECASE", IGNORE_CASE),
            Map.entry("re.M", MULTILINE), Map.entry("re.MULTILINE", MULTILINE),
            Map.entry("re.S", DOT_ALL), Map.entry("re.DOTALL", DOT_ALL),
            Map.entry("re.U", UNICODE), Map.entry("re.UNICODE", UNICODE),
            Map.entry("re.X", VERBOSE), Map.entry("re.VERBOSE", VERBOSE),
            Map.entry("re.A", ASCII), Map.entry("re.ASCII", ASCII));

    private static final long LARGEST = 150_000;
    private static final int LAST_USABLE_GROUP = 9;
    private static final Pattern REPLACEMENT_ESCAPE =
            Pattern.compile("(?s)\\\\(?:g<([^>]*)>|([1-9][0-9]?)(?![0-9])|(.?))");

    private final RegexNode root;
    private final int groups;
    private final Map<String, Integer> names;

    private Regex(RegexNode root, int groups, Map<String, Integer> names) {
        Lookarounds.requireAtEdges(root);
        this.root = root;
        this.groups = groups;
        this.names = names;
    }

    public static Regex parse(String pattern, long flags) {
        if ((flags & ~(IGNORE_CASE | MULTILINE | DOT_ALL | UNICODE | VERBOSE | ASCII)) != 0) {
            throw new UntranslatableException("a pattern with the flags " + flags);
        }
        RegexParser parser = new RegexParser(pattern, flags);
        RegexNode root = parser.parse();
        if (root.size() > LARGEST) {
            throw new UntranslatableException("a pattern with so many repeats");
        }
        return new Regex(root, parser.groups, parser.names);
    }

    /** Held to the start of the text, and perhaps to its end. */
    Regex anchored(boolean atEndToo) {
        List<RegexNode> parts = atEndToo ? List.of(Anchor.START, root, Anchor.END) : List.of(Anchor.START, root);
        return new Regex(new RegexNode.Sequence(parts), groups, names);
    }

    /** The pattern for exactly this text. */
    public static String escape(String text) {
        return text.codePoints().mapToObj(CharacterSet::escape).collect(Collectors.joining());
    }

    int groups() {
        return groups;
    }

    Expr splitAll(Expr text) {
        if (groups > 0) {
            throw new UntranslatableException("re.split with groups");
        }
        requireSplittable(1);
        return Op.REGEX_SPLIT.of(text, new RegexPrinter(Set.of()).print(root));
    }

    private void requireSplittable(int repeats) {
        if (root.mayBeEmpty() || root.has(Regex::isAssertion) || root.size() * repeats > LARGEST) {
            throw new UntranslatableException("a split at this pattern");
        }
    }

    int groupNumber(Object key) {
        long number = key instanceof Long given ? given : names.getOrDefault(key.toString(), -1);
        if (number < 0 || number > groups) {
            throw Diagnostic.invalid("The pattern has no group " + key + ".")
                    .withHint("It has " + Wording.count(groups, "group") + ".")
                    .error();
        }
        return (int) number;
    }

    /** Whether it matches anywhere in the text. */
    public Expr test(Expr text) {
        return Op.REGEX_SEARCH.of(text, new RegexPrinter(Set.of()).print(root));
    }

    /** A group of the first match; None if there is no match, or if the group took no part in it. */
    public Expr group(Expr text, int number) {
        return Op.ITEM.of(everyMatch(text, number), 1);
    }

    private Expr everyMatch(Expr text, int group) {
        RegexPrinter printer = new RegexPrinter(Set.of(group));
        String re2 = printer.print(group == 0 ? whole(root) : root);
        return Op.REGEX_ALL.of(text, re2, printer.printedNumber(group));
    }

    /** The pattern with group 0 around all but the anchors and lookarounds at its edges. */
    private static RegexNode whole(RegexNode node) {
        List<RegexNode> parts = new ArrayList<>(flat(node));
        int from = 0;
        int to = parts.size();
        while (from < to && isAssertion(parts.get(from))) {
            from++;
        }
        while (from < to && isAssertion(parts.get(to - 1))) {
            to--;
        }
        RegexNode middle = new RegexNode.Group(0, new RegexNode.Sequence(List.copyOf(parts.subList(from, to))));
        parts.subList(from, to).clear();
        parts.add(from, middle);
        return new RegexNode.Sequence(parts);
    }

    private static boolean isAssertion(RegexNode node) {
        return node instanceof Anchor || node instanceof Lookaround;
    }

    /** The one text that the node matches, if it is so plain. */
    static Optional<String> literal(RegexNode node) {
        int[] literal = flat(node).stream()
                .mapToInt(part -> part instanceof RegexNode.Chars chars ? chars.literal() : -1)
                .toArray();
        return Arrays.stream(literal).allMatch(c -> c >= 0)
                ? Optional.of(new String(literal, 0, literal.length))
                : Optional.empty();
    }

    static List<RegexNode> flat(RegexNode node) {
        return node instanceof RegexNode.Sequence
                ? node.parts().stream().flatMap(part -> flat(part).stream()).toList()
                : List.of(node);
    }

    Expr findAll(Block block, Expr text) {
        if (groups > 1 || consumesNothing()) {
            throw new UntranslatableException(
                    groups > 1
                            ? "re.findall with several groups"
                            : "re.findall with a pattern that matches the empty text");
        }
        requireSeparateMatches();
        assumeSeparateMatches(block, text);
        Expr found = everyMatch(text, groups);
        return groups == 0 ? found : Op.LIST_MAP.of(found, Exprs.lambda(found, each -> Exprs.coalesce(each, "")));
    }

    /** Whether RE2's match may be empty. */
    private boolean consumesNothing() {
        return root.mayBeEmpty() && !Lookarounds.looksBehind(root);
    }

    private boolean prefersEmpty() {
        return root.mayBeEmpty()
                && root.has(node -> (node instanceof RegexNode.Repeat repeat && repeat.lazy())
                        || (node instanceof RegexNode.Choice
                                && node.parts().subList(0, node.parts().size() - 1).stream()
                                        .anyMatch(part -> part.mayBeEmpty() && !startsAtStart(part))));
    }

    private void assumeSeparateMatches(Block block, Expr text) {
        Lookarounds.assumeSeparateMatches(block, text, root);
        if (prefersEmpty()) {
            // After an empty match, Python tries for a longer one at the same place.
            block.assumeNot(Op.CONTAINS.of(everyMatch(text, 0), ""), "an empty match after a lookbehind");
        }
    }

    Expr replace(Block block, Expr text, String replacement, boolean all) {
        if (all && consumesNothing() && (prefersEmpty() || !(replacement.isEmpty() || startsAtStart(root)))) {
            throw new UntranslatableException("re.sub with a pattern that matches the empty text");
        }
        requireSeparateMatches();
        if (all) {
            assumeSeparateMatches(block, text);
        }
        Set<Integer> used = new HashSet<>(Set.of(Lookaround.BEHIND, Lookaround.AHEAD));
        rewrite(replacement, number -> {
            used.add(number);
            return number;
        });
        RegexPrinter printer = new RegexPrinter(used).keepingLastNewline();
        String re2 = printer.print(used.contains(0) ? whole(root) : root);
        if (printer.printedGroups() > LAST_USABLE_GROUP) {
            throw new UntranslatableException("a replacement that uses so many groups");
        }
        String restored =
                printer.newlineGroups().stream().map(number -> "\\" + number).collect(Collectors.joining());
        return (all ? Op.REGEX_REPLACE_ALL : Op.REGEX_REPLACE_FIRST)
                .of(
                        text,
                        re2,
                        printer.restoring(Lookaround.BEHIND)
                                + rewrite(replacement, printer::printedNumber)
                                + printer.restoring(Lookaround.AHEAD)
                                + restored);
    }

    private static boolean startsAtStart(RegexNode node) {
        return flat(node).indexOf(Anchor.START) == 0;
    }

    /** One match must not consume what the next would start with. */
    private void requireSeparateMatches() {
        if (root.has(Anchor.WORD_BOUNDARY::equals)) {
            throw new UntranslatableException("\\b in a pattern that is matched more than once");
        }
        List<RegexNode> branches = root instanceof RegexNode.Choice ? root.parts() : List.of(root);
        boolean newlineMatches =
                branches.stream().anyMatch(branch -> !startsAtStart(branch) && matchesLoneNewline(branch));
        boolean newlineLeftOver = branches.stream()
                .anyMatch(branch -> branch.has(Anchor.END_OR_LAST_NEWLINE::equals) && !takesLastNewline(flat(branch)));
        if (newlineMatches && newlineLeftOver) {
            throw new UntranslatableException("$ in a pattern that also matches a line break");
        }
    }

    private static boolean matchesLoneNewline(RegexNode node) {
        if (node instanceof RegexNode.Chars chars) {
            return chars.newline();
        } else if (node instanceof RegexNode.Sequence
                && node.parts().stream()
                        .filter(part -> !part.mayBeEmpty())
                        .anyMatch(part -> !matchesLoneNewline(part))) {
            return false;
        }
        return node.parts().stream().anyMatch(Regex::matchesLoneNewline);
    }

    private static boolean takesLastNewline(List<RegexNode> parts) {
        return parts.size() >= 2
                && parts.get(parts.size() - 2) instanceof RegexNode.Repeat repeat
                && repeat.most() < 0
                && !repeat.lazy()
                && repeat.body() instanceof RegexNode.Chars chars
                && chars.newline();
    }

    /** Python's replacement text in RE2's form. */
    private String rewrite(String replacement, IntUnaryOperator printedNumber) {
        return REPLACEMENT_ESCAPE.matcher(replacement).replaceAll(escape -> {
            String reference = escape.group(1) != null ? escape.group(1) : escape.group(2);
            if (reference != null) {
                return "\\\\"
                        + printedNumber.applyAsInt(groupNumber(
                                reference.matches("\\d{1,9}") ? (Object) Long.valueOf(reference) : reference));
            }
            String sign = escape.group(3);
            int known = sign.isEmpty() ? -1 : "abfnrtv\\".indexOf(sign);
            if (known < 0 && sign.matches("[a-zA-Z0-9]?")) {
                throw new UntranslatableException("\\" + sign + " in a replacement");
            }
            String meant = known < 0 ? "\\" + sign : "\u0007\b\f\n\r\t\u000b\\".substring(known, known + 1);
            return Matcher.quoteReplacement(meant.replace("\\", "\\\\"));
        });
    }

    /** A lookaround needs text beside it. */
    public boolean matchesEmptyText() {
        return root.mayBeEmpty() && !root.has(Lookaround.class::isInstance);
    }

    /**
     * The text in exactly so many parts: missing ones are None, and the last holds all that is left.
     *
     * @param text a named value
     */
    public List<Expr> split(Block block, Expr text, int count) {
        requireSplittable(count);
        String separator = literal(root).orElse(null);
        String re2 = new RegexPrinter(Set.of()).print(root);
        Expr parts =
                block.let("parts", separator != null ? Op.SPLIT.of(text, separator) : Op.REGEX_SPLIT.of(text, re2));
        Expr rest = separator != null
                ? Op.LIST_JOIN.of(Op.SLICE.of(parts, count, -1), separator)
                : Op.REGEX_REPLACE_FIRST.of(text, "^" + ("(?s:.*?)(?:" + re2 + ")").repeat(count - 1), "");
        List<Expr> result = new ArrayList<>(IntStream.range(1, count)
                .mapToObj(place -> Op.ITEM.of(parts, place))
                .toList());
        result.add(Exprs.when(Op.LESS.of(count, Op.LENGTH.of(parts)), rest, Op.ITEM.of(parts, count)));
        return result;
    }

    /** The name of each group, or "" where it has none. */
    public List<String> groupNames() {
        String[] all = new String[groups];
        Arrays.fill(all, "");
        names.forEach((name, number) -> all[number - 1] = name);
        return List.of(all);
    }
}
