package dev.pintail.function.regex;

import dev.pintail.function.UntranslatableException;
import dev.pintail.function.regex.RegexNode.Anchor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints a pattern for RE2, capturing only the groups that are wanted. See {@link Regex} for the anchors. */
final class RegexPrinter {
    private static final String NOT_WORD = "[^" + CharacterSet.WORD + "]";

    private final Set<Integer> wanted;
    private final Map<Integer, Integer> printedNumbers = new HashMap<>();
    private final List<Integer> newlineGroups = new ArrayList<>();
    private boolean keepsLastNewline;
    private int printedGroups;

    RegexPrinter(Set<Integer> wanted) {
        this.wanted = wanted;
    }

    /** Captures the line break that {@code $} consumes, so that a replacement can put it back. */
    RegexPrinter keepingLastNewline() {
        keepsLastNewline = true;
        return this;
    }

    int printedNumber(int group) {
        return Objects.requireNonNull(printedNumbers.get(group));
    }

    int printedGroups() {
        return printedGroups;
    }

    List<Integer> newlineGroups() {
        return newlineGroups;
    }

    String print(RegexNode root) {
        return print(root, true, true);
    }

    /** @param first whether nothing is matched or captured before the node; likewise {@code last} */
    private String print(RegexNode node, boolean first, boolean last) {
        if (node instanceof RegexNode.Chars chars) {
            return chars.re2();
        } else if (node instanceof RegexNode.Choice) {
            return node.parts().stream().map(part -> print(part, first, last)).collect(Collectors.joining("|"));
        } else if (node instanceof RegexNode.Group group && wanted.contains(group.number())) {
            printedNumbers.put(group.number(), ++printedGroups);
            return "(" + print(group.body(), false, false) + ")";
        } else if (node instanceof RegexNode.Group group) {
            return "(?:" + print(group.body(), first, last) + ")";
        } else if (node instanceof RegexNode.Lookaround look) {
            return lookaround(look);
        } else if (node instanceof RegexNode.Repeat repeat) {
            String body = print(repeat.body(), false, false);
            boolean bare = repeat.body() instanceof RegexNode.Chars || repeat.body() instanceof RegexNode.Group;
            return (bare ? body : "(?:" + body + ")") + counts(repeat) + (repeat.lazy() ? "?" : "");
        }
        List<RegexNode> parts = Regex.flat(node);
        StringBuilder re2 = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            RegexNode before = new RegexNode.Sequence(parts.subList(0, i));
            RegexNode after = new RegexNode.Sequence(parts.subList(i + 1, parts.size()));
            RegexNode part = parts.get(i);
            if (part instanceof Anchor anchor) {
                re2.append(anchor(anchor, before, after, first, last));
            } else {
                String inner = print(part, first && i == 0, last && i == parts.size() - 1);
                re2.append(part instanceof RegexNode.Choice && parts.size() > 1 ? "(?:" + inner + ")" : inner);
            }
        }
        return parts.size() == 1 && parts.get(0) instanceof RegexNode.Choice ? "(?:" + re2 + ")" : re2.toString();
    }

    private String lookaround(RegexNode.Lookaround look) {
        String body = new RegexPrinter(Set.of()).print(look.body(), false, !look.behind());
        int number = look.behind() ? RegexNode.Lookaround.BEHIND : RegexNode.Lookaround.AHEAD;
        if (!wanted.contains(number)) {
            return "(?:" + body + ")";
        }
        printedNumbers.put(number, ++printedGroups);
        return "(" + body + ")";
    }

    /** The reference by which a replacement puts back what a lookaround has consumed; "" if there is none. */
    String restoring(int lookaround) {
        return printedNumbers.containsKey(lookaround) ? "\\" + printedNumber(lookaround) : "";
    }

    private String anchor(Anchor anchor, RegexNode before, RegexNode after, boolean first, boolean last) {
        return switch (anchor) {
            case START -> "^";
            case END -> "$";
            case LINE_START -> "(?m:^)";
            case LINE_END -> "(?m:$)";
            case END_OR_LAST_NEWLINE -> {
                if (after.parts().equals(List.of(Anchor.END))) {
                    yield "";
                } else if (!last || !after.parts().isEmpty()) {
                    throw new UntranslatableException("$ inside a pattern");
                } else if (keepsLastNewline) {
                    newlineGroups.add(++printedGroups);
                }
                yield keepsLastNewline ? "(\\n?)$" : "\\n?$";
            }
            case WORD_BOUNDARY -> boundary(before, after, first, last);
        };
    }

    private static String boundary(RegexNode before, RegexNode after, boolean first, boolean last) {
        Boolean wordBefore = before.parts().equals(List.of(Anchor.START)) ? Boolean.FALSE : before.edgeIsWord(false);
        Boolean wordAfter = after.parts().equals(List.of(Anchor.END)) ? Boolean.FALSE : after.edgeIsWord(true);
        if (wordBefore != null && wordAfter != null && !wordBefore.equals(wordAfter)) {
            return "";
        } else if (first && before.parts().isEmpty() && Boolean.TRUE.equals(wordAfter)) {
            return "(?:^|" + NOT_WORD + ")";
        } else if (last && after.parts().isEmpty() && Boolean.TRUE.equals(wordBefore)) {
            return "(?:" + NOT_WORD + "|$)";
        }
        throw new UntranslatableException("\\b at this place in a pattern");
    }

    private static String counts(RegexNode.Repeat repeat) {
        if (repeat.most() < 0) {
            return switch (repeat.least()) {
                case 0 -> "*";
                case 1 -> "+";
                default -> "{" + repeat.least() + ",}";
            };
        }
        return repeat.least() == 0 && repeat.most() == 1
                ? "?"
                : "{" + repeat.least() + (repeat.least() == repeat.most() ? "" : "," + repeat.most()) + "}";
    }
}
