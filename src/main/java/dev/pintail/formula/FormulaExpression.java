package dev.pintail.formula;

import dev.pintail.formula.value.Attempt;
import dev.pintail.formula.value.Cells;
import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.Operand;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.python.CompiledExpression;
import dev.pintail.python.PythonExpressions;
import dev.pintail.python.Scope;
import java.util.List;
import java.util.function.Function;

/** Compiles one Excel formula into a block. The rows in which it gives an error value fail in that block. */
public final class FormulaExpression implements CompiledExpression {
    private final FormulaContext context;
    private final FormulaCompiler compiler;
    private final FormulaNode root;

    public FormulaExpression(String source, Scope scope, Block block) {
        this.context = new FormulaContext(scope, block);
        this.compiler = new FormulaCompiler(context);
        this.root = FormulaParser.parse(source, scope.schema().names());
    }

    @Override
    public Expr value() {
        return compile(value -> Cells.write(context, value));
    }

    @Override
    public Expr truth() {
        return context.block().let("test", Exprs.isTrue(compile(value -> Coercions.truth(context, value))));
    }

    /** Its truth, or None in a row where it orders a blank cell or calculates with a blank date. */
    @Override
    public Expr decision() {
        context.leaveBlanksUndecided();
        return compile(value -> Coercions.truth(context, value));
    }

    private Expr compile(Function<Operand, Expr> result) {
        Attempt<Expr> attempt = Attempt.of(context.block(), () -> compiler.converted(root, result));
        Expr blank = attempt.hasNoValue();
        return context.let(Exprs.when(Exprs.not(blank), attempt.unlessNoValue(blank)));
    }

    @Override
    public List<Field> fields() {
        return compiler.fields();
    }

    @Override
    public List<PythonExpressions.Ordering> orderings() {
        return List.copyOf(context.orderings());
    }
}
