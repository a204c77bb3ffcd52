package dev.pintail.sql.duckdb;

import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.sql.ExprPrinter;
import dev.pintail.sql.SqlDialect;

/** DuckDB's SQL with the shortcuts that Pintail's own engine adds. */
final class EmbeddedDuckDbDialect extends DuckDbDialect {
    static final SqlDialect INSTANCE = new EmbeddedDuckDbDialect();

    private EmbeddedDuckDbDialect() {}

    @Override
    public boolean hasShortcuts() {
        return true;
    }

    /** DuckDB prints a decimal of up to 18 digits three times as fast as the same number in a wider type. */
    @Override
    public String cast(Expr.Cast cast, ExprPrinter exprs) {
        String exact = super.cast(cast, exprs);
        Type from = cast.value().type();
        if (cast.type().is(Type.Kind.TEXT)
                && cast.value() instanceof Column
                && from.is(Type.Kind.DECIMAL)
                && from.precision() > Type.INTEGER_DIGITS
                && from.scale() < Type.INTEGER_DIGITS) {
            Expr narrow = new Expr.Cast(cast.value(), Type.decimal(0, from.scale()));
            return "coalesce(" + super.cast(new Expr.Cast(narrow, Type.TEXT), exprs) + ", " + exact + ")";
        }
        return exact;
    }

    /** A JSON string with no escape needs no parser. */
    @Override
    public String call(Expr.Call call, ExprPrinter exprs) {
        if (call.op() == Op.SHORTCUT
                && call.children().get(0) instanceof Expr.Call fast
                && fast.op() == Op.MAY_BE_FORMULA) {
            // It is never None, and the exact operand's pattern would take milliseconds to compile for each column.
            return exprs.print(fast);
        } else if (call.op() == Op.SORT_KEY
                && call.children().size() == 2
                && call.children().get(0).type().is(Type.Kind.INTEGER)
                && call.children().get(1).equals(Exprs.expr("ASC NULLS LAST"))) {
            // A row's index is its own key, and compares more quickly than bytes.
            return exprs.print(call.children().get(0));
        }
        String exact = super.call(call, exprs);
        if (call.op() == Op.JSON_TEXT
                && call.children().get(0) instanceof Column json
                && json.type().is(Type.Kind.JSON)) {
            String text = exprs.print(json) + "::VARCHAR";
            return "CASE WHEN starts_with(" + text + ", '\"') AND ends_with(" + text + ", '\"') AND NOT contains("
                    + text + ", '\\') THEN replace(" + text + ", '\"', '') ELSE " + exact + " END";
        }
        return exact;
    }
}
