package dev.pintail.step.reshape;

import dev.pintail.diagnostic.Wording;
import dev.pintail.function.text.TextNormalization;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Column names that are taken from cells. */
final class HeaderNames {
    private HeaderNames() {}

    /** A cell as the text of a name, or '' for an empty one. */
    static Expr text(Block block, Column cell) {
        return Exprs.coalesce(TextNormalization.tidy(block.let(MixedKeys.text(cell))), "");
    }

    /** A name that repeats gets a number, which makes none of the other names. */
    static List<String> distinct(List<String> wanted) {
        Set<String> all = Set.copyOf(wanted);
        Set<String> names = new LinkedHashSet<>();
        for (String name : wanted) {
            names.add(Wording.unused(name, each -> names.contains(each) || (!each.equals(name) && all.contains(each))));
        }
        return List.copyOf(names);
    }
}
