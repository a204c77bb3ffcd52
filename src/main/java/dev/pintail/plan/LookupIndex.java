package dev.pintail.plan;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.SortKey;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A hash table outside the engine, which a run fills and probes through functions. Unlike a join, it lets rows stream in
 * order on all threads. A row has text keys, and is addressed by its index.
 *
 * @param number tells it from the run's others
 */
public record LookupIndex(int number, int keys, int columns) {
    /** The index given for a key that has no row. */
    public static final long ABSENT = -1;

    /** The largest value of each of the three components. */
    public static final int MOST = 0x3ff;

    /** The flags in the column of an offer's handle. */
    public static final int DESCENDING = 1;

    public static final int LAST = 2;

    private static final int BITS = 10;

    /** With more, an index holds most of each row, and a sort takes less memory. */
    private static final int FEW_KEYS = 3;

    /** Packs the index's numbers into one operand, since the engine expands every constant operand to a vector. */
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

    /** Encodes the index of a newly added row. Applying it again decodes it. */
    public static long fresh(long place) {
        return ABSENT - 1 - place;
    }

    /** The same as an expression. An index with no keys is given its rows by their numbers. */
    public static Expr fresh(Expr place) {
        return Op.SUBTRACT.of(ABSENT - 1, place);
    }

    /** @param op one that finds or adds a row */
    public Expr place(Op op, List<? extends Expr> key) {
        List<Expr> operands = new ArrayList<>(List.of(handle(0)));
        operands.addAll(key);
        return op.over(operands);
    }

    /** The same for keys of any type, which must pass {@link #canFindBy}. */
    public Expr placeOf(Op op, List<Column> key) {
        return place(
                op, key.stream().map(column -> Exprs.cast(column, Type.TEXT)).toList());
    }

    /** Whether a few columns make a key whose values are equal exactly when their texts are. */
    public static boolean canFindBy(List<Column> key) {
        return !key.isEmpty()
                && key.size() <= FEW_KEYS
                && key.stream().map(Column::type).allMatch(LookupIndex::comparesAsText);
    }

    /** That is false for floats, which have two zeros, and for nested values. */
    public static boolean comparesAsText(Type type) {
        return switch (type.kind()) {
            case TEXT, INTEGER, DECIMAL, DATE, TIMESTAMP, BOOLEAN -> true;
            default -> false;
        };
    }

    public Expr store(int column, Expr fresh, Expr value) {
        return Op.STORE_IN_INDEX.of(handle(column), fresh, new Expr.Cast(value, stored(value.type())));
    }

    /** It must be a column of its own, since the engine refuses such a function inside a cast that swallows errors. */
    public Expr cell(int column, Expr place, Type type) {
        return new Expr.Call(Op.CELL_IN_INDEX, List.of(handle(column), place), stored(type));
    }

    /** Defines a column as a cell of the row at a place, where values of this type were stored. */
    public List<Definition> fetch(int column, Expr place, Type type, Column result) {
        Definition cell = Definition.of("cell", cell(column, place, type));
        return cell.column().type().equals(result.type())
                ? List.of(new Definition(result, cell.value()))
                : List.of(cell, new Definition(result, new Expr.Cast(cell.column(), result.type())));
    }

    /**
     * Enters a row in the contest for a place. The first in the order of the key, and then of the position, is the best.
     * The result is false if the key is a text that is too long to compare.
     *
     * @param last whether the last row in that order is the best instead
     */
    public Expr offer(Expr place, Column position, SortKey key, boolean last) {
        return Op.OFFER_ROW.of(
                handle((key.descending() ? DESCENDING : 0) | (last ? LAST : 0)), place, position, key.column());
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
