package dev.pintail.step.io.sheet;

import dev.pintail.format.workbook.CellFormat;
import java.util.Optional;

/**
 * What a column's lineage says about its values.
 *
 * @param format the one that its source had
 * @param factor by which constants have multiplied it since; NaN if that varies. Of a constant, its size.
 */
record Quantity(Kind kind, Optional<CellFormat> format, double factor) {
    static final Quantity UNKNOWN = of(Kind.PLAIN);
    private static final double TOLERANCE = 1e-9;

    enum Kind {
        CONSTANT,
        PLAIN,
        /** A sum or a count. */
        TOTAL,
        /** Such as an average or a running total, whose own sum means nothing. */
        STATISTIC,
        RATIO,
        /** It names a row or a group, as a year, a row number or the key of a join does. */
        LABEL
    }

    static Quantity of(Kind kind) {
        return new Quantity(kind, Optional.empty(), 1);
    }

    static Quantity constant(double size) {
        return new Quantity(Kind.CONSTANT, Optional.empty(), size);
    }

    Quantity as(Kind other) {
        return new Quantity(other, format, factor);
    }

    /** An amount that has been scaled may be in cents, in thousands or in another currency. */
    boolean isUnscaled() {
        return Math.abs(factor - 1) < TOLERANCE;
    }

    Optional<CellFormat> validFormat() {
        return format.filter(unused -> isUnscaled());
    }

    boolean isMoney() {
        return validFormat().filter(CellFormat::hasUnit).isPresent();
    }

    boolean isPercent() {
        return validFormat().filter(CellFormat::isPercent).isPresent();
    }

    /** A sum of the two, which therefore have one unit. */
    Quantity plus(Quantity other) {
        if (format.isPresent() == other.format.isPresent() || kind == Kind.CONSTANT || other.kind == Kind.CONSTANT) {
            return or(other);
        }
        Optional<CellFormat> known = format.or(() -> other.format);
        return new Quantity(kind, known, factor).or(new Quantity(other.kind, known, other.factor));
    }

    /** Either of the two, as in two branches or two files. It has a unit only if both have that. */
    Quantity or(Quantity other) {
        if (kind == Kind.CONSTANT && other.kind == Kind.CONSTANT) {
            // Zero and None fit any scale.
            return factor == 0 || other.factor == 0
                    ? constant(Math.max(factor, other.factor))
                    : constant(sameFactor(other));
        } else if (kind == Kind.CONSTANT || other.kind == Kind.CONSTANT) {
            return kind == Kind.CONSTANT ? other : this;
        }
        Optional<CellFormat> shared =
                format.filter(own -> other.format.filter(own::hasUnitOf).isPresent());
        return new Quantity(later(other), shared, sameFactor(other));
    }

    private double sameFactor(Quantity other) {
        return Math.abs(factor - other.factor) <= TOLERANCE * factor ? factor : Double.NaN;
    }

    private Kind later(Quantity other) {
        if ((kind == Kind.LABEL) != (other.kind == Kind.LABEL)) {
            return kind == Kind.LABEL ? other.kind : kind;
        }
        return kind.compareTo(other.kind) > 0 ? kind : other.kind;
    }

    /** @param counts whether the other is a whole number. Any other factor but a percentage may be a rate of exchange. */
    Quantity times(Quantity other, boolean counts) {
        if (other.kind == Kind.CONSTANT) {
            return new Quantity(kind, format, factor * other.factor);
        }
        boolean keepsUnit = isMoney() && !other.isMoney() && (counts || other.isPercent());
        return new Quantity(Kind.PLAIN, format.filter(unused -> keepsUnit), factor * other.factor);
    }

    /** @param counts as in {@link #times} */
    Quantity over(Quantity other, boolean counts) {
        if (other.kind == Kind.CONSTANT) {
            return new Quantity(kind, format, factor / other.factor);
        }
        boolean keepsUnit = isMoney() && !other.isMoney() && counts;
        return new Quantity(Kind.RATIO, format.filter(unused -> keepsUnit), factor / other.factor);
    }
}
