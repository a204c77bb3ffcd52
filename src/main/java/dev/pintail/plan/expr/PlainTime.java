package dev.pintail.plan.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to write times in digits, for which Pintail's own engine has a shortcut. */
@SuppressWarnings("EnumOrdinal") // The numbers last only as long as a query.
public record PlainTime(List<Part> parts) {
    private static final int BITS = 4;
    private static final int MOST_PARTS = 15;

    /** A code of strptime's, or a character that stands for itself. */
    public enum Part {
        YEAR("%Y"),
        MONTH("%m"),
        DAY("%d"),
        HOUR("%H"),
        MINUTE("%M"),
        SECOND("%S"),
        FRACTION("%f"),
        DASH("-"),
        SLASH("/"),
        POINT("."),
        COLON(":"),
        SPACE(" "),
        T("T"),
        Z("Z");

        public final String code;

        Part(String code) {
            this.code = code;
        }
    }

    /**
     * The same timestamp as {@code exact}, which must read by this format all text that has a year from 1000 to 9998,
     * and two digits for minutes and for seconds.
     */
    public static Expr shortcut(Expr text, String format, Expr exact) {
        long packed = 0;
        int count = 0;
        for (int at = 0; at < format.length(); count++) {
            Part part = partAt(format, at);
            if (part == null || count == MOST_PARTS) {
                return exact;
            }
            packed |= (part.ordinal() + 1L) << (BITS * count);
            at += part.code.length();
        }
        // One character must stand between two numbers.
        boolean separated = format.matches("(?:%.[^%])*(?:%.)?");
        return separated && text.type().is(Type.Kind.TEXT)
                ? Op.SHORTCUT.of(Op.PLAIN_TIME.of(packed, text), exact)
                : exact;
    }

    private static @Nullable Part partAt(String format, int at) {
        for (Part part : Part.values()) {
            if (format.startsWith(part.code, at)) {
                return part;
            }
        }
        return null;
    }

    /** From the operand of {@link Op#PLAIN_TIME}. */
    public static PlainTime of(long packed) {
        List<Part> parts = new ArrayList<>();
        for (long rest = packed; rest != 0; rest >>>= BITS) {
            parts.add(Part.values()[(int) (rest & ((1 << BITS) - 1)) - 1]);
        }
        return new PlainTime(parts);
    }
}
