package dev.pintail.plan.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A function that is the same wherever it is used. A script defines it once, under its name. */
public record Routine(String name, String help, List<Column> parameters, Expr body) {
    /** A function of one text. */
    public static Routine of(String name, String help, UnaryOperator<Expr> body) {
        Column text = Column.root("cell", Type.TEXT);
        return new Routine(name, help, List.of(text), body.apply(text));
    }

    /** @param arguments named values */
    public Expr of(Expr... arguments) {
        return new Expr.Use(this, List.of(arguments));
    }

    boolean repeatsAnArgument() {
        List<Column> uses = new ArrayList<>();
        body.forEachColumn(uses::add);
        return uses.size() > body.columns().size();
    }
}
