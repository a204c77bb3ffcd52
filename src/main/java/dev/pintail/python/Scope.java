package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Schema;
import java.util.Map;

/** What an expression can refer to, and where it reports. */
public interface Scope {
    Schema schema();

    Map<String, Expr> meta();

    /** A string constant, with the values of the parameters that it names. */
    String expand(String constant);

    void report(Diagnostic diagnostic);

    /** Stops the run, whatever the step does with failing rows, if the condition is true for any row. */
    void stopIf(Expr condition, String reason);
}
