package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's syntax, with each part's place in the text that the user wrote. Operators are spelt as in Python. */
sealed interface Node {
    Span span();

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

    record Dict(Span span, List<Node> keys, List<Node> values) implements Node {}

    /** Valid Python that the compiler does not look into. */
    record Other(Span span, String what) implements Node {}
}
