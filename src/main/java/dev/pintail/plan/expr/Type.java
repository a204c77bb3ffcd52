package dev.pintail.plan.expr;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The type of a column or an expression. Any of them may hold None. */
public record Type(
        Kind kind, int precision, int scale, @Nullable Type element) {
    public static final int MOST_DIGITS = 38;

    /** The most decimal places that leave room for every integer before the point. */
    public static final int MOST_SCALE = 18;

    /** A float holds every integer up to this one. */
    public static final long EXACT_IN_FLOAT = 1L << 53;

    /** Every whole number of this many digits fits in an integer. */
    public static final int INTEGER_DIGITS = 18;

    public static final Type NONE = simple(Kind.NONE);
    public static final Type BOOLEAN = simple(Kind.BOOLEAN);
    public static final Type INTEGER = simple(Kind.INTEGER);
    public static final Type FLOAT = simple(Kind.FLOAT);
    public static final Type TEXT = simple(Kind.TEXT);
    public static final Type DATE = simple(Kind.DATE);
    public static final Type TIMESTAMP = simple(Kind.TIMESTAMP);
    public static final Type JSON = simple(Kind.JSON);

    public enum Kind {
        /** Holds nothing but None. */
        NONE,
        BOOLEAN,
        /** 64 bits. */
        INTEGER,
        DECIMAL,
        FLOAT,
        TEXT,
        DATE,
        TIMESTAMP,
        LIST,
        /** Nested values, or values that each keep a type of their own. */
        JSON
    }

    private static Type simple(Kind kind) {
        return new Type(kind, 0, 0, null);
    }

    /** The narrower of the engine's two decimal widths that holds so many digits before and after the point. */
    public static Type decimal(int wholeDigits, int scale) {
        return new Type(
                Kind.DECIMAL, wholeDigits + scale <= INTEGER_DIGITS ? INTEGER_DIGITS : MOST_DIGITS, scale, null);
    }

    public static Type listOf(Type item) {
        return new Type(Kind.LIST, 0, 0, item);
    }

    public Type item() {
        return Objects.requireNonNull(element, "only a list has items");
    }

    public boolean is(Kind wanted) {
        return kind == wanted;
    }

    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.FLOAT;
    }

    /** The digits before the point that an exact number of this type may have. */
    public int wholeDigits() {
        return kind == Kind.INTEGER ? INTEGER_DIGITS + 1 : precision - scale;
    }

    /** The type that holds the values of both as what they are: numbers as numbers, days as times. */
    public Optional<Type> common(Type other) {
        if (equals(other) || other.is(Kind.NONE)) {
            return Optional.of(this);
        } else if (is(Kind.NONE)) {
            return Optional.of(other);
        } else if (isNumber() && other.isNumber()) {
            if (is(Kind.FLOAT) || other.is(Kind.FLOAT)) {
                return Optional.of(FLOAT);
            }
            // The widest type, since sums declare more whole digits than any real value has.
            Type widest = decimal(MOST_DIGITS, Math.max(scale, other.scale));
            boolean cramped =
                    widest.scale > MOST_SCALE && Math.max(wholeDigits(), other.wholeDigits()) > widest.wholeDigits();
            return Optional.of(cramped ? FLOAT : widest);
        } else if (is(Kind.LIST) && other.is(Kind.LIST)) {
            return item().common(other.item()).map(Type::listOf);
        }
        boolean dayAndTime = EnumSet.of(kind, other.kind).equals(EnumSet.of(Kind.DATE, Kind.TIMESTAMP));
        return dayAndTime ? Optional.of(TIMESTAMP) : Optional.empty();
    }

    /** The name that users see. */
    public String label() {
        return switch (kind) {
            case NONE -> "empty";
            case JSON -> "nested";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }

    /** Written out, since linking the generated methods of a record with numbers adds 0.01 s to every run. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Type type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale
                && Objects.equals(element, type.element);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale, element);
    }
}
