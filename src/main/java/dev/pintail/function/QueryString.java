package dev.pintail.function;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import java.util.function.Supplier;

/**
 * A URL's query as {@code parse_qs} or {@code parse_qsl} gives it. Only looking up a key compiles.
 *
 * @param pairs a named list of the query's parts that have a value, still encoded
 */
public record QueryString(Form form, Expr pairs) implements Value {
    public enum Form {
        /** A dict with a list of values for each key. */
        LISTS,
        /** A list of keys and values. */
        PAIRS,
        /** A dict made of those, which has each key's last value. */
        LAST_VALUES
    }

    /** Python puts U+FFFD for such bytes. */
    public static final String NOT_UTF8 = "an escape in a URL that is not UTF-8";

    public static QueryString of(Block block, Form form, Expr query) {
        Expr parts = Op.SPLIT.of(query, "&");
        Expr filled = Exprs.lambda(
                parts, part -> Op.BETWEEN.of(Op.POSITION.of(part, "="), 1, Op.SUBTRACT.of(Op.LENGTH.of(part), 1)));
        return new QueryString(form, block.let("pairs", Op.LIST_FILTER.of(parts, filled)));
    }

    @Override
    public String typeName() {
        return "query string";
    }

    /** None if it is not UTF-8. */
    public static Expr decoded(Expr text) {
        return Op.URL_DECODE.of(Op.REPLACE.of(text, "+", " "));
    }

    Expr has(Block block, Value key) {
        return Op.LESS.of(0, Op.LENGTH.of(withKey(block, key)));
    }

    Value lookUp(Block block, Value key, Supplier<Value> absent) {
        Expr own = withKey(block, key);
        Expr values = block.let(
                "values",
                Op.LIST_MAP.of(
                        own,
                        Exprs.lambda(
                                own, pair -> decoded(Op.SLICE.of(pair, Op.ADD.of(Op.POSITION.of(pair, "="), 1), -1)))));
        block.assumeNot(
                Op.LESS.of(0, Op.LENGTH.of(Op.LIST_FILTER.of(values, Exprs.lambda(values, Exprs::isNull)))), NOT_UTF8);
        Expr missing = block.let("missing", Exprs.isTrue(Op.EQUAL.of(Op.LENGTH.of(own), 0)));
        return Values.choose(
                block, missing, absent, () -> Value.of(form == Form.LISTS ? values : Op.ITEM.of(values, -1)));
    }

    private Expr withKey(Block block, Value key) {
        String name = Exprs.constant(Values.scalar(key), String.class)
                .filter(text -> form != Form.PAIRS && !text.contains("\ufffd"))
                .orElseThrow(() -> new UntranslatableException("this use of a query string"));
        Expr named = Exprs.lambda(
                pairs,
                pair -> Exprs.isTrue(Op.EQUAL.of(
                        decoded(Op.SLICE.of(pair, 1, Op.SUBTRACT.of(Op.POSITION.of(pair, "="), 1))), name)));
        return block.let("pairs", Op.LIST_FILTER.of(pairs, named));
    }
}
