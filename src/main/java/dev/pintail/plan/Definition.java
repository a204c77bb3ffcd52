package dev.pintail.plan;

/** A new column and its value. */
public record Definition(Column column, Expr value) {
    /** For {@link Rel.Unnest}: a column for the items of a list. */
    public static Definition itemsOf(String hint, Expr list) {
        return new Definition(new Column(hint, list.type().item(), list.columns()), list);
    }

    public static Definition of(String hint, Expr value) {
        return new Definition(new Column(hint, value.type(), value.columns()), value);
    }
}
