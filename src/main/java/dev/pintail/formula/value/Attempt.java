package dev.pintail.formula.value;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.List;
import java.util.function.Supplier;

/** A value together with the errors that it would raise, for functions such as IFERROR. */
public record Attempt<T>(Block block, T value, List<Expr.When> errors) {
    /** Excel counts a blank date as 0 January 1900. Here it travels as an error does, and leaves the result blank. */
    static final Expr NO_VALUE = Exprs.expr("no value");

    public static <T> Attempt<T> of(Block block, Supplier<T> body) {
        int from = block.count(Block.Concern.FAILURE);
        T value = body.get();
        return new Attempt<>(block, value, block.withdraw(Block.Concern.FAILURE, from));
    }

    /** Never None, like the next two. */
    public Expr failed() {
        return any(errors);
    }

    /** Whether the row's first error is this one. */
    public Expr failedWith(FormulaError error) {
        return block.let(
                "failed",
                Exprs.cases(
                        errors.stream()
                                .map(each -> new Expr.When(each.condition(), Exprs.expr(error.caused(each.value()))))
                                .toList(),
                        Exprs.FALSE));
    }

    public Expr hasNoValue() {
        return any(errors.stream().filter(each -> each.value().equals(NO_VALUE)).toList());
    }

    private Expr any(List<Expr.When> some) {
        return block.let(
                "failed",
                Exprs.isTrue(Exprs.or(some.stream().map(Expr.When::condition).toList())));
    }

    /** The value. Its errors are raised in the current branch, but for the rows in which they have been handled. */
    public T unless(Expr handled) {
        errors.forEach(each -> block.fail(Exprs.and(each.condition(), Exprs.not(handled)), each.value()));
        return value;
    }

    /** The same with the rows that have no value as the handled ones. */
    public T unlessNoValue(Expr met) {
        return new Attempt<>(
                        block,
                        value,
                        errors.stream()
                                .filter(each -> !each.value().equals(NO_VALUE))
                                .toList())
                .unless(met);
    }
}
