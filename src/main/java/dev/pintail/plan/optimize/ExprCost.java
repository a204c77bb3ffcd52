package dev.pintail.plan.optimize;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;

/** What an expression costs for each row, in rough nanoseconds, so that a rewrite can tell whether it pays. */
final class ExprCost {
    private static final int SHORTCUT = 25;

    private ExprCost() {}

    static int of(Expr expr) {
        if (expr instanceof Expr.Use use) {
            return use.children().stream().mapToInt(ExprCost::of).sum()
                    + of(use.definition().body());
        } else if (expr instanceof Expr.Call call && call.op() == Op.SHORTCUT) {
            return SHORTCUT;
        } else if (expr instanceof Expr.Case choice) {
            int first = of(choice.whens().get(0).condition());
            int rest = choice.children().stream().mapToInt(ExprCost::of).sum() - first;
            // A branch with no other beside it is mostly there for rare rows.
            return first + rest / (choice.whens().size() == 1 && Exprs.isNone(choice.otherwise()) ? 8 : 3);
        }
        int own = expr instanceof Expr.Cast ? 22 : 0;
        if (expr instanceof Expr.Call call) {
            own = of(call.op()) + (call.op() == Op.LIST ? 4 * call.children().size() : 0);
        }
        return own + expr.children().stream().mapToInt(ExprCost::of).sum();
    }

    private static int of(Op op) {
        return switch (op) {
            case REGEX_ALL, REGEX_SPLIT, REGEX_REPLACE_ALL -> 500;
            case REGEX_GROUP, REGEX_REPLACE_FIRST, MD5, SHA1, SHA256, PARSE_JSON, JSON_GET, JSON_VALUES -> 250;
            case SPLIT, LIST_MAP, LIST_FILTER, LIST_JOIN, PRINTF, FORMAT, TRANSLATE, TRIM -> 130;
            case PARSE_TIME, FORMAT_TIME -> 100;
            case REGEX_SEARCH, REGEX_FULL_MATCH, LIST_POSITION -> 60;
            case LOWER, UPPER, COMPOSE, TRIM_SPACES, REPLACE, SLICE, CONCAT, LAST_CODE_POINT, ITEM -> 30;
            default -> 2;
        };
    }

    /** Whether memoizing is safe and useful: interpreted code may not be pure, and some calls beat a lookup. */
    static boolean mayBeRemembered(Expr expr) {
        return !(expr instanceof Expr.Call call
                        && (call.op() == Op.INTERPRET
                                || call.op() == Op.PLAIN_NUMBER
                                || call.op() == Op.PLAIN_TIME
                                || call.op() == Op.MAY_BE_FORMULA))
                && expr.children().stream().allMatch(ExprCost::mayBeRemembered);
    }
}
