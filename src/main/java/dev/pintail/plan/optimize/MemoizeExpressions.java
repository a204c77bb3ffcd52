package dev.pintail.plan.optimize;

import dev.pintail.plan.Field;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.LookupIndex;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.Set;

/**
 * Computes what costly expressions make of one text once for each value, and remembers it in a {@link LookupIndex}. A row
 * whose value is not there is computed as it is written. The index gives up by itself if the values do not repeat.
 *
 * <pre>Compute(y = f(x))  ->  Compute(y = remembered(x), or else f(x))</pre>
 */
final class MemoizeExpressions {
    static final Rule RULE = MemoizeExpressions::apply;

    static final long LEAST_BYTES = 8 * Probe.SMALL_BYTES;

    /** The highest share of distinct values in a sample. It means about 120,000 in all, which an index can hold. */
    private static final double MOST_DISTINCT = 0.96;

    private final Liveness live;
    private final CardinalitySampler sampler;
    private final PrimitiveIterator.OfInt indexes;
    private boolean fired;

    private MemoizeExpressions(Liveness live, Rule.Context context) {
        this.live = live;
        this.sampler = context.sampler();
        this.indexes = context.indexes();
    }

    static Optional<Job> apply(Job given, Rule.Context context) {
        if (given.roots().stream().allMatch(root -> Rels.bytes(root) < LEAST_BYTES)) {
            return Optional.empty();
        }
        Job job = new Job(
                given.outputs().stream().map(MemoizeExpressions::withDatesSpelt).toList(), given.deadEnds());
        MemoizeExpressions rewrite = new MemoizeExpressions(new Liveness(job.queries(), check -> true), context);
        List<Rel> nodes = Rels.inputsFirst(job.roots());
        Set<Rel> inner = Rels.identitySet();
        nodes.stream()
                .filter(rel -> rewrite.keepsRows(rel) && rewrite.continues(rel))
                .forEach(rel -> inner.add(rel.inputs().get(0)));
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        IdentityHashMap<Rel, Long> bytes = new IdentityHashMap<>();
        for (Rel rel : nodes) {
            long most = rel.inputs().stream().mapToLong(bytes::get).max().orElse(0);
            boolean few = rel instanceof Rel.Aggregate || rel instanceof Rel.Limit;
            bytes.put(
                    rel,
                    few
                            ? 0
                            : Math.max(
                                    most,
                                    rel instanceof Rel.Scan scan ? scan.source().bytes() : 0));
            done.put(
                    rel,
                    rewrite.keepsRows(rel) && !inner.contains(rel) && bytes.getOrDefault(rel, 0L) >= LEAST_BYTES
                            ? rewrite.stretch(rel, done)
                            : rel.withInputs(
                                    rel.inputs().stream().map(done::get).toList()));
        }
        return rewrite.fired ? Optional.of(job.over(done)) : Optional.empty();
    }

    /** Moves date formatting into the plan, so that it is memoized together with date parsing. */
    private static Output withDatesSpelt(Output output) {
        Table table = output.table();
        if (!(output.format() instanceof Output.Csv)
                || output.isHeld()
                || !table.order().streaming()) {
            return output;
        }
        List<Definition> texts = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            if (field.type().is(Type.Kind.DATE)) {
                Definition text = Definition.of(field.name(), Exprs.asText(field.column()));
                texts.add(text);
                fields.add(new Field(field.name(), text.column()));
            } else {
                fields.add(field);
            }
        }
        return texts.isEmpty()
                ? output
                : output.of(table.withRel(
                                FormulaGuard.beneath(table.rel(), rel -> new Rel.Compute(table.step(), rel, texts)))
                        .withFields(fields));
    }

    /** Whether the values may repeat. Sampling is cheaper than an unused index once there are several definitions. */
    private boolean mayRepeat(MemoizedDefinitions recall, Rel rel) {
        return recall.size() <= 2
                || Rels.scans(List.of(rel)).stream()
                        .filter(scan -> scan.columns().contains(recall.text()))
                        .allMatch(scan -> sampler.distinctShare(scan, List.of(recall.text()))
                                        .orElse(0)
                                <= MOST_DISTINCT);
    }

    private boolean keepsRows(Rel rel) {
        return (rel instanceof Rel.Compute || rel instanceof Rel.Check) && live.reaches(rel);
    }

    private boolean continues(Rel rel) {
        return keepsRows(rel.inputs().get(0)) && !live.isShared(rel.inputs().get(0));
    }

    /** Rewrites the nodes from this one down that all have the same rows. Work moves only within them. */
    private Rel stretch(Rel top, IdentityHashMap<Rel, Rel> done) {
        Deque<Rel.Unary> links = new ArrayDeque<>(List.of((Rel.Unary) top));
        while (continues(links.getFirst())) {
            links.addFirst((Rel.Unary) links.getFirst().input());
        }
        List<Definition> all = new ArrayList<>();
        Set<Column> failures = new HashSet<>();
        for (Rel link : links) {
            if (link instanceof Rel.Check check) {
                failures.add(check.failure());
            } else {
                all.addAll(live.definitions((Rel.Compute) link));
            }
        }
        Map<Column, List<Definition>> replacements = new HashMap<>();
        for (MemoizedDefinitions recall : MemoizedDefinitions.worthwhile(all, failures, live.of(top))) {
            if (indexes.hasNext() && mayRepeat(recall, top)) {
                recall.replace(indexes.nextInt(), replacements);
                fired = true;
            }
        }
        Rel rel = Objects.requireNonNull(done.get(links.getFirst().input()));
        for (Rel.Unary link : links) {
            rel = link instanceof Rel.Compute compute
                    ? new Rel.Compute(
                            link.step(),
                            rel,
                            live.definitions(compute).stream()
                                    .flatMap(own -> replacements.getOrDefault(own.column(), List.of(own)).stream())
                                    .toList())
                    : link.over(rel);
        }
        return rel;
    }
}
