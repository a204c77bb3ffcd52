package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Span;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiles calls of whole Python functions into a block. They are plain Python, in which None is refused wherever
 * Python refuses it. Whatever does not compile exactly, for the rows that there are, throws {@link NotCompiled}.
 */
public final class PythonFunctions {
    private static final String WIDE = "wide";

    private final Scope scope;

    private final Block block;
    private final List<PythonModule> modules;
    private final Map<PythonModule, ModuleCompiler> programs = new HashMap<>();

    /** Says which line keeps the code from running as SQL. */
    public static final class NotCompiled extends RuntimeException {
        private final Diagnostic note;

        NotCompiled(String what, String place, @Nullable Span span) {
            super(what, null, false, false);
            Diagnostic plain = Diagnostic.note(
                            "The code runs in the Python interpreter, which is slower: SQL has no exact form of " + what
                                    + place + ".")
                    .because(Diagnostic.Cause.INTERPRETED);
            this.note = span == null ? plain : plain.at(span);
        }

        public static NotCompiled because(String what) {
            return new NotCompiled(what, "", null);
        }

        public Diagnostic note() {
            return note;
        }
    }

    /** @param modules where functions are looked for, in order */
    public PythonFunctions(Scope scope, Block block, List<PythonModule> modules) {
        this.scope = scope;
        this.block = block;
        this.modules = modules;
    }

    /**
     * The function's result, with a type for whatever in it has none before the run.
     *
     * @param arguments those for which it has no parameter are left out; it may change the first
     */
    public Value call(String function, List<Supplier<Value>> arguments) {
        PythonModule module = modules.stream()
                .filter(each -> each.functions().contains(function))
                .findFirst()
                .orElseThrow(() -> NotCompiled.because("a function that no def makes"));
        ModuleCompiler program = programs.computeIfAbsent(module, unused -> new ModuleCompiler(module, scope, block));
        Value result = program.enter(function, arguments);
        for (Assumptions.Assumption assumption : Assumptions.settle(scope, block)) {
            Span span = new Span(module.source(), assumption.start(), assumption.end());
            throw new NotCompiled(assumption.what(), module.place(span), span);
        }
        return result;
    }

    /** Marks an integer that a float cannot hold. */
    private static Expr width(Value value) {
        if (value instanceof Value.Scalar scalar && value.typeName().equals("int")) {
            Expr above = Op.LESS.of(Type.EXACT_IN_FLOAT, scalar.expr());
            return Exprs.when(Exprs.or(above, Op.LESS.of(scalar.expr(), -Type.EXACT_IN_FLOAT)), WIDE);
        }
        return Exprs.NONE;
    }

    /** A value as a column in which each keeps its own type, as the interpreter's results do. */
    public Expr column(Value value) {
        try {
            Value typed = TypeInference.narrowed(scope, block, value);
            if (!(typed instanceof Value.Union union)) {
                return Values.column(block, typed);
            }
            Expr tag = block.let(
                    "type",
                    Values.across(
                            block, union, one -> Exprs.when(Exprs.not(Values.isNone(block, one)), one.typeName())));
            Set<String> types = TypeInference.tags(scope, block, tag);
            Value found = Values.each(block, union, one -> types.contains(one.typeName()) ? one : Value.NONE);
            boolean numbers = types.equals(Set.of("int", "float"));
            if (numbers) {
                Expr width = block.let("width", Values.across(block, union, PythonFunctions::width));
                numbers = !TypeInference.tags(scope, block, width).contains(WIDE);
            }
            return types.size() <= 1 || numbers || types.equals(Set.of("date", "datetime"))
                    ? Values.column(block, found)
                    : JsonValues.present(JsonValues.toJson(block, found));
        } catch (UntranslatableException | DiagnosticException e) {
            throw NotCompiled.because(
                    e instanceof UntranslatableException unsupported ? unsupported.what() : "such a result");
        }
    }
}
