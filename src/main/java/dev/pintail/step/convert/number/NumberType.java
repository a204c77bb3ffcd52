package dev.pintail.step.convert.number;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Fix;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import java.util.Optional;

/**
 * The type of a converted column.
 *
 * @param fixed whether an option has fixed it (a decimal's scale), so that a value which does not fit fails its row
 */
record NumberType(Type type, boolean fixed) {
    private static final int FLOAT_RANGE = 308;

    /** So that a column of long fractions can still be multiplied by a thousand. */
    private static final int LEAST_WHOLE_DIGITS = 6;

    /** A fixed scale leaves room for this many digits, so that the column's type hardly ever depends on the rows. */
    private static final int USUAL_WHOLE_DIGITS = 12;

    static boolean isGiven(LoweringContext step) {
        return step.find(ConvertNumbers.TYPE_OPTION).isPresent()
                || step.find(ConvertNumbers.PLACES).isPresent();
    }

    static NumberType of(LoweringContext step, Field field, NumberEvidence.Size size) {
        Optional<Long> places = step.find(ConvertNumbers.PLACES);
        String given = step.find(ConvertNumbers.TYPE_OPTION).orElse("");
        int digits = size.wholeDigits() + size.neededScale();
        int mostScale = given.isEmpty() ? Type.MOST_SCALE : Type.MOST_DIGITS;
        if (places.isPresent()) {
            int whole = Math.max(USUAL_WHOLE_DIGITS, size.wholeDigits());
            return new NumberType(Type.decimal(whole, places.get().intValue()), true);
        } else if (given.equals("integer") || (given.isEmpty() && size.writtenScale() == 0 && size.fitsInteger())) {
            return new NumberType(Type.INTEGER, !given.isEmpty());
        } else if (!given.equals("float") && digits <= Type.MOST_DIGITS && size.neededScale() <= mostScale) {
            int room = Math.min(mostScale, Type.MOST_DIGITS - size.wholeDigits());
            int whole = Math.max(LEAST_WHOLE_DIGITS, size.wholeDigits());
            return new NumberType(Type.decimal(whole, Math.min(size.writtenScale(), room)), false);
        } else if (given.equals("float")
                || (given.isEmpty() && size.fitsFloat() && size.wholeDigits() <= FLOAT_RANGE)) {
            return new NumberType(Type.FLOAT, !given.isEmpty());
        }
        String option = ConvertNumbers.TYPE_OPTION.name();
        throw Diagnostic.failed("Column " + Wording.quote(field.name()) + " needs "
                        + Wording.count(size.wholeDigits(), "digit") + " before the point and " + size.neededScale()
                        + " after it, which is more than an exact number has room for.")
                .withHint("Set 'number_type' to 'float' to round them.")
                .withFix(new Fix("Round to floats", option, "float"))
                .inOption(option)
                .error();
    }
}
