package dev.pintail.formula.value;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import org.jspecify.annotations.Nullable;

/**
 * A named value of one type.
 *
 * @param mayBeBlank whether None, or '' in a text, stands for a blank cell. Otherwise it is None only in a row that has an error.
 * @param cell the column that it comes from unchanged
 */
public record Scalar(
        Expr expr, boolean mayBeBlank, @Nullable Field cell) {
    public static final Scalar BLANK = new Scalar(Exprs.NONE, true, null);

    /** In the order in which Excel sorts values of different kinds. */
    public enum Kind {
        BLANK,
        NUMBER,
        DATE,
        TEXT,
        BOOLEAN,
        LIST
    }

    static Scalar of(Expr named) {
        return new Scalar(named, false, null);
    }

    public Kind kind() {
        return switch (expr.type().kind()) {
            case NONE -> Kind.BLANK;
            case INTEGER, DECIMAL, FLOAT -> Kind.NUMBER;
            case DATE, TIMESTAMP -> Kind.DATE;
            case TEXT -> Kind.TEXT;
            case BOOLEAN -> Kind.BOOLEAN;
            case LIST, JSON -> Kind.LIST;
        };
    }

    public boolean is(Kind wanted) {
        return kind() == wanted;
    }

    public Expr isBlank() {
        return mayBeBlank ? Exprs.isEmpty(expr) : Exprs.FALSE;
    }

    /** The value, with this in place of None. */
    public Expr orElse(Object blank) {
        return mayBeBlank
                ? Exprs.coalesce(
                        expr,
                        Exprs.cast(
                                Exprs.expr(blank),
                                is(Kind.BLANK) ? Exprs.expr(blank).type() : expr.type()))
                : expr;
    }

    /** Refuses a column that holds nothing but text, where numbers or dates are needed. */
    public void refuseTextColumn(Kind needed) {
        if (cell != null && cell.type().is(Type.Kind.TEXT)) {
            String what = needed == Kind.DATE ? "dates" : "numbers";
            throw Diagnostic.invalid("Column " + Wording.quote(cell.name()) + " is still text, and " + what
                            + " are needed here.")
                    .withHint("Add a convert" + what + " step first.")
                    .error();
        }
    }
}
