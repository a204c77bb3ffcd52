package dev.pintail.plan;

import dev.pintail.plan.expr.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Walks over plans. */
public final class Rels {
    /** The most SELECTs chained in one statement before rows are stored. A few hundred overflow DuckDB's stack. */
    public static final int LONGEST_CHAIN = 100;

    private Rels() {}

    /** Every node under the roots once, inputs first. */
    public static List<Rel> inputsFirst(Collection<Rel> roots) {
        List<Rel> ordered = new ArrayList<>();
        Set<Rel> seen = identitySet();
        roots.forEach(root -> visit(root, seen, ordered));
        return ordered;
    }

    private static void visit(Rel rel, Set<Rel> seen, List<Rel> ordered) {
        if (seen.add(rel)) {
            rel.inputs().forEach(input -> visit(input, seen, ordered));
            ordered.add(rel);
        }
    }

    public static Set<Rel> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    public static List<Rel.Scan> scans(Collection<Rel> roots) {
        return inputsFirst(roots).stream()
                .filter(Rel.Scan.class::isInstance)
                .map(Rel.Scan.class::cast)
                .toList();
    }

    /** The size of the files under the node. */
    public static long bytes(Rel rel) {
        return scans(List.of(rel)).stream()
                .mapToLong(scan -> scan.source().bytes())
                .sum();
    }

    /** The plan with each scan replaced. */
    public static Rel replaceScans(Rel root, Function<Rel.Scan, Rel> replacement) {
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        for (Rel rel : inputsFirst(List.of(root))) {
            done.put(
                    rel,
                    rel instanceof Rel.Scan scan
                            ? replacement.apply(scan)
                            : rel.withInputs(
                                    rel.inputs().stream().map(done::get).toList()));
        }
        return Objects.requireNonNull(done.get(root));
    }

    /**
     * A plan for some of the rows of this one, which reads only the start of its main source. Empty where no such plan
     * gives true rows, as above an aggregate.
     */
    public static Optional<Rel> sample(Rel rel, long rows) {
        if (rel instanceof Rel.Scan) {
            return Optional.of(new Rel.Limit(rel.step(), rel, List.of(), rows));
        } else if (rel instanceof Rel.Join join && !join.joinType().keepsRight()) {
            return sample(join.left(), rows).map(left -> join.withInputs(List.of(left, join.right())));
        } else if (rel instanceof Rel.Union) {
            List<Rel> samples = rel.inputs().stream()
                    .flatMap(input -> sample(input, rows).stream())
                    .toList();
            return samples.size() == rel.inputs().size() ? Optional.of(rel.withInputs(samples)) : Optional.empty();
        } else if (isRowByRow(rel)) {
            return sample(rel.inputs().get(0), rows).map(input -> rel.withInputs(List.of(input)));
        }
        return Optional.empty();
    }

    /** Whether it is a {@link #sample}, or has few rows for another such reason. */
    public static boolean isCutShort(Rel rel) {
        return rel instanceof Rel.Limit
                || (!rel.inputs().isEmpty() && isCutShort(rel.inputs().get(0)));
    }

    /** Whether what the node does with a row depends on no other row. */
    public static boolean isRowByRow(Rel rel) {
        return rel instanceof Rel.Compute
                || rel instanceof Rel.Check
                || rel instanceof Rel.Filter
                || rel instanceof Rel.Unnest;
    }

    /** Whether the node computes or filters with one of the operations. */
    public static boolean calls(Rel rel, Set<Op> ops) {
        if (rel instanceof Rel.Compute compute) {
            return compute.definitions().stream().anyMatch(each -> each.value().calls(ops));
        }
        return rel instanceof Rel.Filter filter && filter.condition().calls(ops);
    }

    /** Whether the node may give rows before it has read all of its first input. */
    public static boolean streamsFirstInput(Rel rel) {
        return isRowByRow(rel) || rel instanceof Rel.Join || rel instanceof Rel.Union || rel instanceof Rel.Window;
    }

    /** Whether the rows of {@code above} are those of {@code below}, one for one. */
    public static boolean sameRows(Rel above, Rel below) {
        Set<Rel> wanted = identitySet();
        wanted.add(below);
        Rel rel = above;
        while (!wanted.contains(rel) && rel.lineage() == Lineage.SAME_ROWS) {
            rel = rel.inputs().get(0);
        }
        return wanted.contains(rel);
    }
}
