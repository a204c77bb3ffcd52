package dev.pintail.plan.optimize;

import dev.pintail.plan.Liveness;
import dev.pintail.plan.Rel;
import dev.pintail.plan.Rels;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Pushes calls of Pintail's own functions on source cells into the scan, as extra columns. A call from the engine into Java
 * costs more than most of these functions do.
 */
public final class PushFunctionsIntoScan {
    private static final Set<Op> OFFERED = EnumSet.of(
            Op.PLAIN_NUMBER,
            Op.PLAIN_TIME,
            Op.RECALL_IN_INDEX,
            Op.INTERN_IN_INDEX,
            Op.FIND_IN_INDEX,
            Op.PLACE_IN_INDEX,
            Op.CELL_IN_INDEX);

    /**
     * One further column. {@link Op#NULL_IF} makes empty text None.
     *
     * @param constant the call's one literal number
     * @param operands the places of the others among the scan's columns, all before its own
     */
    public record Extra(Op op, long constant, List<Integer> operands, Type type) {}

    private final List<Column> columns;
    private final Map<Column, Integer> places = new HashMap<>();
    private final List<Extra> extras = new ArrayList<>();

    private PushFunctionsIntoScan(Rel.Scan scan) {
        this.columns = new ArrayList<>(scan.columns());
        columns.forEach(column -> places.put(column, places.size()));
    }

    /**
     * Gives each node of the plan its replacement.
     *
     * @param found takes each of the scans as it is now, with its further columns
     */
    static IdentityHashMap<Rel, Rel> apply(
            List<Rel> roots, Liveness live, Set<Rel> fed, IdentityHashMap<Rel.Scan, List<Extra>> found) {
        List<Rel> nodes = Rels.inputsFirst(roots);
        IdentityHashMap<Rel, PushFunctionsIntoScan> owners = new IdentityHashMap<>();
        IdentityHashMap<Rel, List<Definition>> changed = new IdentityHashMap<>();
        for (Rel rel : nodes) {
            if (rel instanceof Rel.Scan scan && fed.contains(scan)) {
                owners.put(scan, new PushFunctionsIntoScan(scan));
            } else if (rel instanceof Rel.Compute || rel instanceof Rel.Check) {
                PushFunctionsIntoScan owner = owners.get(rel.inputs().get(0));
                owners.put(rel, owner);
                if (owner != null && rel instanceof Rel.Compute compute) {
                    changed.put(
                            rel,
                            live.definitions(compute).stream()
                                    .map(owner::lifted)
                                    .toList());
                }
            }
        }
        IdentityHashMap<Rel, Rel> done = new IdentityHashMap<>();
        for (Rel rel : nodes) {
            List<Rel> inputs = rel.inputs().stream().map(done::get).toList();
            PushFunctionsIntoScan owner = owners.get(rel);
            if (rel instanceof Rel.Scan scan && owner != null) {
                Rel.Scan wider = new Rel.Scan(scan.step(), scan.source(), List.copyOf(owner.columns), scan.position());
                found.put(wider, List.copyOf(owner.extras));
                done.put(rel, wider);
            } else {
                List<Definition> definitions = changed.get(rel);
                done.put(
                        rel,
                        definitions == null
                                ? rel.withInputs(inputs)
                                : new Rel.Compute(rel.step(), inputs.get(0), definitions));
            }
        }
        return done;
    }

    private Definition lifted(Definition definition) {
        Expr value = lifted(definition.value());
        // The key of a join.
        if (value instanceof Expr.Call call
                && call.op() == Op.NULL_IF
                && call.children().get(1).equals(Exprs.expr(""))) {
            value = asColumn(call);
        }
        if (value instanceof Column same && places.containsKey(same)) {
            places.put(definition.column(), places.get(same));
        }
        return new Definition(definition.column(), value);
    }

    private Expr lifted(Expr expr) {
        return expr instanceof Expr.Call call && OFFERED.contains(call.op()) ? asColumn(call) : expr.map(this::lifted);
    }

    private Expr asColumn(Expr.Call call) {
        List<Expr> literals =
                call.children().stream().filter(Expr.Literal.class::isInstance).toList();
        List<Integer> operands = call.children().stream()
                .map(places::get)
                .filter(Objects::nonNull)
                .toList();
        if (literals.size() != 1 || operands.size() != call.children().size() - 1) {
            return call;
        }
        Column column = Column.root("fed", call.type());
        places.put(column, columns.size());
        columns.add(column);
        extras.add(
                new Extra(call.op(), Exprs.constant(literals.get(0), Long.class).orElse(0L), operands, call.type()));
        return column;
    }
}
