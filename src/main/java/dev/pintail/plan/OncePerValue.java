package dev.pintail.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes what costly expressions make of one text column once for each value among the file's first rows, and looks
 * the results up. A row with another value is computed as before, so the sample decides nothing but the speed.
 */
final class OncePerValue {
    private static final int SAMPLE_ROWS = 60_000;

    /** The share of rows that must be expected to find their value. */
    private static final double LEAST_FOUND = 0.8;

    /** In the units of {@link Cost}. */
    private static final int LOOKUP_COST = 170;

    private static final int COST_OF_A_RESULT = 45;

    private final Liveness live;
    private final Function<Query, List<List<@Nullable Object>>> engine;

    private OncePerValue(Liveness live, Function<Query, List<List<@Nullable Object>>> engine) {
        this.live = live;
        this.engine = engine;
    }

    static Job apply(Job job, Function<Query, List<List<@Nullable Object>>> engine) {

        OncePerValue rewrite = new OncePerValue(new Liveness(job.queries(), check -> true), engine);
        return new Job(job.outputs().stream().map(rewrite::rewritten).toList(), job.deadEnds());
    }

    private Output rewritten(Output output) {
        Table table = output.table();
        Deque<Rel> above = new ArrayDeque<>();
        Rel rel = table.rel();
        // Below an aggregate or a window, the rows' order of arrival counts for nothing.
        while (!live.isShared(rel) && (keepsItsColumns(rel) || rel instanceof Rel.Aggregate || isOrderedByKeys(rel))) {
            above.addFirst(rel);
            rel = rel.inputs().get(0);
        }

        if (!(rel instanceof Rel.Scan scan)
                || live.isShared(scan)
                || scan.source().bytes() < 8 * Probe.SMALL_BYTES) {
            return output;
        }
        List<Rel> rowByRow = above.stream()
                .takeWhile(link -> !(link instanceof Rel.Aggregate))
                .toList();
        Set<Column> moved = new HashSet<>();
        for (Map.Entry<Column, List<Definition>> group :
                byColumn(scan, rowByRow).entrySet()) {
            List<Definition> definitions = group.getValue();
            List<Column> results = results(definitions, rowByRow);
            int cost = definitions.stream()
                    .mapToInt(definition -> Cost.of(definition.value()))
                    .sum();
            if (cost > LOOKUP_COST + COST_OF_A_RESULT * results.size()
                    && results.stream().noneMatch(result -> result.type().is(Type.Kind.LIST))
                    && repeats(scan, group.getKey())) {
                rel = lookedUp(rel, scan, group.getKey(), definitions, results);
                definitions.forEach(definition -> moved.add(definition.column()));
            }
        }
        if (moved.isEmpty()) {
            return output;
        }
        boolean grouped = false;
        for (Rel link : above) {
            grouped |= link instanceof Rel.Aggregate;
            List<Rel> inputs = new ArrayList<>(link.inputs());
            inputs.set(0, rel);
            rel = link instanceof Rel.Compute compute && !grouped
                    ? new Rel.Compute(
                            link.step(),
                            rel,
                            compute.definitions().stream()
                                    .filter(definition -> !moved.contains(definition.column()))
                                    .toList())
                    : link.withInputs(inputs);
        }
        RowOrder order = grouped ? table.order() : table.order().afterLookup();
        return output.of(table.withRel(rel).withOrder(order));
    }

    private static boolean keepsItsColumns(Rel rel) {
        return Rels.isRowByRow(rel)
                || (rel instanceof Rel.Join join && !join.how().keepsRight());
    }

    /** False of a window that numbers rows as they come. */
    private static boolean isOrderedByKeys(Rel rel) {
        return rel instanceof Rel.Window window
                && window.measures().stream()
                        .noneMatch(measure -> measure.fold() == Measure.Fold.ROW_NUMBER
                                && measure.order().isEmpty());
    }

    /** For each text column of the scan, the definitions that depend on nothing else. */
    private Map<Column, List<Definition>> byColumn(Rel.Scan scan, List<Rel> chain) {
        Map<Column, Column> rootOf = new HashMap<>();
        scan.columns().stream()
                .filter(column -> column.type().is(Type.Kind.TEXT))
                .forEach(column -> rootOf.put(column, column));
        Map<Column, List<Definition>> groups = new LinkedHashMap<>();
        for (Rel link : chain) {
            for (Definition definition :
                    link instanceof Rel.Compute compute ? live.definitions(compute) : List.<Definition>of()) {
                Set<Optional<Column>> roots = definition.value().columns().stream()
                        .map(column -> Optional.ofNullable(rootOf.get(column)))
                        .collect(Collectors.toSet());
                if (roots.size() == 1 && Cost.isPure(definition.value())) {
                    roots.iterator().next().ifPresent(root -> {
                        rootOf.put(definition.column(), root);
                        groups.computeIfAbsent(root, unused -> new ArrayList<>())
                                .add(definition);
                    });
                }
            }
        }
        return groups;
    }

