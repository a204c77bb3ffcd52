package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python's syntax, with each part's place in the text that the user wrote. Operators are spelt as in Python. */
sealed interface Node {
    Span span();

    /** Whether the interpreter can compute it apart from what is around it. */
    default boolean standsAlone() {
        return this instanceof Other other
                ? other.alone
                : !(this instanceof Loop loop && loop.type.equals("generator"));
    }

    /** The parts that Python evaluates whenever it evaluates this one. */
    default List<Node> alwaysEvaluated() {
        if (this instanceof Attribute attribute) {
            return List.of(attribute.owner);
        } else if (this instanceof Call call) {
            Node target = call.function instanceof Attribute method ? method.owner : call.function;
            return Stream.of(List.of(target), call.arguments, call.keywords.values())
                    .flatMap(Collection::stream)
                    .toList();
        } else if (this instanceof Index index) {
            return List.of(index.container, index.key);
        } else if (this instanceof Slice slice) {
            return List.of(slice.container, slice.start, slice.stop, slice.step);
        } else if (this instanceof Unary unary) {
            return List.of(unary.operand);
        } else if (this instanceof Binary binary) {
            return List.of(binary.left, binary.right);
        } else if (this instanceof Comparison chain) {
            return chain.operands.subList(0, 2);
        } else if (this instanceof Loop loop) {
            return List.of(loop.source);
        }
        return this instanceof Items items ? items.items : List.of();
    }

    /** @param value null, or a Boolean, Long, Double or String */
    record Constant(Span span, @Nullable Object value) implements Node {}

    /** {@code {Column Name}}. */
    record Cell(Span span, String column) implements Node {}

    record Name(Span span, String name) implements Node {}

    record Attribute(Span span, Node owner, String name) implements Node {}

    record Call(Span span, Node function, List<Node> arguments, Map<String, Node> keywords) implements Node {}

    record Index(Span span, Node container, Node key) implements Node {}

    /** A bound that is left out is the constant None. */
    record Slice(Span span, Node container, Node start, Node stop, Node step) implements Node {}

    record Unary(Span span, String operator, Node operand) implements Node {}

    record Binary(Span span, String operator, Node left, Node right) implements Node {}

    /** {@code and} or {@code or}. */
    record Logical(Span span, boolean and, List<Node> operands) implements Node {}

    record Comparison(Span span, List<String> operators, List<Node> operands) implements Node {}

    record Conditional(Span span, Node test, Node then, Node otherwise) implements Node {}

    /** @param type list, tuple or set */
    record Items(Span span, String type, List<Node> items) implements Node {}

    /** Stands in a dict for the key of {@code **other}. */
    record Spread(Span span) implements Node {}

    record Dict(Span span, List<Node> keys, List<Node> values) implements Node {}

    /** A comprehension with one {@code for}. Its type is list, set, generator, or dict with pairs as elements. */
    record Loop(Span span, String type, Node element, Node target, Node source, List<Node> conditions)
            implements Node {}

    /** Only a lambda that is the whole expression is called. */
    record Lambda(Span span, List<String> parameters, Node body) implements Node {}

    /** An f-string. */
    record Joined(Span span, List<Node> parts) implements Node {}

    /** A field of an f-string. */
    record Formatted(Span span, Node value, boolean asText, String spec) implements Node {}

    /** Valid Python that the compiler does not look into. */
    record Other(Span span, String what, boolean alone) implements Node {
        static final String LAMBDA = "a lambda";

        Other(Span span, String what) {
            this(span, what, true);
        }
    }
}
