package dev.pintail.plan.optimize;

import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RestartReason;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Groups by a number that stands for a long text, and looks the text up once for each group. The engine keeps such a text apart
 * from its group, so that each row would miss the processor's cache twice. The run starts again if the dictionary fills up.
 *
 * <pre>Aggregate(a, text)(Scan)  ->  Compute(text = decode(code))(Aggregate(a, code)(Compute(code = encode(text))(Scan)))</pre>
 */
final class EncodeGroupKeys {
    static final Rule RULE = EncodeGroupKeys::apply;

    /** Of a sample, at most this share may be distinct. That is some 50,000 values in all. */
    private static final double MOST_DISTINCT = 0.9;

    /** The engine holds a text of up to 12 bytes within its group. */
    private static final int LEAST_LENGTH = 13;

    private final Liveness live;
    private final Rule.Context context;

    private EncodeGroupKeys(Liveness live, Rule.Context context) {
        this.live = live;
        this.context = context;
    }

    static Optional<Job> apply(Job job, Rule.Context context) {
        List<Rel> nodes = Rels.inputsFirst(job.roots());
        if (!context.mayAssume() || nodes.stream().noneMatch(EncodeGroupKeys::mayHaveManyGroups)) {
            return Optional.empty();
        }
        EncodeGroupKeys rewrite = new EncodeGroupKeys(new Liveness(job.queries(), check -> true), context);
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        boolean fired = false;
        for (Rel rel : nodes) {
            Rel same = rel.withInputs(rel.inputs().stream().map(done::get).toList());
            Optional<Rel> encoded = mayHaveManyGroups(rel)
                    ? rewrite.source(rel).flatMap(scan -> rewrite.encoded((Rel.Aggregate) same, scan))
                    : Optional.empty();
            fired |= encoded.isPresent();
            done.put(rel, encoded.orElse(same));
        }
        return fired ? Optional.of(job.over(done)) : Optional.empty();
    }

    /** With one key there are no more groups than texts, and those that repeat fit in the cache. */
    private static boolean mayHaveManyGroups(Rel rel) {
        return rel instanceof Rel.Aggregate aggregate
                && aggregate.keys().size() > 1
                && Rels.bytes(rel) >= MemoizeExpressions.LEAST_BYTES;
    }

    /** The delimited file whose rows go to the aggregate, and nowhere else. */
    private Optional<Rel.Scan> source(Rel aggregate) {
        Rel link = aggregate.inputs().get(0);
        while (!live.isShared(link)
                && (Rels.isRowByRow(link)
                        || (link instanceof Rel.Join join && !join.joinType().keepsRight()))) {
            link = link.inputs().get(0);
        }
        return link instanceof Rel.Scan scan && !live.isShared(scan) && scan.source() instanceof Source.Delimited
                ? Optional.of(scan)
                : Optional.empty();
    }

    private Optional<Rel> encoded(Rel.Aggregate aggregate, Rel.Scan scan) {
        List<Column> keys = new ArrayList<>(aggregate.keys());
        List<Definition> codes = new ArrayList<>();
        List<Definition> texts = new ArrayList<>();
        for (Column key : aggregate.keys()) {
            if (scan.columns().contains(key) && context.indexes().hasNext() && isLongAndRepeats(scan, key)) {
                LookupIndex dictionary = new LookupIndex(context.indexes().nextInt(), 1, 1);
                Definition code = Definition.of("code", dictionary.place(Op.INTERN_IN_INDEX, List.of(key)));
                codes.add(code);
                texts.add(new Definition(key, dictionary.cell(0, code.column(), Type.TEXT)));
                keys.set(keys.indexOf(key), code.column());
            }
        }
        if (codes.isEmpty()) {
            return Optional.empty();
        }
        String step = aggregate.step();
        Rel groups = new Rel.Aggregate(
                step, over(aggregate.input(), rows -> new Rel.Compute(step, rows, codes)), keys, aggregate.measures());
        Expr isFull = Exprs.or(
                codes.stream().map(code -> Op.LESS.of(code.column(), 0)).toList());
        Definition full = Definition.of("failure", Exprs.when(isFull, RestartReason.FAILED_REWRITE.name()));
        Rel checked = new Rel.Check(
                step, new Rel.Compute(step, groups, List.of(full)), full.column(), Rel.Check.Action.REPLAN);
        return Optional.of(new Rel.Compute(step, checked, texts));
    }

    private boolean isLongAndRepeats(Rel.Scan scan, Column key) {
        return key.type().is(Type.Kind.TEXT)
                && context.sampler()
                        .sample(scan, List.of(key))
                        .filter(found -> found.distinctShare() <= MOST_DISTINCT && found.meanLength() >= LEAST_LENGTH)
                        .isPresent();
    }

    /** The chain with a node put above its scan. */
    private static Rel over(Rel chain, UnaryOperator<Rel> node) {
        if (chain instanceof Rel.Scan) {
            return node.apply(chain);
        }
        List<Rel> inputs = new ArrayList<>(chain.inputs());
        inputs.set(0, over(inputs.get(0), node));
        return chain.withInputs(inputs);
    }
}