    /** Those of the definitions' columns that something else than the definitions uses. */
    private List<Column> results(List<Definition> definitions, List<Rel> chain) {
        Set<Column> own = definitions.stream().map(Definition::column).collect(Collectors.toSet());
        Set<Column> used = new HashSet<>(live.of(chain.get(chain.size() - 1)));
        for (Rel link : chain) {
            if (link instanceof Rel.Compute compute) {
                live.definitions(compute).stream()
                        .filter(definition -> !own.contains(definition.column()))
                        .forEach(definition -> definition.value().forEachColumn(used::add));
            } else {
                // What the node needs for itself, and not to hand on.
                Rel alone = link.withInputs(link.inputs().stream()
                        .<Rel>map(input -> new Rel.Single(""))
                        .toList());
                List<Column> asked = live.of(link).stream()
                        .filter(column -> !own.contains(column))
                        .toList();
                used.addAll(new Liveness(List.of(new Query(alone, asked, List.of())), check -> true)
                        .of(alone.inputs().get(0)));
            }
        }
        return definitions.stream()
                .map(Definition::column)
                .filter(used::contains)
                .toList();
    }

    private static Rel sample(Rel.Scan scan, Column column, long rows, List<Measure> measures) {
        Rel first = new Rel.Limit(
                scan.step(),
                new Rel.Scan(scan.step(), scan.source(), scan.columns(), scan.position()),
                List.of(),
                rows);
        return new Rel.Aggregate(scan.step(), first, List.of(column), measures);
    }

    /** The share of values that a sample has only once tells how often a further row brings a new one. */
    private boolean repeats(Rel.Scan scan, Column column) {
        Measure rows = Measure.of("rows", Measure.Fold.COUNT);
        Measure all = Measure.of("rows", Measure.Fold.SUM, rows.column());
        Measure once = Measure.of("once", Measure.Fold.COUNT).where(Op.EQUAL.of(rows.column(), 1));
        List<Column> columns = List.of(all.column(), once.column());
        Rel counts = new Rel.Aggregate(
                scan.step(),
                sample(scan, column, 2L * Probe.SAMPLE_ROWS, List.of(rows)),
                List.of(),
                List.of(all, once));
        Probe.Facts facts = new Probe.Facts(
                columns, engine.apply(new Query(counts, columns, List.of())).get(0));
        return facts.whole(all.column()) == 2 * Probe.SAMPLE_ROWS
                && facts.whole(once.column()) <= (1 - LEAST_FOUND) * facts.whole(all.column());
    }

    private static Rel lookedUp(
            Rel rows, Rel.Scan scan, Column column, List<Definition> definitions, List<Column> results) {
        String step = scan.step();
        Definition found = Definition.of("found", Exprs.TRUE);
        Map<Column, Definition> known = new LinkedHashMap<>();
        results.forEach(result -> known.put(result, Definition.of(result.hint(), result)));
        Rel lookup = new Rel.Join(
                step,
                rows,
                new Rel.Compute(step, sample(scan, column, SAMPLE_ROWS, List.of()), definitions),
                Rel.Join.How.LOOKUP,
                List.of(new Rel.Join.Key(column, column, false)),
                Stream.concat(Stream.of(found), known.values().stream()).toList());
        Expr missing = Exprs.isNull(found.column());
        // None for the rows that are found, on which the definitions then cost next to nothing.
        Definition unseen = Definition.of(column.hint(), Exprs.when(missing, column));
        Map<Column, Column> copies = new HashMap<>(Map.of(column, unseen.column()));
        List<Definition> all = new ArrayList<>(List.of(unseen));
        for (Definition definition : definitions) {
            all.add(Definition.of(
                    definition.column().hint(),
                    Exprs.when(missing, definition.value().substitute(copies))));
            copies.put(definition.column(), all.get(all.size() - 1).column());
        }
        known.forEach((result, value) -> all.add(new Definition(
                result, Exprs.when(missing, Objects.requireNonNull(copies.get(result)), value.column()))));
        return new Rel.Compute(step, lookup, all);
    }
}
