package dev.pintail.formula.value;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.List;
import java.util.Optional;

/** The value of a part of a formula. Its type may differ from row to row, as that of IF([Qty]>0,[Qty],"none") does. */
public record Operand(List<Alternative> alternatives) {
    public static final Operand BLANK = of(Scalar.BLANK);

    /** @param condition a named value, which is true for just one alternative in each row */
    public record Alternative(Expr condition, Scalar scalar) {}

    public static Operand of(Scalar scalar) {
        return new Operand(List.of(new Alternative(Exprs.TRUE, scalar)));
    }

    /** Its value, if that has one type in all rows. */
    public Optional<Scalar> only() {
        return alternatives.size() == 1 ? Optional.of(alternatives.get(0).scalar) : Optional.empty();
    }

    public boolean mayBe(Scalar.Kind kind) {
        return alternatives.stream().anyMatch(each -> each.scalar.is(kind));
    }
}
