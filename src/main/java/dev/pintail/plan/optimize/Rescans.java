package dev.pintail.plan.optimize;

import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Op;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** For the rules that read a large delimited file again, where that is quicker than holding all its columns. */
final class Rescans {
    /** A second pass might give other values for these. */
    private static final Set<Op> UNREPEATABLE = EnumSet.of(Op.INTERPRET, Op.NOW);

    private Rescans() {}

    /** Whether the node works on single rows and multiplies none, so that a row's position in its file still identifies it. */
    static boolean keepsPositions(Rel rel) {
        return Rels.isRowByRow(rel) && !(rel instanceof Rel.Unnest);
    }

    /** The scan of a delimited file that has a row for each of the node's, with only work on single rows between. */
    static Optional<Rel.Scan> source(Rel rel) {
        Rel link = rel;
        while (keepsPositions(link)) {
            link = link.inputs().get(0);
        }
        return link instanceof Rel.Scan scan && scan.source() instanceof Source.Delimited
                ? Optional.of(scan)
                : Optional.empty();
    }

    /** The same, if the file is large and a second pass gives the same rows. */
    static Optional<Rel.Scan> repeatableSource(Rel rel) {
        return source(rel).filter(scan -> scan.source().bytes() > Probe.SMALL_BYTES && !calls(rel, UNREPEATABLE));
    }

    /** Whether the node, or one below it, computes or filters with one of the operations. */
    static boolean calls(Rel rel, Set<Op> ops) {
        return Rels.inputsFirst(List.of(rel)).stream().anyMatch(each -> Rels.calls(each, ops));
    }

    /** A copy of a node that has a {@link #source}. It reads the file again, and has only the checks that pass the test. */
    static Rel copy(Rel rel, Predicate<Rel.Check> kept) {
        if (rel instanceof Rel.Scan scan) {
            return new Rel.Scan(scan.step(), scan.source(), scan.columns(), scan.position());
        }
        Rel input = copy(rel.inputs().get(0), kept);
        return rel instanceof Rel.Check check && !kept.test(check) ? input : rel.withInputs(List.of(input));
    }

    /** The output with no sort, if its rows now come in their order. */
    static Output streaming(Output output) {
        Table table = output.table();
        return source(table.rel())
                        .filter(scan -> table.order().isBy(scan.position()))
                        .isPresent()
                ? output.of(table.withOrder(new RowOrder(table.order().keys(), true)))
                : output;
    }
}
