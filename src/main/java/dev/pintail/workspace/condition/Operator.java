package dev.pintail.workspace.condition;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/** The tests that a condition's pickers offer. */
public enum Operator {
    IS("is", "=", 1),
    IS_NOT("is not", "<>", 1),
    ONE_OF("is one of", "", Integer.MAX_VALUE),
    NONE_OF("is none of", "", Integer.MAX_VALUE),
    CONTAINS("contains", "", 1),
    LACKS("does not contain", "", 1),
    BEGINS("begins with", "", 1),
    ENDS("ends with", "", 1),
    EXACTLY("is exactly", "", 1),
    GREATER("is greater than", ">", 1),
    AT_LEAST("is at least", ">=", 1),
    LESS("is less than", "<", 1),
    AT_MOST("is at most", "<=", 1),
    BETWEEN("is between", "", 2),
    TRUE("is true", "", 0),
    FALSE("is false", "", 0),
    BLANK("is blank", "", 0),
    NOT_BLANK("is not blank", "", 0);

    private final String label;
    private final String sign;
    private final int mostValues;

    Operator(String label, String sign, int mostValues) {
        this.label = label;
        this.sign = sign;
        this.mostValues = mostValues;
    }

    public static List<Operator> offeredFor(ValueKind kind) {
        return Arrays.stream(values()).filter(operator -> operator.suits(kind)).toList();
    }

    boolean suits(ValueKind kind) {
        return switch (this) {
            case BLANK, NOT_BLANK -> true;
            case TRUE, FALSE -> kind == ValueKind.FLAG;
            case CONTAINS, LACKS, BEGINS, ENDS, EXACTLY -> kind == ValueKind.TEXT;
            default -> kind != ValueKind.FLAG;
        };
    }

    public String label(ValueKind kind) {
        if (kind != ValueKind.DATE && kind != ValueKind.TIME) {
            return label;
        }
        return switch (this) {
            case GREATER -> "is after";
            case AT_LEAST -> "is on or after";
            case LESS -> "is before";
            case AT_MOST -> "is on or before";
            default -> label;
        };
    }

    /** The formula's operator, or "" if it takes more than one. */
    String sign() {
        return sign;
    }

    public int mostValues() {
        return mostValues;
    }

    public int leastValues() {
        return mostValues == Integer.MAX_VALUE ? 1 : mostValues;
    }

    /** Whether another column may stand in place of its value. */
    public boolean takesColumn() {
        return !sign.isEmpty();
    }

    public boolean orders() {
        return EnumSet.range(GREATER, BETWEEN).contains(this);
    }

    /** As in Excel's filters, a blank cell passes only the tests that exclude something. */
    public boolean passesBlanks() {
        return this == IS_NOT || this == NONE_OF || this == LACKS || this == BLANK;
    }
}
