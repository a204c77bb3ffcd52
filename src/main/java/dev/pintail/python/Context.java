package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all the parts of one attempt at compiling share.
 *
 * @param program the module whose function is compiled; null for an expression
 * @param perItem whether this is within the lambda of a loop over a list, where the rows cannot be asked
 */
record Context(
        Scope scope,
        Tiers tiers,
        Python.Findings findings,
        @Nullable Program program,
        boolean perItem) {
    /** Before the name of a function that the module defines. */
    static final String DEFINED = "def ";

    static final String META = "meta";
    static final Set<String> MODULES = Set.of("re", "math", "json", "hashlib", "datetime", "urllib", "nexla_fn");

    Context(Scope scope, Tiers tiers, Python.Findings findings) {
        this(scope, tiers, findings, null, false);
    }

    Context perItem(boolean within) {
        return new Context(scope, tiers, findings, program, within);
    }

    /** Whether it is plain Python, with none of the departures that expressions have. */
    boolean isPlain() {
        return program != null;
    }

    Expr expand(String constant) {
        return isPlain() ? Exprs.expr(constant) : scope.withParameters(constant);
    }

    Value meta() {
        Map<String, Value> entries = new LinkedHashMap<>();
        scope.meta().forEach((key, value) -> entries.put(key, Values.cell(value)));
        return Value.Entries.of(entries);
    }

    Optional<Value> cell(String name) {
        Optional<Field> field = scope.schema().find(name);
        field.ifPresent(findings.fields()::add);
        return field.map(found -> Values.cell(found.column()));
    }

    /** Something that the input lacks is only a warning in a branch that no row takes. */
    void warnOfAbsent(Diagnostic missing, Span span) {
        findings.diagnostics()
                .add(Diagnostic.warning(
                                missing.message() + " That is an error once a row takes the branch that uses it.")
                        .withHint(missing.hint())
                        .at(span));
    }
}
