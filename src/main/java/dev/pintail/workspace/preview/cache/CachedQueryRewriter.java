package dev.pintail.workspace.preview.cache;

import dev.pintail.plan.Liveness;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Query;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.Source;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Type;
import dev.pintail.workspace.preview.FirstPagePlanner;
import dev.pintail.workspace.preview.PreviewQueries;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Rewrites one query to read cached tables, and first caches the parts of it that the next query will need too. */
public final class CachedQueryRewriter {
    /** The cost at which a chain of steps is cached. On few rows planning dominates, so caching pays sooner. */
    private static final int CHAIN_ON_FEW_ROWS = 48;

    private static final int CHAIN_ON_MANY_ROWS = 200;

    /** A few columns of numbers cost little to keep, and each later step's check would convert them again. */
    private static final int CHAIN_ON_NUMBERS = 12;

    private static final int NARROW_BYTES = 32;
    private static final int JOIN_WORK = 8;

    private final PreviewCache cache;
    private final TableCache.Lease lease;
    private final FingerprintCache planned;
    private final FingerprintCache prints;
    private final PreviewQueries engine;
    private final Liveness live;
    private final IdentityHashMap<Rel, Part> done = new IdentityHashMap<>();

    /**
     * @param work about one for each expression between it and the tables that it reads
     * @param few whether it comes from so few rows that keeping them costs next to nothing
     */
    private record Part(Rel rel, int work, boolean few) {}

    public CachedQueryRewriter(
            PreviewCache cache,
            TableCache.Lease lease,
            FingerprintCache planned,
            FingerprintCache prints,
            PreviewQueries engine,
            Query query) {
        this.cache = cache;
        this.lease = lease;
        this.planned = planned;
        this.prints = prints;
        this.engine = engine;
        this.live = new Liveness(List.of(query), check -> false);
    }

    public Rel rewrite(Rel rel) {
        return visit(rel).rel;
    }

    /** Keeps the query's own rows, unless they are at hand already. */
    public void keep(Rel top) {
        if (visit(top).work > 0) {
            kept(top);
        }
    }

    private Part visit(Rel rel) {
        Part part = done.get(rel);
        if (part == null) {
            if (rel instanceof Rel.Scan scan) {
                Source source = scan.source();
                part = new Part(
                        rel,
                        0,
                        source.bytes() <= Probe.SMALL_BYTES && source.origin().isPresent());
            } else {
                part = find(rel).orElseGet(() -> build(rel));
            }
            done.put(rel, part);
        }
        return part;
    }

    private Optional<Part> find(Rel rel) {
        Fingerprint print = prints.of(rel);
        return lease.find(print.rows(), () -> varying(print, live.of(rel)).keySet())
                .map(kept -> read(rel, kept));
    }

    private Part build(Rel rel) {
        if (rel instanceof Rel.Join join && live.isUnused(join)) {
            return visit(join.left());
        } else if (rel instanceof Rel.Aggregate groups && isWorthKeeping(groups)) {
            return keptGroups(groups);
        }
        Optional<Rel> firstGroups = rel instanceof Rel.Limit limit ? firstGroups(limit) : Optional.empty();
        if (firstGroups.isPresent()) {
            return stored(rel, firstGroups.get(), live.of(rel));
        }
        List<Part> inputs = new ArrayList<>();
        for (Rel input : rel.inputs()) {
            boolean lookedUp = rel instanceof Rel.Join && !inputs.isEmpty();
            inputs.add(isCut(rel, input, lookedUp) ? kept(input) : visit(input));
        }
        Part part = new Part(
                rel.withInputs(inputs.stream().map(Part::rel).toList()),
                work(rel) + inputs.stream().mapToInt(Part::work).sum(),
                (rel instanceof Rel.Limit limit && limit.rows() <= Probe.SAMPLE_ROWS && inputs.get(0).work == 0)
                        || inputs.stream()
                                .limit(rel instanceof Rel.Join ? 1 : inputs.size())
                                .allMatch(Part::few));
        boolean topRows = rel instanceof Rel.Limit limit
                && !limit.order().isEmpty()
                && (limit.rows() == FirstPagePlanner.SORTED || planned.hasRowsOf(prints.of(rel)));
        return (topRows || rel instanceof Rel.Sql) && (cache.eager || !inputs.get(0).few)
                ? stored(rel, part.rel, live.of(rel))
                : part;
    }

    /** The first groups in the order of their keys, without making all the others, unless those are at hand. */
    private Optional<Rel> firstGroups(Rel.Limit limit) {
        if (!(limit.input() instanceof Rel.Aggregate groups)
                || limit.rows() != FirstPagePlanner.SORTED
                || !isWorthKeeping(groups)
                || find(groups).isPresent()) {
            return Optional.empty();
        }
        Rel input = visit(groups.input()).rel;
        return FirstPagePlanner.bound(limit, groups.keys(), input, engine)
                .map(early -> limit.over(groups.over(new Rel.Filter(groups.step(), input, early))));
    }

