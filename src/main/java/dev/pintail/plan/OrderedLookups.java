package dev.pintail.plan;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lets rows stream through lookups in their order and on all threads, where a join would have them stored, numbered and
 * sorted again. The lookup's table is first entered in an index outside the engine, which functions then ask. A key is
 * found by its hash, and then compared.
 */
public final class OrderedLookups {
    /** The reason with which a run stops if two keys have one hash. It then starts again without this rewrite. */
    public static final String COLLISION = "two keys of a lookup have the same hash";

    /** An index cannot be spilled to disk. */
    private static final long MOST_BYTES = 32 << 20;

    private final Liveness live;
    private final List<Rel> entries = new ArrayList<>();

    private OrderedLookups(Liveness live) {
        this.live = live;
    }

    static Job apply(Job job) {
        if (job.outputs().stream().noneMatch(OrderedLookups::wasStreaming)) {
            return job;
        }
        OrderedLookups rewrite = new OrderedLookups(new Liveness(job.queries(), check -> true));
        List<Optional<List<Rel>>> joins =
                job.outputs().stream().map(rewrite::lookups).toList();
        Set<Rel> replaced = Rels.identitySet();
        joins.forEach(own -> own.ifPresent(replaced::addAll));
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        for (Rel rel : Rels.inputsFirst(job.roots())) {
            List<Rel> inputs = rel.inputs().stream().map(done::get).toList();
            done.put(
                    rel,
                    replaced.contains(rel)
                            ? rewrite.indexed((Rel.Join) rel, inputs.get(0), inputs.get(1))
                            : rel.withInputs(inputs));
        }
        List<Output> outputs = new ArrayList<>();
        for (Output output : job.outputs()) {
            Table table = output.table()
                    .withRel(Objects.requireNonNull(done.get(output.table().rel())));
            outputs.add(output.of(
                    joins.get(outputs.size()).isPresent()
                            ? table.withOrder(new RowOrder(table.order().keys(), true))
                            : table));
        }
        return new Job(
                outputs,
                Stream.concat(rewrite.entries.stream(), job.deadEnds().stream().map(done::get))
                        .toList());
    }

    private static boolean wasStreaming(Output output) {
        return output.table().order().flow() == RowOrder.Flow.THROUGH_LOOKUPS;
    }

    /** The joins on the way from the rows' source to the output, if an index can take the place of each. */
    private Optional<List<Rel>> lookups(Output output) {
        List<Rel> joins = new ArrayList<>();
        Rel rel = output.table().rel();
        for (;
                wasStreaming(output) && (Rels.isRowByRow(rel) || (rel instanceof Rel.Join join && fitsIndex(join)));
                rel = rel.inputs().get(0)) {
            if (rel instanceof Rel.Join) {
                joins.add(rel);
            }
        }
        boolean all = Rels.inputsFirst(List.of(rel)).stream().noneMatch(Rel.Join.class::isInstance);
        // Up to here, sorting takes less time than the index would.
        return Optional.of(joins)
                .filter(unused ->
                        all && !joins.isEmpty() && Rels.bytes(output.table().rel()) > Probe.SMALL_BYTES);
    }

    private boolean fitsIndex(Rel.Join join) {
        return live.isUnused(join)
                || (isSmall(join.right())
                        && values(join).stream().noneMatch(value -> value.type().is(Type.Kind.LIST)));
    }

    private static boolean isSmall(Rel table) {
        return table instanceof Rel.Limit
                || Rels.bytes(table) <= MOST_BYTES
                || (table instanceof Rel.Unary link && isSmall(link.input()));
    }

    private List<Expr> values(Rel.Join join) {
        return Stream.concat(
                        join.keys().stream().map(Rel.Join.Key::right),
                        live.fromRight(join).stream().map(Definition::value))
                .distinct()
                .toList();
    }

    private Rel indexed(Rel.Join join, Rel left, Rel right) {
        if (live.isUnused(join)) {
            return left;
        }
        String step = join.step();
        List<Expr> values = values(join);
        Expr index = Exprs.expr(entries.size());
        Expr matchable = Exprs.and(join.keys().stream()
                .filter(key -> !key.noneMatches())
                .map(key -> Exprs.notNull(key.right()))
                .toList());
        List<Definition> entering = new ArrayList<>(List.of(
                Definition.of("place", Op.ENTER_IN_INDEX.of(index, hash(join, Rel.Join.Key::right)))));
        for (Expr value : values) {
            boolean whole = value.type().is(Type.Kind.INTEGER);
            // Each takes the place from the one before it, so that none can be left out.
            Column at = entering.get(entering.size() - 1).column();
            entering.add(Definition.of(
                    "place",
                    (whole ? Op.STORE_INTEGER : Op.STORE_TEXT)
                            .of(
                                    index,
                                    values.indexOf(value),
                                    at,
                                    new Expr.Cast(value, whole ? Type.INTEGER : Type.TEXT))));
        }
        Definition collision = Definition.of(
                "failure",
                Exprs.when(Op.LESS.of(entering.get(entering.size() - 1).column(), 0), COLLISION));
        entering.add(collision);
        entries.add(new Rel.Check(
                step,
                new Rel.Compute(step, new Rel.Filter(step, right, matchable), entering),
                collision.column(),
                Rel.Check.Action.REPLAN));

        Definition likely = Definition.of("place", Op.FIND_IN_INDEX.of(index, hash(join, Rel.Join.Key::left)));
        List<Definition> definitions = new ArrayList<>(List.of(likely));
        BiFunction<Expr, Expr, Expr> fetch = (value, place) -> {
            boolean whole = value.type().is(Type.Kind.INTEGER);
            // A column of its own, since the engine refuses a function of ours inside a cast that swallows errors.
            definitions.add(Definition.of(
                    "cell", (whole ? Op.INTEGER_IN_INDEX : Op.TEXT_IN_INDEX).of(index, values.indexOf(value), place)));
            Column cell = definitions.get(definitions.size() - 1).column();
            return whole || value.type().is(Type.Kind.TEXT) ? cell : new Expr.Cast(cell, value.type());
        };
        Expr same = Exprs.and(join.keys().stream()
                .map(key -> (key.noneMatches() ? Op.SAME : Op.EQUAL)
                        .of(key.left(), fetch.apply(key.right(), likely.column())))
                .toList());
        Definition place = Definition.of("place", Exprs.when(same, likely.column(), -1));
        definitions.add(place);
        for (Definition taken : live.fromRight(join)) {
            Expr value = fetch.apply(taken.value(), place.column());
            definitions.add(new Definition(taken.column(), value));
        }
        Rel result = new Rel.Compute(step, left, definitions);
        return join.how() == Rel.Join.How.INNER
                ? new Rel.Filter(step, result, Op.AT_MOST.of(0, place.column()))
                : result;
    }

    /** Cast, since equal numbers of two widths have different hashes. */
    private static Expr hash(Rel.Join join, Function<Rel.Join.Key, Column> side) {
        return Op.HASH.over(join.keys().stream()
                .map(key -> key.left().type().isNumber()
                        ? new Expr.Cast(side.apply(key), key.left().type())
                        : side.apply(key))
                .toList());
    }
}
