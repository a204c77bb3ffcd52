package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import java.util.List;
import java.util.Map;

/** Python's statements, as far as functions that compile use them. */
sealed interface Statement {
    Span span();

    record Assign(Span span, Node target, Node value) implements Statement {}

    record Delete(Span span, Node target) implements Statement {}

    record Evaluate(Span span, Node value) implements Statement {}

    record If(Span span, Node test, List<Statement> then, List<Statement> otherwise) implements Statement {}

    record For(Span span, Node target, Node source, List<Statement> body) implements Statement {}

    record Return(Span span, Node value) implements Statement {}

    record Raise(Span span, Node exception) implements Statement {}

    /** {@code break} if it leaves the loop, else {@code continue}. */
    record Jump(Span span, boolean leaves) implements Statement {}

    /** @param defaults of the last parameters */
    record Define(Span span, String name, List<String> parameters, List<Node> defaults, List<Statement> body)
            implements Statement {}

    /** @param names each name that it binds, with the dotted name that it stands for */
    record Import(Span span, Map<String, String> names) implements Statement {}

    /** @param defines the name of the function that it defines, or "" */
    record Other(Span span, String what, String defines) implements Statement {}
}
