package dev.pintail.plan;

/** How a relation's rows come from those of its input. */
public enum Lineage {
    SOURCE,
    /** One for one. */
    SAME_ROWS,
    /** Each is one of the input's; others are dropped. */
    FEWER_ROWS,
    /** Each is one of several that a row of the input became. */
    EXPANDS,
    /** Each is a row of either input, or a pair. */
    PAIRS,
    GROUPS,
    /** Each is a row of one of its inputs, and none is dropped. */
    STACKS
}
