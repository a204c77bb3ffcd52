package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The parts of an expression that the interpreter computes, each with the reason. */
final class Tiers {
    private final Node root;
    private final Map<Span, String> reasons = new HashMap<>();

    /** A part has been given to the interpreter, so what has been compiled so far is void. */
    static final class Changed extends RuntimeException {
        Changed() {
            super(null, null, false, false);
        }
    }

    Tiers(Node root) {
        this.root = root;
    }

    boolean isRoot(Node node) {
        return node.span().equals(root.span());
    }

    Optional<String> reason(Node node) {
        return Optional.ofNullable(reasons.get(node.span()));
    }

    boolean anyWithin(Node node) {
        return reasons.keySet().stream()
                .anyMatch(span -> span.start() >= node.span().start()
                        && span.end() <= node.span().end());
    }

    Changed demote(Node node, String reason) {
        if (reasons.putIfAbsent(node.span(), reason) != null) {
            throw new IllegalStateException(
                    "the interpreter cannot take " + node.span().covered());
        }
        return new Changed();
    }

    /** Returns whether there were any. */
    boolean demote(List<Doubts.Doubt> doubts) {
        int before = reasons.size();
        doubts.forEach(
                doubt -> reasons.putIfAbsent(new Span(root.span().text(), doubt.start(), doubt.end()), doubt.what()));
        if (!doubts.isEmpty() && reasons.size() == before) {
            throw new IllegalStateException("a part that is interpreted is still in doubt");
        }
        return !doubts.isEmpty();
    }
}
