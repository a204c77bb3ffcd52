package dev.pintail.plan.optimize;

import dev.pintail.plan.Job;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies each rule once, in order. */
public final class Optimizer {
    public static final List<Rule> RULES = List.of(
            RescanSharedFiles.RULE,
            PivotAfterAggregation.RULE,
            PreAggregateBySourceColumns.RULE,
            MemoizeExpressions.RULE,
            EncodeGroupKeys.RULE,
            ReplaceJoinWithLookup.RULE,
            FindBestRowsFirst.RULE,
            ComputeWindowsFirst.RULE,
            SortBeforeFormatting.RULE);

    private final CardinalitySampler sampler;
    private final List<Rule> rules;

    public record Result(Job job, List<Rule> fired) {}

    /** @param engine answers the queries by which rules sample the data */
    public Optimizer(Function<Query, List<List<@Nullable Object>>> engine, List<Rule> rules) {
        this.sampler = new CardinalitySampler(engine);
        this.rules = rules;
    }

    public Result optimize(Job job, boolean mayAssume) {
        Rule.Context context = new Rule.Context(
                sampler,
                mayAssume,
                IntStream.rangeClosed(LookupIndex.MOST / 2 + 1, LookupIndex.MOST)
                        .iterator());
        List<Rule> fired = new ArrayList<>();
        Job current = job;
        for (Rule rule : rules) {
            Optional<Job> rewritten = rule.apply(current, context);
            rewritten.ifPresent(unused -> fired.add(rule));
            current = rewritten.orElse(current);
        }
        return new Result(current, fired);
    }

    /** For a query in which no check acts. */
    public Query optimize(Query query) {
        Query current = query;
        for (Rule rule : rules) {
            if (rule instanceof AggregateRule aggregates) {
                current = current.over(aggregates
                        .replacements(List.of(current), false, sampler)
                        .getOrDefault(current.rel(), current.rel()));
            }
        }
        return current;
    }
}
