package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Schema;
import java.util.Map;
import java.util.Set;

/** What an expression can refer to, what it can ask about its rows, and where it reports. */
public interface Scope {
    Schema schema();

    Map<String, Expr> meta();

    /** The text that stands for each {@code ${name}} in a string constant. */
    Map<String, String> parameters();

    /** The values other than None that a text, built in the block so far, has in the rows that a probe sees. */
    Set<String> observe(Expr text);

    /** Whether the plan is for a script, which has no interpreter. */
    boolean isForExport();

    void report(Diagnostic diagnostic);
}
