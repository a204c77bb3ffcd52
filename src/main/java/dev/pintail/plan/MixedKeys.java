package dev.pintail.plan;

import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;

/** Keys in a column of mixed values. They are compared as text, so that the number 12345 matches '12345'. */
public final class MixedKeys {
    private MixedKeys() {}

    /** A named value as the text by which it is compared. A number has no zeros at the end of its fraction. */
    public static Expr text(Expr value) {
        Expr text = Exprs.asText(value);
        Expr trimmed = Op.REGEX_REPLACE_FIRST.of(
                Op.REGEX_REPLACE_FIRST.of(text, "^(-?[0-9]+\\.[0-9]*?)0*$", "\\1"), "\\.$", "");
        return switch (value.type().kind()) {
            case DECIMAL, FLOAT -> trimmed;
            case JSON -> Exprs.when(Op.EQUAL.of(Op.JSON_TYPE.of(value), "DOUBLE"), trimmed, text);
            default -> text;
        };
    }

    /** The column by which a key is compared. For a key of one type, that is the key itself. */
    public static Column comparable(Block block, Column key) {
        return key.type().is(Type.Kind.JSON) ? block.define("key", text(key)) : key;
    }

    public static List<Column> comparable(Block block, List<Column> keys) {
        return keys.stream().map(key -> comparable(block, key)).toList();
    }
}
