package dev.pintail.plan.optimize;

import dev.pintail.plan.Job;
import dev.pintail.plan.LookupIndex;
import java.util.Optional;
import java.util.PrimitiveIterator;

/** One rewrite of a job. The data may decide whether it pays, but never what the job gives. */
public interface Rule {
    /** Empty if it does not fire. */
    Optional<Job> apply(Job job, Context context);

    /**
     * @param mayAssume whether a rule may rest on something that it checks as the rows pass
     * @param indexes the numbers for {@link LookupIndex}es that are still free. The lower half is for joins.
     */
    record Context(CardinalitySampler sampler, boolean mayAssume, PrimitiveIterator.OfInt indexes) {}
}
