package dev.pintail.formula;

import java.util.List;

/**
 * A word or a sign of a formula.
 *
 * @param values what it stands for, without quotes or brackets: one text, or for a range its two columns
 */
public record FormulaToken(Kind kind, int start, int end, List<String> values) {
    public enum Kind {
        NUMBER,
        TEXT,
        ERROR_VALUE,
        /** In square brackets without an @, which in Excel may be the whole column. */
        COLUMN,
        CELL,
        CELL_RANGE,
        NAME,
        /** A name with an opening bracket after it. */
        FUNCTION,
        SIGN,
        UNCLOSED_TEXT,
        UNCLOSED_COLUMN,
        END
    }

    public String value() {
        return values.get(0);
    }

    public boolean isSign(String... signs) {
        return kind == Kind.SIGN && List.of(signs).contains(value());
    }

    public boolean namesColumns() {
        return kind == Kind.COLUMN || kind == Kind.CELL || kind == Kind.CELL_RANGE;
    }
}
