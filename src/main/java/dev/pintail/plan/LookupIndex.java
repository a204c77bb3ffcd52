package dev.pintail.plan;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A table outside the engine, which a run fills and asks through functions. Unlike a join, that lets rows stream in their
 * order and on all threads. A row has texts as its key, and is known by its place, from 0.
 *
 * @param number tells it from the run's others
 */
public record LookupIndex(int number, int keys, int columns) {
    /** The place of a key that has no row. */
    public static final long ABSENT = -1;

    /** The most of each of the three numbers. */
    public static final int MOST = 0x3ff;

    private static final int BITS = 10;

    /** The first operand of each function is one number, since the engine spreads each constant over all rows. */
    private Expr handle(int column) {
        return Exprs.expr((((((((long) number << BITS) | keys) << BITS) | columns) << BITS) | column));
    }

    public static LookupIndex of(long handle) {
        return new LookupIndex(
                (int) (handle >> (3 * BITS)) & MOST,
                (int) (handle >> (2 * BITS)) & MOST,
                (int) (handle >> BITS) & MOST);
    }

    public static int columnOf(long handle) {
        return (int) handle & MOST;
    }

    /** What stands for the place of a row that has just been added, and the other way round. */
    public static long fresh(long place) {
        return ABSENT - 1 - place;
    }

    /** @param op one that finds or adds a row */
    public Expr place(Op op, List<? extends Expr> key) {
        List<Expr> operands = new ArrayList<>(List.of(handle(0)));
        operands.addAll(key);
        return op.over(operands);
    }

    public Expr store(int column, Expr fresh, Expr value) {
        return Op.STORE_IN_INDEX.of(handle(column), fresh, new Expr.Cast(value, stored(value.type())));
    }

    /** It must be a column of its own, since the engine refuses such a function inside a cast that swallows errors. */
    public Expr cell(int column, Expr place, Type type) {
        return new Expr.Call(Op.CELL_IN_INDEX, List.of(handle(column), place), stored(type));
    }

    public static boolean holds(Type type) {
        return !type.is(Type.Kind.LIST);
    }

    /** The type of a cell for such values. */
    public static Type stored(Type type) {
        return type.is(Type.Kind.JSON) || type.is(Type.Kind.NONE) || type.precision() > Type.INTEGER_DIGITS
                ? Type.TEXT
                : type;
    }
}
