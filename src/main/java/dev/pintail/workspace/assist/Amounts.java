package dev.pintail.workspace.assist;

import dev.pintail.format.layout.ColumnNameHeuristics;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.inspect.ColumnProfile;
import java.util.Optional;

/** Tells the numbers that may be added up from ratios, ids and years. */
final class Amounts {
    private static final int FIRST_YEAR = 1900;
    private static final int LAST_YEAR = 2100;
    /** So few values may count up by chance. */
    private static final int FEW = 4;
    /** Whole numbers from here up that are all about as great are ids or phone numbers. */
    private static final double LONG_ID = 1e7;

    private Amounts() {}

    /** @param profile without it, the name alone decides */
    static boolean areIn(Field field, Optional<ColumnProfile> profile) {
        return field.type().isNumber()
                && !ColumnNameHeuristics.isNeverSummed(field.name())
                && profile.flatMap(known -> known.range().filter(range -> isOther(known, range)))
                        .isEmpty();
    }

    private static boolean isOther(ColumnProfile profile, ColumnProfile.Range range) {
        Type type = profile.field().type();
        if (type.is(Type.Kind.FLOAT) || type.scale() > 0) {
            // Money has two places, so small amounts are not taken for shares.
            return type.scale() != 2 && range.least() >= -1 && range.greatest() <= 1;
        }
        double spread = range.greatest() - range.least();
        boolean years = range.least() >= FIRST_YEAR && range.greatest() <= LAST_YEAR;
        boolean unique = profile.distinct() == profile.rows() && profile.rows() > FEW;
        return years
                || (unique
                        && (spread + 1 == profile.rows() || (range.least() >= LONG_ID && spread < range.least() / 10)));
    }
}
