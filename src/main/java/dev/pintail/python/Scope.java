package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.Map;
import java.util.Set;

/** What an expression can refer to, what it can ask about its rows, and where it reports. */
public interface Scope {
    Schema schema();

    Map<String, Expr> meta();

    /** The text that stands for each {@code ${name}} in a string constant. */
    Map<String, String> parameters();

    /** A string constant with those texts in it. */
    default Expr withParameters(String constant) {
        return Exprs.expr(constant);
    }

    /** The values other than None that a text, built in the block so far, has in the rows that a probe sees. */
    Set<String> observe(Expr text);

    /** @param found whether the lookup has a row for the key; {@code schema} has that row's cells */
    record Found(Expr found, Schema schema) {}

    /** Joins one of the project's lookups on a text that is built in the block so far. */
    Found lookUp(String id, Expr key);

    /** What a program with this text needs of the project to call {@code nexla_fn}. */
    Map<String, Object> environment(String mentions);

    /** Whether the plan is for a script, which has no interpreter. */
    boolean isForExport();

    void report(Diagnostic diagnostic);
}
