package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.PythonExpressions.Findings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What all the parts of one attempt at compiling share.
 *
 * @param program the module whose function is compiled; null for an expression
 * @param perItem whether this is within the lambda of a loop over a list, where the rows cannot be asked
 * @param inTest whether this is within the test of a conditional expression
 * @param parameter of the lambda that the whole expression is
 */
record CompilationContext(
        Scope scope,
        InterpretedParts interpreted,
        Findings findings,
        @Nullable ModuleCompiler program,
        boolean perItem,
        boolean inTest,
        @Nullable Parameter parameter) {
    /** Before the name of a function that the module defines. */
    static final String DEFINED = "def ";

    static final String META = "meta";
    static final Set<String> MODULES = Set.of("re", "math", "json", "hashlib", "datetime", "urllib", "nexla_fn");

    /** Modules whose names are likely ones for a column too. If there is such a column, the bare name means that. */
    static final Set<String> MODULES_AFTER_COLUMNS =
            Set.of("base64", "unicodedata", "html", "calendar", "string", "os");

    /** @param subject the column whose value it is; without one it is the row */
    record Parameter(String name, @Nullable Field subject) {}

    CompilationContext(Scope scope, InterpretedParts interpreted, Findings findings, @Nullable Parameter parameter) {
        this(scope, interpreted, findings, null, false, false, parameter);
    }

    CompilationContext perItem(boolean within) {
        return new CompilationContext(scope, interpreted, findings, program, within, inTest, parameter);
    }

    CompilationContext withinTest() {
        return new CompilationContext(scope, interpreted, findings, program, perItem, true, parameter);
    }

    /** Whether the name is that of the lambda's parameter, and the lambda gets the row. */
    boolean isRow(String name) {
        return parameter != null && parameter.name.equals(name) && parameter.subject == null;
    }

    /** What the lambda is called with, if the name is that of its parameter. */
    Optional<Value> argument(String name) {
        if (parameter == null || !parameter.name.equals(name)) {
            return Optional.empty();
        } else if (parameter.subject != null) {
            findings.fields().add(parameter.subject);
            return Optional.of(Values.exact(parameter.subject.column()));
        }
        return Optional.of(Value.Entries.ofRow(scope.schema().fields(), Values::exact));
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
        scope.meta().forEach((key, value) -> entries.put(key, Values.exact(value)));
        return Value.Entries.of(entries);
    }

    Optional<Value> cell(String name) {
        Optional<Field> field = scope.schema().find(name);
        field.ifPresent(findings.fields()::add);
        return field.map(found -> Values.exact(found.column()));
    }

    /** Notes that the values are compared by order, if they are text cells or such cells and constants. */
    void noteOrdering(List<Value> values) {
        List<Field> columns = new ArrayList<>();
        List<String> constants = new ArrayList<>();
        for (Value value : values) {
            if (value instanceof Value.Scalar scalar && scalar.type().is(Type.Kind.TEXT)) {
                Exprs.constant(scalar.expr(), String.class).ifPresent(constants::add);
                scope.schema().fields().stream()
                        .filter(field -> field.column().equals(scalar.expr()))
                        .findFirst()
                        .ifPresent(columns::add);
            }
        }
        if (!isPlain() && !columns.isEmpty() && columns.size() + constants.size() == values.size()) {
            findings.orderings().add(new PythonExpressions.Ordering(columns, constants));
        }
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
