package dev.pintail.plan.expr;

import dev.pintail.plan.Rel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A new column and its value. */
public record Definition(Column column, Expr value) {
    /** For {@link Rel.Unnest}: a column for the items of a list. */
    public static Definition itemsOf(String hint, Expr list) {
        return new Definition(new Column(hint, list.type().item(), list.columns()), list);
    }

    public static Definition of(String hint, Expr value) {
        return new Definition(new Column(hint, value.type(), value.columns()), value);
    }

    /** The same definitions for new columns, so that both may be computed in one table. */
    public static List<Definition> copies(List<Definition> definitions) {
        Map<Column, Column> fresh = new HashMap<>();
        List<Definition> copies = new ArrayList<>();
        for (Definition definition : definitions) {
            copies.add(of(definition.column.hint(), definition.value.substitute(fresh)));
            fresh.put(definition.column, copies.get(copies.size() - 1).column);
        }
        return copies;
    }
}
