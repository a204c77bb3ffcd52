package dev.pintail.plan.optimize;

import dev.pintail.format.memory.MemoryBudget;
import dev.pintail.plan.FormulaGuard;
import dev.pintail.plan.Job;
import dev.pintail.plan.Liveness;
import dev.pintail.plan.Output;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.RowOrder;
import dev.pintail.plan.Source;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.SortKey;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which CSV scans may feed the engine on all threads, where it does not keep their order. That is safe if the rows
 * are then sorted or grouped, or if Pintail itself writes them as text.
 *
 * @param job in which each sunk output needs its scan's index of rows
 * @param scans with the columns that each has after those of its file
 * @param sinks the outputs that Pintail itself writes
 */
public record ScanPlanner(
        Job job,
        IdentityHashMap<Rel.Scan, List<PushFunctionsIntoScan.Extra>> scans,
        IdentityHashMap<Output, Sink> sinks) {
    private static final int ORDERED = Rels.LONGEST_CHAIN;

    /**
     * @param formulas the failure column of the {@link FormulaGuard} whose escaping and counting the writer takes over
     * @param sources for each column of the output, the file's column that it is. Such cells need not pass the engine.
     * @param order by which the lines are sorted, before the index; empty if they are written as they come
     */
    public record Sink(Rel.Scan source, Optional<Column> formulas, List<Integer> sources, List<SortKey> order) {
        public static final int COMPUTED = -1;
    }

    public static ScanPlanner none(Job job) {
        return new ScanPlanner(job, new IdentityHashMap<>(), new IdentityHashMap<>());
    }

    /** @param mayAssume as for a {@link Rule} */
    public static ScanPlanner of(Job job, boolean mayAssume) {
        if (Rels.scans(job.roots()).stream().noneMatch(ScanPlanner::isDelimited)) {
            return none(job);
        }
        Liveness live = new Liveness(job.queries(), check -> true);
        Search search = new Search(live);
        List<Optional<Rel.Scan>> sources = new ArrayList<>();
        for (Output output : job.outputs()) {
            Optional<Rel.Scan> source = search.soleSource(output.table().rel())
                    .filter(scan ->
                            output.table().order().streaming() ? isText(output) : sortsLines(output, mayAssume));
            search.visit(
                    output.table().rel(),
                    source.isEmpty() && output.table().order().needed().isEmpty() ? ORDERED : 0);
            sources.add(source);
        }
        job.deadEnds().forEach(rel -> search.visit(rel, 0));
        IdentityHashMap<Rel.Scan, List<PushFunctionsIntoScan.Extra>> scans = new IdentityHashMap<>();
        IdentityHashMap<Rel, Rel> replaced = PushFunctionsIntoScan.apply(job.roots(), live, search.scans, scans);
        Job fed = job.over(replaced);
        IdentityHashMap<Output, Sink> sinks = new IdentityHashMap<>();
        List<Output> outputs = new ArrayList<>();
        for (Output output : fed.outputs()) {
            Optional<Rel.Scan> source = sources.get(outputs.size());
            outputs.add(
                    source.isEmpty()
                            ? output
                            : sunk(output, (Rel.Scan) Objects.requireNonNull(replaced.get(source.get())), sinks));
        }
        return new ScanPlanner(new Job(outputs, fed.deadEnds()), scans, sinks);
    }

    /** The scans of a query in which no check acts, whose rows may come in any order. */
    public static Set<Rel> unorderedScans(Query query) {
        Search search = new Search(new Liveness(List.of(query), check -> false));
        search.visit(query.rel(), query.order().isEmpty() ? ORDERED : 0);
        return search.scans;
    }

    private static boolean isDelimited(Rel.Scan scan) {
        return scan.source() instanceof Source.Delimited;
    }

    private static Output sunk(Output output, Rel.Scan source, IdentityHashMap<Output, Sink> sinks) {
        Table table = output.table();
        Optional<Rel> unguarded = FormulaGuard.without(table.rel());
        Optional<Column> formulas = unguarded.map(unused -> ((Rel.Check) table.rel()).failure());
        SortKey index = SortKey.ascending(source.position());
        List<SortKey> keys = table.order().needed().stream()
                .takeWhile(key -> !key.equals(index))
                .toList();
        RowOrder order =
                new RowOrder(Stream.concat(keys.stream(), Stream.of(index)).toList(), false);
        Output sunk = output.of(table.withRel(unguarded.orElse(table.rel())).withOrder(order));
        int copied = isSpeltAlike(source, output)
                ? ((Source.Delimited) source.source()).table().width()
                : 0;
        sinks.put(
                sunk,
                new Sink(
                        source, formulas, sources(sunk.table(), source.columns().subList(0, copied)), keys));
        return sunk;
    }

    /** A lone column's empty cell is quoted, whatever the source has. */
    private static boolean isSpeltAlike(Rel.Scan scan, Output output) {
        return scan.source() instanceof Source.Delimited read
                && output.format() instanceof Output.Csv written
                && read.table().isSpeltWith(written.delimiter())
                && output.table().schema().fields().size() > 1;
    }

    private static List<Integer> sources(Table table, List<Column> cells) {
        IdentityHashMap<Expr, Integer> places = new IdentityHashMap<>();
        cells.forEach(cell -> places.put(cell, places.size()));
        for (Rel rel : Rels.inputsFirst(List.of(table.rel()))) {
            if (rel instanceof Rel.Compute compute) {
                compute.definitions()
                        .forEach(each -> places.put(each.column(), places.getOrDefault(each.value(), Sink.COMPUTED)));
            }
        }
        return table.schema().columns().stream()
                .map(column -> places.getOrDefault(column, Sink.COMPUTED))
                .toList();
    }

    /** Whether Pintail itself can write the output's format. */
    static boolean isText(Output output) {
        boolean text = output.format() instanceof Output.Csv csv
                ? csv.delimiter() > 0 && csv.delimiter() < Byte.MAX_VALUE
                : output.format() instanceof Output.JsonRecords;
        return text && !output.isHeld() && !output.table().schema().fields().isEmpty();
    }

    /** Whether the output's lines may be held in memory, so that the engine sorts only their keys. */
    static boolean sortsLines(Output output, boolean mayAssume) {
        long bytes = Rescans.source(output.table().rel())
                .map(scan -> scan.source().bytes())
                .orElse(0L);
        return mayAssume && isText(output) && bytes > Probe.SMALL_BYTES && bytes < MemoryBudget.unspillable() / 2;
    }

    private static final class Search {
        final Set<Rel> scans = Rels.identitySet();
        private final Set<Rel> seen = Rels.identitySet();
        private final Liveness live;

        Search(Liveness live) {
            this.live = live;
        }

        /** The scan from which rows stream to the node, in one statement and with only work on single rows between. */
        Optional<Rel.Scan> soleSource(Rel rel) {
            Rel link = rel;
            int selects = 0;
            while (!live.isShared(link)
                    && (Rels.isRowByRow(link) || (link instanceof Rel.Join join && live.isUnused(join)))) {
                selects += selects(link);
                link = link.inputs().get(0);
            }
            return link instanceof Rel.Scan scan && isFree(scan, selects) && isDelimited(scan)
                    ? Optional.of(scan)
                    : Optional.empty();
        }

        private int selects(Rel rel) {
            return rel instanceof Rel.Compute compute ? live.layers(compute).size() : 1;
        }

        /** What is shared is stored, as is a long chain. Storing keeps the order. */
        private boolean isFree(Rel rel, int selectsAbove) {
            return !live.isShared(rel) && selectsAbove < Rels.LONGEST_CHAIN - 1;
        }

        /** @param above the SELECTs up to one that takes the node's rows in any order, or {@link #ORDERED} */
        void visit(Rel rel, int above) {
            if (!live.reaches(rel) || !seen.add(rel)) {
                return;
            }
            int below = isFree(rel, above) && !(rel instanceof Rel.Sql) ? above + selects(rel) : ORDERED;
            if (rel instanceof Rel.Scan scan && isFree(scan, above) && isDelimited(scan)) {
                scans.add(scan);
            } else if (rel instanceof Rel.Join join) {
                // Checked rows are stored too, if they may not all be read.
                boolean allRead =
                        join.joinType().keepsLeft() && !join.joinType().keepsRight();
                visit(join.left(), allRead || isUnchecked(join.left()) ? below : ORDERED);
                visit(join.right(), isUnchecked(join.right()) ? 0 : ORDERED);
            } else if (rel instanceof Rel.Limit limit) {
                visit(limit.input(), limit.readsAllRows() ? 0 : ORDERED);
            } else if (rel instanceof Rel.Window window
                    && !live.measures(rel, window.measures()).isEmpty()) {
                visit(window.input(), window.numbersRowsAsTheyCome() ? ORDERED : 0);
            } else {
                for (Rel input : rel.inputs()) {
                    visit(input, rel instanceof Rel.Aggregate ? 0 : below);
                }
            }
        }

        private static boolean isUnchecked(Rel rel) {
            return Rels.inputsFirst(List.of(rel)).stream().noneMatch(Rel.Check.class::isInstance);
        }
    }
}
