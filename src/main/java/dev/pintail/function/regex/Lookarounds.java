package dev.pintail.function.regex;

import dev.pintail.function.UntranslatableException;
import dev.pintail.function.regex.RegexNode.Lookaround;
import dev.pintail.function.text.TextLayoutMethods;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * When a lookaround may consume what it looks at. At a pattern's edge that leaves the first match as it is. Later matches
 * stay too, unless one would have started in the consumed text, which only the rows can tell.
 */
final class Lookarounds {
    private static final String OVERLAP = "matches that overlap in a lookaround";

    private Lookarounds() {}

    static void requireAtEdges(RegexNode root) {
        List<RegexNode> parts = Regex.flat(root);
        for (int i = 0; i < parts.size(); i++) {
            boolean atEdge = parts.get(i) instanceof Lookaround look && i == (look.behind() ? 0 : parts.size() - 1);
            if (!atEdge && parts.get(i).has(Lookaround.class::isInstance)) {
                throw new UntranslatableException("a lookaround at this place in a pattern");
            }
        }
    }

    static boolean looksBehind(RegexNode root) {
        return root.has(node -> node instanceof Lookaround look && look.behind());
    }

    /** Assumes that no match consumes the start of another. */
    static void assumeSeparateMatches(Block block, Expr text, RegexNode root) {
        List<RegexNode> parts = Regex.flat(root);
        if (looksBehind(root)) {
            RegexNode behind = parts.get(0).parts().get(0);
            boolean single = behind.width() == 1 && !behind.has(RegexNode.Anchor.class::isInstance);
            if (!single
                    && Regex.literal(behind)
                            .map(TextLayoutMethods::canOverlapItself)
                            .orElse(true)) {
                throw new UntranslatableException("this lookbehind in a pattern that is matched more than once");
            }
            // The counts differ exactly if a match consumes the start of a further occurrence.
            Expr reached = count(text, new RegexNode.Choice(List.of(root, behind)));
            block.assumeNot(Op.NOT_EQUAL.of(reached, count(text, behind)), OVERLAP);
        } else if (root.has(Lookaround.class::isInstance)) {
            if (root.mayBeEmpty()) {
                throw new UntranslatableException("a lookahead in a pattern that matches the empty text");
            }
            RegexPrinter printer = new RegexPrinter(Set.of(Lookaround.AHEAD));
            Expr consumed = Op.REGEX_ALL.of(text, printer.print(root), printer.printedNumber(Lookaround.AHEAD));
            String start = new RegexPrinter(Set.of()).print(new RegexNode.Choice(firstCharacters(root)));
            block.assumeNot(Op.REGEX_SEARCH.of(Op.LIST_JOIN.of(consumed, ""), start), OVERLAP);
        }
    }

    private static Expr count(Expr text, RegexNode node) {
        return Op.LENGTH.of(Op.REGEX_ALL.of(text, new RegexPrinter(Set.of()).print(node), 0));
    }

    /** The sets of characters with which a match can start. */
    private static List<RegexNode> firstCharacters(RegexNode node) {
        if (node instanceof RegexNode.Chars) {
            return List.of(node);
        }
        List<RegexNode> sets = new ArrayList<>();
        for (RegexNode part : node.parts()) {
            sets.addAll(firstCharacters(part));
            if (node instanceof RegexNode.Sequence && !part.mayBeEmpty()) {
                break;
            }
        }
        return sets;
    }
}
