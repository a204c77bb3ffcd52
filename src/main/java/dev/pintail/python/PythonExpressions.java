package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one Python expression into a block. The rows for which Python would raise fail in that block. A part that
 * SQL cannot compute exactly, for the rows that there are, goes to the interpreter, and the compiler starts again.
 */
public final class PythonExpressions implements CompiledExpression {
    private final Scope scope;
    private final Block block;
    private final Node root;
    private final InterpretedParts interpreted;
    private final CompilationContext.@Nullable Parameter parameter;
    private Findings findings = new Findings();

    /** Text columns and constants that are compared by order, as they are. */
    public record Ordering(List<Field> columns, List<String> constants) {}

    /** What one attempt at compiling has found. The orderings include those of parts that SQL has since given up. */
    record Findings(Set<Field> fields, List<Diagnostic> diagnostics, Set<Ordering> orderings, Set<Field> repeated) {
        Findings() {
            this(new LinkedHashSet<>(), new ArrayList<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
        }

        Findings forRetry() {
            return new Findings(new LinkedHashSet<>(), new ArrayList<>(), orderings, repeated);
        }
    }

    /** @param subject the column with whose value a lambda is called; without one it gets the row */
    public PythonExpressions(String source, @Nullable Field subject, Scope scope, Block block) {
        this.scope = scope;
        this.block = block;
        Node whole = PythonParser.parse(source, scope.schema().names());
        BareNames.refuseShadowed(source, scope.schema().names());
        this.root = whole instanceof Node.Lambda lambda ? lambda.body() : whole;
        this.parameter = whole instanceof Node.Lambda lambda ? parameter(lambda, subject) : null;
        this.interpreted = new InterpretedParts(root);
    }

    private static CompilationContext.Parameter parameter(Node.Lambda lambda, @Nullable Field subject) {
        if (lambda.parameters().size() != 1) {
            throw Diagnostic.invalid("The lambda must take one argument: "
                            + (subject == null ? "the row." : "the value of " + Wording.quote(subject.name()) + "."))
                    .at(lambda.span())
                    .error();
        }
        return new CompilationContext.Parameter(lambda.parameters().get(0), subject);
    }

    @Override
    public Expr value() {
        return compile(compiler -> compiler.column(root));
    }

    @Override
    public Expr truth() {
        return compile(compiler -> compiler.truth(root));
    }

    @Override
    public Expr decision() {
        return compile(compiler -> compiler.decision(root));
    }

    @Override
    public List<Field> fields() {
        return List.copyOf(findings.fields);
    }

    @Override
    public Set<Field> repeated() {
        return findings.repeated;
    }

    @Override
    public List<Ordering> orderings() {
        return List.copyOf(findings.orderings);
    }

    private Expr compile(Function<ExpressionCompiler, Expr> result) {
        Runnable forget = block.mark();
        while (true) {
            findings = findings.forRetry();
            try {
                Expr expr = DiagnosticException.placing(
                        diagnostic -> diagnostic.at(root.span()),
                        () -> result.apply(new ExpressionCompiler(
                                new CompilationContext(scope, interpreted, findings, parameter), block)));
                if (!interpreted.demote(Assumptions.settle(scope, block))) {
                    findings.diagnostics.stream().distinct().forEach(scope::report);
                    return expr;
                }
            } catch (InterpretedParts.Changed again) {
                // The compiler starts again.
            }
            forget.run();
        }
    }

    /** The type of an expression's value in Python's words, for an editor; empty if it takes data to know. */
    public static Optional<String> typeOf(String source, Schema schema) {
        try {
            Node node = PythonParser.parse(source, schema.names());
            Value value = new ExpressionCompiler(
                            new CompilationContext(
                                    new WithoutRows(schema), InterpretedParts.exact(node), new Findings(), null),
                            new Block())
                    .value(node);
            Value first = value instanceof Value.Union union
                    ? union.alternatives().get(0).value()
                    : value;
            return Optional.of(first instanceof Value.Module module ? "module " + module.name() : first.typeName());
        } catch (DiagnosticException | UntranslatableException | InterpretedParts.Changed unknown) {
            return Optional.empty();
        }
    }

    private record WithoutRows(Schema schema) implements Scope {
        @Override
        public Map<String, Expr> meta() {
            return Map.of();
        }

        @Override
        public Map<String, String> parameters() {
            return Map.of();
        }

        @Override
        public Set<String> observe(Expr text) {
            throw new UntranslatableException("a value whose type depends on the rows");
        }

        @Override
        public Found lookUp(String id, Expr key) {
            throw new UntranslatableException("a lookup");
        }

        @Override
        public Map<String, Object> environment(String mentions) {
            return Map.of();
        }

        @Override
        public boolean isForExport() {
            return false;
        }

        @Override
        public void report(Diagnostic diagnostic) {}
    }
}
