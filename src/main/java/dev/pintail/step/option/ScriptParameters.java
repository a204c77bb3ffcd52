package dev.pintail.step.option;

import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Notes, while a script is planned, which parameters it can leave open, as variables, and which it depends on. */
public final class ScriptParameters {
    private final Set<String> pinned;
    private final Set<String> fixed = new HashSet<>();
    private final Map<String, Expr> paths = new HashMap<>();

    /** @param pinned those that are taken for constants everywhere */
    public ScriptParameters(Set<String> pinned) {
        this.pinned = pinned;
    }

    /** The parameters whose values of today have gone into the plan. */
    public Set<String> fixed() {
        return fixed;
    }

    /** The paths that are made of open parameters, by their text of today. */
    public Map<String, Expr> paths() {
        Map<String, Expr> open = new HashMap<>(paths);
        open.values().removeIf(Expr.Literal.class::isInstance);
        return open;
    }

    void fix(String name) {
        fixed.add(name);
    }

    public void fix(Expr value) {
        Expr.Variable.in(value).forEach(variable -> fix(variable.name()));
    }

    /** Whether the parameter is used at all is not known yet, so one that cannot stay open counts as fixed. */
    Expr value(String name, Expr today) {
        if (pinned.contains(name) || Exprs.isNone(today) || today.type().is(Type.Kind.JSON)) {
            fix(name);
            return today;
        }
        return new Expr.Variable(name, today, Expr.Variable.Meaning.PARAMETER, null);
    }

    void notePath(String today, Expr path) {
        Expr other = paths.putIfAbsent(today, path);
        if (other != null && !other.equals(path)) {
            fix(other);
            fix(path);
        }
    }

    Expr path(String today) {
        return paths.getOrDefault(today, Exprs.expr(today));
    }
}
