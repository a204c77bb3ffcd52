package dev.pintail.sql.postgres;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A parsed pattern whose flags have been applied, with the spelling of its leaves in PostgreSQL. */
sealed interface RegexNode {
    /** @param spelt may hold Unicode classes such as \p{L}, within brackets */
    record Chars(BitSet set, String spelt) implements RegexNode {}

    record Assertion(String spelt) implements RegexNode {}

    record Capture(int number, RegexNode body) implements RegexNode {}

    /** @param most -1 for no limit */
    record Repeat(RegexNode body, int least, int most, boolean lazy) implements RegexNode {}

    record Sequence(List<RegexNode> parts) implements RegexNode {}

    record Choice(List<RegexNode> parts) implements RegexNode {}

    static RegexNode sequence(RegexNode... parts) {
        return new Sequence(List.of(parts));
    }

    static String literal(int c) {
        return "^$.|?*+()[]{}".indexOf(c) >= 0 ? "\\" + (char) c : PostgresText.escaped(c);
    }

    default List<RegexNode> parts() {
        if (this instanceof Capture capture) {
            return List.of(capture.body);
        }
        return this instanceof Repeat repeat ? List.of(repeat.body) : List.of();
    }

    default boolean has(Predicate<RegexNode> test) {
        return test.test(this) || parts().stream().anyMatch(part -> part.has(test));
    }

    /** Whether a text can match it in only one way, and all such texts are equally long. */
    default boolean isFixed() {
        return !has(node -> node instanceof Choice || (node instanceof Repeat repeat && repeat.least != repeat.most));
    }

    /**
     * What is known about the start of any match.
     *
     * @param chars for each of the first places, the characters that may stand there
     * @param shortest the least length, or the number of those places if that is less
     */
    record Start(List<BitSet> chars, int shortest) {
        private static final int PLACES = 4;

        static Start of(RegexNode node) {
            List<BitSet> chars = Stream.generate(BitSet::new).limit(PLACES).toList();
            return new Start(chars, Integer.numberOfTrailingZeros(walk(node, 1, chars)));
        }

        /** Takes the places at which the node may start, as bits, and gives those at which it may end. */
        private static int walk(RegexNode node, int starts, List<BitSet> chars) {
            int beyond = 1 << PLACES;
            int ends = starts;
            if (starts == beyond) {
                return starts;
            } else if (node instanceof Chars one) {
                IntStream.range(0, PLACES)
                        .filter(place -> (starts >> place & 1) == 1)
                        .forEach(place -> chars.get(place).or(one.set));
                return (starts << 1 | (starts & beyond)) & (2 * beyond - 1);
            } else if (node instanceof Choice) {
                return node.parts().stream()
                        .mapToInt(part -> walk(part, starts, chars))
                        .reduce(0, (a, b) -> a | b);
            } else if (node instanceof Repeat repeat) {
                int reached = repeat.least == 0 ? starts : 0;
                int rounds = repeat.most < 0 ? repeat.least + PLACES : repeat.most;
                for (int round = 1; round <= rounds; round++) {
                    ends = walk(repeat.body, ends, chars);
                    reached |= round >= repeat.least ? ends : 0;
                }
                return reached;
            }
            for (RegexNode part : node.parts()) {
                ends = walk(part, ends, chars);
            }
            return ends;
        }

        /** Whether, where both this and the other may match, this one gives the longer match. */
        boolean beats(Start other) {
            int known = Math.min(shortest, Math.max(1, other.shortest));
            return IntStream.range(0, known).anyMatch(place -> !chars.get(place).intersects(other.chars.get(place)));
        }
    }
}
