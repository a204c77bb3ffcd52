package dev.pintail.plan.optimize;

import dev.pintail.plan.Job;
import java.util.Optional;

/** One rewrite of a job. The data may decide whether it pays, but never what the job gives. */
public interface Rule {
    /** Empty if it does not fire. */
    Optional<Job> apply(Job job, Context context);

    /** @param uniqueKeys whether a rule may assume that no key stands twice in a lookup, provided that it checks that */
    record Context(CardinalitySampler sampler, boolean uniqueKeys) {}
}
