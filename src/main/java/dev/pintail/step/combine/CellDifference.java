package dev.pintail.step.combine;

import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.math.BigDecimal;
import java.util.Optional;

/** Whether two cells differ. None and '' are the same, and numbers go by their value, also where one is still text. */
record CellDifference(Block block, Optional<BigDecimal> tolerance) {
    /** The last bits of a float, as a share of its size. They are noise: 0.1 + 0.2 is 0.3 in a spreadsheet. */
    private static final double FLOAT_ERROR = 1e-15;
    /** A float holds so many digits. A longer number, or one with a zero in front, is an id. */
    private static final int LONGEST_NUMBER = 15;

    private static final String NUMBER = "-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?";

    /** Never None. */
    Expr of(String name, Column left, Column right) {
        Optional<Type> common = left.type().common(right.type()).filter(type -> !type.is(Type.Kind.JSON));
        if (common.isEmpty()) {
            Expr same = Op.SAME.of(Exprs.emptyAsNone(MixedKeys.text(left)), Exprs.emptyAsNone(MixedKeys.text(right)));
            return unless(same, close(number(left), number(right)));
        }
        Type type = common.get();
        Expr ours = block.let(Exprs.emptyAsNone(Casts.checked(block, name, left, type)));
        Expr theirs = block.let(Exprs.emptyAsNone(Casts.checked(block, name, right, type)));
        Expr near = Exprs.FALSE;
        if (type.is(Type.Kind.FLOAT)) {
            near = close(ours, theirs);
        } else if (type.isNumber() && tolerance.isPresent()) {
            near = Op.AT_MOST.of(Op.ABS.of(Op.SUBTRACT.of(ours, theirs)), tolerance.get());
        } else if (type.is(Type.Kind.TEXT) && tolerance.isPresent()) {
            near = close(number(ours), number(theirs));
        }
        return unless(Op.SAME.of(ours, theirs), near);
    }

    private static Expr unless(Expr same, Expr near) {
        return Exprs.when(same, false, Exprs.not(Exprs.isTrue(near)));
    }

    private Expr number(Expr cell) {
        if (cell.type().isNumber()) {
            return block.let(Exprs.when(Exprs.not(Exprs.isTrue(isLong(cell))), Exprs.cast(cell, Type.FLOAT)));
        }
        Expr text = block.let(Exprs.asText(cell));
        Expr plain = Exprs.and(Op.AT_MOST.of(Op.LENGTH.of(text), LONGEST_NUMBER), Op.REGEX_FULL_MATCH.of(text, NUMBER));
        return block.let(Exprs.when(plain, Exprs.cast(text, Type.FLOAT)));
    }

    private static Expr isLong(Expr number) {
        return number.type().is(Type.Kind.FLOAT) ? Exprs.FALSE : Casts.exceedsFloat(number);
    }

    private Expr close(Expr ours, Expr theirs) {
        Expr noise = Op.MULTIPLY.of(Op.GREATEST.of(Op.ABS.of(ours), Op.ABS.of(theirs)), FLOAT_ERROR);
        Expr gap = block.let(Op.ABS.of(Op.SUBTRACT.of(ours, theirs)));
        double allowed = tolerance.map(BigDecimal::doubleValue).orElse(0.0);
        return Exprs.and(Op.IS_FINITE.of(gap), Op.AT_MOST.of(gap, Op.ADD.of(noise, allowed)));
    }
}
