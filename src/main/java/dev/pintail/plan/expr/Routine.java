package dev.pintail.plan.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A function of one text that is the same wherever it is used. A script defines it once, under its name. */
public record Routine(String name, String help, Column parameter, Expr body) {
    public static Routine of(String name, String help, UnaryOperator<Expr> body) {
        Column text = Column.root("text", Type.TEXT);
        return new Routine(name, help, text, body.apply(text));
    }

    /** @param text a named value */
    public Expr of(Expr text) {
        return new Expr.Use(this, text);
    }

    boolean repeatsItsArgument() {
        List<Column> uses = new ArrayList<>();
        body.forEachColumn(uses::add);
        return uses.size() > 1;
    }
}
