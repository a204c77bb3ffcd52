package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.expr.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The parts of an expression that the interpreter computes, each with the reason. */
final class InterpretedParts {
    private final Node root;
    private final Map<Span, String> reasons = new HashMap<>();
    private boolean exact;

    /** A part has been given to the interpreter, or literals have become exact, so what has been compiled so far is void. */
    static final class Changed extends RuntimeException {
        Changed() {
            super(null, null, false, false);
        }
    }

    InterpretedParts(Node root) {
        this.root = root;
        this.exact = !(root instanceof Node.Unary) && isLiteralArithmetic(root);
    }

    /** With exact literals from the start, so that no decimal changes anything. */
    static InterpretedParts exact(Node root) {
        InterpretedParts interpreted = new InterpretedParts(root);
        interpreted.exact = true;
        return interpreted;
    }

    /** Whether number literals are exact decimals, as they are in an expression that has one. */
    boolean isExact() {
        return exact;
    }

    /** Notes a value of this type. If it is the first decimal, the literals so far are void. */
    void meet(Type type) {
        if (!exact && DecimalArithmetic.isDecimal(type)) {
            exact = true;
            throw new Changed();
        }
    }

    /** Sums of nothing but numbers, such as 0.10 + 0.20 - 0.30. */
    private static boolean isLiteralArithmetic(Node node) {
        boolean arithmetic =
                node instanceof Node.Binary binary && Set.of("+", "-", "*").contains(binary.operator());
        List<Node> operands = node instanceof Node.Comparison chain ? chain.operands() : node.alwaysEvaluated();
        return (arithmetic || node instanceof Node.Unary || node instanceof Node.Comparison)
                && operands.stream()
                        .allMatch(operand -> operand instanceof Node.Constant constant
                                ? constant.value() instanceof Number
                                : isLiteralArithmetic(operand));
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
    boolean demote(List<Assumptions.Assumption> assumptions) {
        int before = reasons.size();
        assumptions.forEach(assumption -> reasons.putIfAbsent(
                new Span(root.span().text(), assumption.start(), assumption.end()), assumption.what()));
        if (!assumptions.isEmpty() && reasons.size() == before) {
            throw new IllegalStateException("a part that is interpreted is still in doubt");
        }
        return !assumptions.isEmpty();
    }
}