    /** A join needs all of its right side each time; a chain is cut where a step begins. */
    private boolean isCut(Rel rel, Rel input, boolean lookedUp) {
        Part part = visit(input);
        int most = cache.eager ? 1 : workLimit(input, part, lookedUp);
        return part.work >= most && (lookedUp || !input.step().equals(rel.step()));
    }

    private int workLimit(Rel rel, Part part, boolean lookedUp) {
        if (lookedUp) {
            return JOIN_WORK;
        } else if (part.few) {
            return CHAIN_ON_FEW_ROWS;
        }
        Set<Column> columns = live.of(rel);
        boolean numbers = TableCache.bytes(1, columns) <= NARROW_BYTES
                && columns.stream().noneMatch(column -> column.type().is(Type.Kind.TEXT));
        return numbers ? CHAIN_ON_NUMBERS : CHAIN_ON_MANY_ROWS;
    }

    private int work(Rel rel) {
        if (rel instanceof Rel.Compute compute) {
            return (int) live.definitions(compute).stream()
                    .filter(definition -> !definition.value().children().isEmpty())
                    .count();
        } else if (rel instanceof Rel.Window window) {
            return live.measures(rel, window.measures()).isEmpty() ? 0 : JOIN_WORK;
        } else if (rel instanceof Rel.Check) {
            return 0;
        }
        return rel instanceof Rel.Join || rel instanceof Rel.Aggregate ? JOIN_WORK : 1;
    }

    /** Only the groups that a step makes are cached, not those of a one-off query. */
    private boolean isWorthKeeping(Rel.Aggregate groups) {
        return planned.hasRowsOf(prints.of(groups)) && (cache.eager || Rels.bytes(groups) > Probe.SMALL_BYTES);
    }

    /** With the plain measures too, since a count often comes first and would leave the pass to be made again. */
    private Part keptGroups(Rel.Aggregate groups) {
        Set<Column> columns = new LinkedHashSet<>(groups.keys());
        groups.measures().stream()
                .filter(measure -> measure.order().isEmpty())
                .forEach(measure -> columns.add(measure.column()));
        columns.addAll(live.of(groups));
        Query wider = new Query(groups, List.copyOf(columns), List.of());
        Rel input = new CachedQueryRewriter(cache, lease, planned, prints, engine, wider).rewrite(groups.input());
        return stored(groups, groups.over(input), columns);
    }

    private Part kept(Rel rel) {
        Part part = stored(rel, visit(rel).rel, live.of(rel));
        done.put(rel, part);
        return part;
    }

    private Part stored(Rel rel, Rel rewritten, Collection<Column> wanted) {
        Fingerprint print = prints.of(rel);
        Map<UUID, Column> columns = varying(print, wanted);
        Map<UUID, Integer> places = new HashMap<>();
        columns.keySet().forEach(id -> places.put(id, places.size()));
        String table = TableCache.freshName();
        long rows = engine.store(table, new Query(rewritten, List.copyOf(columns.values()), List.of()));
        TableCache.Entry kept = new TableCache.Entry(
                new Source.Stored(table, TableCache.bytes(rows, columns.values())), rows, print.rows(), places);
        lease.add(kept);
        return read(rel, kept);
    }

    private static Map<UUID, Column> varying(Fingerprint print, Collection<Column> columns) {
        Map<UUID, Column> varying = new LinkedHashMap<>();
        for (Column column : columns) {
            if (print.of(column).constant().isEmpty()) {
                varying.putIfAbsent(print.of(column).id(), column);
            }
        }
        return varying;
    }

    private Part read(Rel rel, TableCache.Entry kept) {
        Fingerprint print = prints.of(rel);
        List<Column> columns = new ArrayList<>();
        kept.columns().forEach((id, place) -> columns.add(Column.root("unused", Type.NONE)));
        Map<UUID, Column> varying = varying(print, live.of(rel));
        varying.forEach((id, column) ->
                columns.set(Objects.requireNonNull(kept.columns().get(id)), column));
        List<Definition> others = new ArrayList<>();
        for (Column column : live.of(rel)) {
            Fingerprint.Cells cells = print.of(column);
            Expr value = cells.constant().orElseGet(() -> Objects.requireNonNull(varying.get(cells.id())));
            if (!value.equals(column)) {
                others.add(new Definition(column, value));
            }
        }
        Rel scan = new Rel.Scan(rel.step(), kept.source(), columns, Column.root("row", Type.INTEGER));
        Rel rows = others.isEmpty() ? scan : new Rel.Compute(rel.step(), scan, others);
        return new Part(rows, 0, kept.count() <= Probe.SAMPLE_ROWS);
    }
}
