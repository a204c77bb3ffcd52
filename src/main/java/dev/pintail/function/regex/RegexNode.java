package dev.pintail.function.regex;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A parsed regular expression. Flags are already applied, so a node means the same anywhere. */
sealed interface RegexNode {
    /**
     * One character of a set.
     *
     * @param literal the character, if the set has just that one; else -1
     * @param word whether all are word characters (true) or none is (false); null if that is not known
     * @param weight roughly the size of RE2's program for it
     */
    record Chars(
            String re2,
            int literal,
            boolean newline,
            @Nullable Boolean word,
            int weight) implements RegexNode {}

    enum Anchor implements RegexNode {
        START,
        END,
        /** Python's {@code $}. */
        END_OR_LAST_NEWLINE,
        LINE_START,
        LINE_END,
        WORD_BOUNDARY
    }

    record Group(int number, RegexNode body) implements RegexNode {}

    /** Always positive: a negative one has the opposite as its body. */
    record Lookaround(boolean behind, RegexNode body) implements RegexNode {
        /** These stand for the lookarounds among the numbers of the groups to capture. */
        static final int BEHIND = -1;

        static final int AHEAD = -2;

        @Override
        public List<RegexNode> parts() {
            return List.of(body);
        }

        @Override
        public boolean mayBeEmpty() {
            return true;
        }
    }

    /** @param most -1 for no limit */
    record Repeat(RegexNode body, int least, int most, boolean lazy) implements RegexNode {}

    record Sequence(List<RegexNode> parts) implements RegexNode {}

    record Choice(List<RegexNode> parts) implements RegexNode {}

    default List<RegexNode> parts() {
        if (this instanceof Group group) {
            return List.of(group.body);
        }
        return this instanceof Repeat repeat ? List.of(repeat.body) : List.of();
    }

    default boolean has(Predicate<RegexNode> test) {
        return test.test(this) || parts().stream().anyMatch(part -> part.has(test));
    }

    default boolean mayBeEmpty() {
        if (this instanceof Choice) {
            return parts().stream().anyMatch(RegexNode::mayBeEmpty);
        }
        return (this instanceof Repeat repeat && repeat.least == 0)
                || (!(this instanceof Chars) && parts().stream().allMatch(RegexNode::mayBeEmpty));
    }

    /** The number of characters in every match; -1 if that varies. */
    default long width() {
        if (this instanceof Chars) {
            return 1;
        }
        List<Long> widths = parts().stream().map(RegexNode::width).toList();
        if (widths.contains(-1L)) {
            return -1;
        } else if (this instanceof Repeat repeat) {
            return repeat.least == repeat.most ? widths.get(0) * repeat.least : -1;
        } else if (this instanceof Choice) {
            return Set.copyOf(widths).size() == 1 ? widths.get(0) : -1;
        }
        return widths.stream().mapToLong(Long::longValue).sum();
    }

    default long size() {
        long inner = this instanceof Chars chars
                ? chars.weight
                : parts().stream().mapToLong(RegexNode::size).sum();
        return this instanceof Repeat repeat
                ? Math.min(Integer.MAX_VALUE, inner * Math.max(1, Math.max(repeat.least, repeat.most)))
                : inner;
    }

    /** Whether every match starts (or ends) with a word character (true) or another (false); null if not known. */
    default @Nullable Boolean edgeIsWord(boolean start) {
        if (this instanceof Chars chars) {
            return chars.word;
        } else if (mayBeEmpty()) {
            return null;
        }
        List<RegexNode> parts = parts();
        Set<@Nullable Boolean> answers = new HashSet<>();
        for (int i = 0; i < parts.size(); i++) {
            RegexNode part = parts.get(start ? i : parts.size() - 1 - i);
            answers.add(part instanceof Repeat optional ? optional.body.edgeIsWord(start) : part.edgeIsWord(start));
            if (!(this instanceof Choice) && !part.mayBeEmpty()) {
                break;
            }
        }
        return answers.size() == 1 ? answers.iterator().next() : null;
    }
}
