package dev.pintail.plan;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Routine;
import dev.pintail.plan.expr.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Where each row of a table came from, and its metadata. Each value is a constant or a hidden column.
 *
 * @param file the shown path of the row's file
 * @param record the row's index in that file
 * @param files the files that {@code file} may name
 */
public record RowOrigin(Expr file, Expr record, List<SourceFile> files, Map<String, Expr> meta) {
    /** Of rows that come from no file. */
    public static final RowOrigin UNKNOWN =
            new RowOrigin(Exprs.none(Type.TEXT), Exprs.none(Type.INTEGER), List.of(), Map.of());

    /** The same origin, with each hidden column carried through a node that would lose it. */
    public RowOrigin carried(UnaryOperator<Column> carry) {
        UnaryOperator<Expr> value = expr -> expr instanceof Column column ? carry.apply(column) : expr;
        Map<String, Expr> carriedMeta = new LinkedHashMap<>();
        meta.forEach((key, expr) -> carriedMeta.put(key, value.apply(expr)));
        return new RowOrigin(value.apply(file), value.apply(record), files, carriedMeta);
    }

    public RowOrigin withMeta(Map<String, Expr> added) {
        Map<String, Expr> all = new LinkedHashMap<>(meta);
        all.putAll(added);
        return new RowOrigin(file, record, files, all);
    }

    /** A reason with the row's file and number before it, as far as they are known. None stays None. */
    public Expr located(Expr reason) {
        if (record instanceof Expr.Variable || Exprs.isNone(record)) {
            return Exprs.concat(Exprs.coalesce(Exprs.concat(file, ": "), ""), reason);
        }
        Column name = Column.root("file", Type.TEXT);
        Column index = Column.root("n", Type.INTEGER);
        Column why = Column.root("reason", Type.TEXT);
        Expr place = Exprs.coalesce(Exprs.concat(name, ", row ", Op.ROWS_AFTER.of(index, 1), ": "), "");
        return new Routine(
                        "at_row",
                        "Puts the place before a reason.",
                        List.of(name, index, why),
                        Exprs.concat(place, why))
                .of(file, record, reason);
    }

    /** The metadata that is the same for all rows. */
    public Map<String, Expr> constantMeta() {
        Map<String, Expr> constant = new LinkedHashMap<>(meta);
        constant.values().removeIf(value -> !value.columns().isEmpty());
        return constant;
    }
}
