package dev.pintail.formula.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Wording;
import dev.pintail.formula.FormulaCompiler;
import dev.pintail.formula.FormulaNode;
import dev.pintail.formula.value.Coercions;
import dev.pintail.formula.value.FormulaContext;
import dev.pintail.formula.value.FormulaError;
import dev.pintail.formula.value.Operand;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of a call, counted from 0. Each is compiled when it is asked for, so its errors count in the current branch. */
public record CallArguments(FormulaCompiler compiler, FormulaNode.Call node) {
    /** The engine refuses places that are much larger. */
    private static final long BEYOND_ANY_TEXT = 1_000_000_000;

    FormulaContext context() {
        return compiler.context();
    }

    Block block() {
        return context().block();
    }

    Expr let(Expr value) {
        return context().let(value);
    }

    int size() {
        return node.arguments().size();
    }

    FormulaNode argument(int index) {
        return node.arguments().get(index);
    }

    /** Whether it is there, and not left empty. */
    boolean has(int index) {
        return index < size() && !(argument(index) instanceof FormulaNode.Omitted);
    }

    Operand value(int index) {
        return compiler.value(argument(index));
    }

    private Expr as(int index, BiFunction<FormulaContext, Operand, Expr> coercion) {
        return compiler.converted(argument(index), value -> coercion.apply(context(), value));
    }

    Expr number(int index) {
        return as(index, Coercions::number);
    }

    Expr real(int index) {
        return as(index, Coercions::real);
    }

    Expr real(int index, double absent) {
        return has(index) ? real(index) : Exprs.expr(absent);
    }

    Expr whole(int index) {
        return as(index, Coercions::whole);
    }

    Expr whole(int index, long absent) {
        return has(index) ? whole(index) : Exprs.expr(absent);
    }

    /** A count or a place. Rows fail in which it is less than it may be. */
    Expr atLeast(int index, long least, long absent) {
        Expr count = index < size() ? whole(index) : Exprs.expr(absent);
        Expr tooSmall = Exprs.constant(count, Long.class)
                .map(known -> Exprs.expr(known < least))
                .orElseGet(() -> Op.LESS.of(count, least));
        fail(tooSmall, FormulaError.VALUE, "got less than " + least + " for " + parameter(index));
        return Exprs.constant(count, Long.class)
                .map(known -> Exprs.expr(Math.max(least, Math.min(known, BEYOND_ANY_TEXT))))
                .orElseGet(() -> let(Op.LEAST.of(Op.GREATEST.of(count, least), BEYOND_ANY_TEXT)));
    }

    Expr text(int index) {
        return as(index, Coercions::text);
    }

    Expr truth(int index) {
        return as(index, Coercions::truth);
    }

    Expr truth(int index, boolean absent) {
        return index < size() ? truth(index) : Exprs.expr(absent);
    }

    /** A date or a timestamp. */
    Expr time(int index) {
        return as(index, Coercions::time);
    }

    Expr date(int index) {
        return let(Exprs.cast(time(index), Type.DATE));
    }

    String constantText(int index) {
        return constant(index, text(index), String.class);
    }

    long constantWhole(int index, long absent) {
        return constant(index, whole(index, absent), Long.class);
    }

    boolean constantTruth(int index, boolean absent) {
        return constant(index, truth(index, absent), Boolean.class);
    }

    <T> T constant(int index, Expr value, Class<T> type) {
        return Exprs.constant(value, type)
                .orElseThrow(() -> refusal(
                        index,
                        "must be the same in every row",
                        "Type it into the formula. To choose between several, put an IF around the whole " + node.name()
                                + "."));
    }

    /** @param problem words that follow "In NAME, parameter" */
    DiagnosticException refusal(int index, String problem, @Nullable String hint) {
        return Diagnostic.invalid("In " + node.name() + ", " + parameter(index) + " " + problem + ".")
                .withHint(hint)
                .at(index < size() ? argument(index).span() : node.span())
                .error();
    }

    private String parameter(int index) {
        return FormulaFunctions.called(node).parameterAt(index).orElseThrow();
    }

    /** @param cause words that follow the function's name */
    void fail(Expr condition, FormulaError error, String cause) {
        context().fail(condition, error, node.name() + " " + cause);
    }

    Operand error(FormulaError error, String cause) {
        return context().error(error, node.name() + " " + cause);
    }

    /** An argument that may be an array or a range, as its single values. */
    List<FormulaNode> items(int index) {
        return compiler.rows(argument(index)).stream().flatMap(List::stream).toList();
    }

    /** The same for all arguments from this one on. */
    List<FormulaNode> itemsFrom(int index) {
        return IntStream.range(index, size())
                .mapToObj(this::items)
                .flatMap(List::stream)
                .toList();
    }

    /** Refuses a lone [Cost] as a list, which to Excel is the whole column. */
    void refuseWholeColumn(int index, String hint) {
        if (argument(index) instanceof FormulaNode.Cell cell && !cell.thisRow()) {
            throw Diagnostic.invalid(node.name() + " would need the whole column " + Wording.quote(cell.column())
                            + ", and a formula sees only its own row.")
                    .withHint(hint)
                    .at(cell.span())
                    .error();
        }
    }

    /** The value for the first of so many tests that holds. A test counts only where those before it do not hold. */
    Operand first(int count, IntFunction<Expr> test, IntFunction<Operand> value, Supplier<Operand> otherwise) {
        return from(0, count, test, value, otherwise);
    }

    private Operand from(
            int index, int count, IntFunction<Expr> test, IntFunction<Operand> value, Supplier<Operand> otherwise) {
        return index == count
                ? otherwise.get()
                : context()
                        .choose(
                                test.apply(index),
                                () -> value.apply(index),
                                () -> from(index + 1, count, test, value, otherwise));
    }
}
