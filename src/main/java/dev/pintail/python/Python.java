package dev.pintail.python;

import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.function.Unsupported;
import dev.pintail.function.Values;
import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Field;
import java.util.List;
import java.util.function.Supplier;

/** Compiles one Python expression into a block. The rows for which Python would raise fail in that block. */
public final class Python {
    private final Block block;
    private final Node root;
    private final Compiler compiler;

    public Python(String source, Scope scope, Block block) {
        this.block = block;
        this.root = PythonParser.parse(source, scope.schema().names());
        this.compiler = new Compiler(scope, block);
    }

    /** The expression's value, as a column holds it. */
    public Expr value() {
        return finish(() -> Values.column(block, compiler.value(root)));
    }

    /** The expression's truth; never None. */
    public Expr truth() {
        return finish(() -> compiler.truth(root));
    }

    /** The columns that it has been found to use. */
    public List<Field> fields() {
        return compiler.fields();
    }

    private Expr finish(Supplier<Expr> compile) {
        try {
            return DiagnosticException.placing(diagnostic -> diagnostic.at(root.span()), compile);
        } catch (Unsupported e) {
            throw e.at(root.span()).diagnostic().error();
        }
    }
}
