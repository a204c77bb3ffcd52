package dev.pintail.formula.value;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;

/** Excel's error values. One fails its row, with a reason that starts with its code. */
public enum FormulaError {
    DIVISION("#DIV/0!"),
    VALUE("#VALUE!"),
    NUMBER("#NUM!"),
    NOT_AVAILABLE("#N/A"),
    REFERENCE("#REF!");

    private final String code;

    FormulaError(String code) {
        this.code = code;
    }

    public String because(String cause) {
        return code + " (" + cause + ")";
    }

    boolean caused(Expr reason) {
        return Exprs.constant(reason, String.class)
                .filter(text -> text.startsWith(code))
                .isPresent();
    }
}
