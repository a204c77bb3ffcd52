package dev.pintail.plan.expr;

import java.util.List;

/**
 * A way to write numbers that is so usual that Pintail's own engine has a shortcut for it: perhaps a minus, digits, and
 * perhaps a mark with more digits.
 *
 * @param whole the most digits before the mark
 * @param scale the most digits after it
 * @param grouped whether the other mark may stand between thousands
 */
public record PlainNumber(char mark, int whole, int scale, boolean grouped) {
    private static final int MASK = 0xff;

    /** The same number as {@code exact}, which must give one for all text that is written in this way. */
    public Expr shortcut(Expr text, Expr exact) {
        Type type = exact.type();
        boolean fits = type.is(Type.Kind.FLOAT)
                || (scale <= type.scale()
                        && whole + type.scale() <= Type.INTEGER_DIGITS
                        && type.precision() <= Type.INTEGER_DIGITS);
        long packed = mark | (whole << Byte.SIZE) | (scale << (2 * Byte.SIZE)) | ((grouped ? 1 : 0) << (3 * Byte.SIZE));
        return fits && text.type().is(Type.Kind.TEXT) && exact instanceof Expr.Cast
                ? Op.SHORTCUT.of(new Expr.Call(Op.PLAIN_NUMBER, List.of(Exprs.expr(packed), text), type), exact)
                : exact;
    }

    /** From the operand of {@link Op#PLAIN_NUMBER}. It is one number, since the engine spreads each constant over all rows. */
    public static PlainNumber of(long packed) {
        return new PlainNumber(
                (char) (packed & MASK),
                (int) (packed >> Byte.SIZE) & MASK,
                (int) (packed >> (2 * Byte.SIZE)) & MASK,
                packed >> (3 * Byte.SIZE) != 0);
    }

    public boolean groupsBy(int character) {
        return grouped && character == (mark == '.' ? ',' : '.');
    }
}
