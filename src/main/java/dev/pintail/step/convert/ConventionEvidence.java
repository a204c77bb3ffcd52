package dev.pintail.step.convert;

/**
 * What some rows say about one of the two conventions in which they may be written.
 *
 * @param support the values that can be read only in this convention
 * @param objections those that can be read only in the other
 * @param firm whether one of the objections is more than a likely typing error
 * @param ambiguous those that have another meaning in each
 */
public record ConventionEvidence(ValueCount support, ValueCount objections, boolean firm, ValueCount ambiguous) {
    /** Whether the rows are in the other convention, rather than in this one with a few bad values. */
    public boolean clearlyObject() {
        return objections.rows() > support.rows() && (firm || objections.rows() >= ambiguous.rows());
    }
}
