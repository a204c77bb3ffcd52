package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Diagnostic.Cause;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Severity;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Builtins;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A module while its functions are compiled: its globals, and the calls that are under way. */
final class ModuleCompiler {
    private static final int MOST_CALLS = 300;
    private static final Pattern LOGGER = Pattern.compile("logging\\.getLogger\\((?:__name__|['\"][\\w.]*['\"])?\\)");
    private static final Pattern AS_SCRIPT = Pattern.compile("__name__\\s*==\\s*['\"]__main__['\"]");

    private final PythonModule module;
    private final Block block;
    private final CompilationContext context;
    private final Map<String, Value> globals = new HashMap<>();
    private final Map<String, Statement> functions = new HashMap<>();
    private final Set<String> underway = new HashSet<>();
    private final Set<Expr> placed = Collections.newSetFromMap(new IdentityHashMap<>());
    private int calls;

    ModuleCompiler(PythonModule module, Scope scope, Block block) {
        this.module = module;
        this.block = block;
        InterpretedParts none = new InterpretedParts(new Node.Other(new Span("", 0, 0), ""));
        this.context = new CompilationContext(scope, none, new PythonExpressions.Findings(), this, false, false, null);
        module.statements().forEach(statement -> runAt(block, statement.span(), () -> load(statement)));
    }

    /** Only definitions and constants may stand at the top, since they are not run again for each row. */
    private void load(Statement statement) {
        if (statement instanceof Statement.Define function) {
            define(function.name(), function);
        } else if (statement instanceof Statement.Other other
                && !other.defines().isEmpty()) {
            define(other.defines(), other);
        } else if (statement instanceof Statement.Import imports) {
            imports.names().forEach((name, dotted) -> globals.put(name, imported(dotted)));
        } else if (statement instanceof Statement.Assign assign
                && assign.target() instanceof Node.Name name
                && LOGGER.matcher(assign.value().span().covered()).matches()) {
            // A function that logs is interpreted, and the others need not be.
            globals.put(name.name(), new Value.Module("logging.Logger"));
        } else if (statement instanceof Statement.If main
                && main.otherwise().isEmpty()
                && AS_SCRIPT.matcher(main.test().span().covered()).matches()) {
            return;
        } else if (statement instanceof Statement.Assign assign && assign.target() instanceof Node.Name name) {
            int concerns = block.count(Block.Concern.FAILURE);
            globals.put(name.name(), compiler(block, Map.of(), false).value(assign.value()));
            functions.remove(name.name());
            if (block.count(Block.Concern.FAILURE) > concerns && !(assign.value() instanceof Node.Constant)) {
                throw new UntranslatableException("a constant that is computed");
            }
        } else if (!(statement instanceof Statement.Evaluate text && text.value() instanceof Node.Constant)) {
            throw new UntranslatableException(
                    statement instanceof Statement.Other other ? other.what() : "a statement outside the functions");
        }
    }

    private void define(String name, Statement definition) {
        functions.put(name, definition);
        globals.put(name, new Value.Module(CompilationContext.DEFINED + name));
    }

    static Value imported(String dotted) {
        String top = dotted.replaceFirst("\\..*", "");
        if (!CompilationContext.MODULES.contains(top)
                && !CompilationContext.MODULES_AFTER_COLUMNS.contains(top)
                && !dotted.matches(
                        "typing(\\.(Any|Dict|List|Optional|Union|Tuple|Set|Mapping))?|__future__\\.annotations")
                && !Set.of("time", "sys", "logging").contains(dotted)) {
            throw new UntranslatableException("the import of " + dotted);
        }
        return Builtins.constant(dotted).orElse(new Value.Module(dotted));
    }

    ExpressionCompiler compiler(Block where, Map<String, Value> locals, boolean perItem) {
        Map<String, Value> names = new HashMap<>(globals);
        names.putAll(locals);
        return new ExpressionCompiler(context.perItem(perItem), where, names, true);
    }

    Value enter(String name, List<Supplier<Value>> arguments) {
        Statement function = Objects.requireNonNull(
                functions.getOrDefault(name, module.statements().get(0)));
        int wanted = function instanceof Statement.Define define
                ? define.parameters().size()
                : 0;
        return at(block, function.span(), () -> {
            List<Value> given =
                    arguments.stream().limit(wanted).map(Supplier::get).toList();
            return call(block, false, name, given, Map.of());
        });
    }

    Value call(Block where, boolean perItem, String name, List<Value> arguments, Map<String, Value> keywords) {
        if (!(functions.get(name) instanceof Statement.Define function)) {
            throw new UntranslatableException(
                    functions.get(name) instanceof Statement.Other other
                            ? other.what()
                            : "a function that is replaced");
        } else if (!underway.add(name) || ++calls > MOST_CALLS) {
            throw new UntranslatableException("recursion, or so many calls");
        }
        List<String> parameters = function.parameters();
        if (arguments.size() > parameters.size()
                || !parameters.subList(arguments.size(), parameters.size()).containsAll(keywords.keySet())) {
            throw new UntranslatableException("a call with other arguments than its function takes");
        }
        Map<String, Value> bound = new HashMap<>(keywords);
        for (int i = 0; i < parameters.size(); i++) {
            int withDefault = i - (parameters.size() - function.defaults().size());
            if (i < arguments.size()) {
                bound.put(parameters.get(i), arguments.get(i));
            } else if (!bound.containsKey(parameters.get(i))) {
                if (withDefault < 0 || !(function.defaults().get(withDefault) instanceof Node.Constant constant)) {
                    throw new UntranslatableException("a call that leaves out an argument");
                }
                bound.put(parameters.get(i), Value.of(constant.value()));
            }
        }
        // The record is the step's to give away; whatever a helper gets is still its caller's.
        Set<String> owned = underway.size() == 1 && !parameters.isEmpty() ? Set.of(parameters.get(0)) : Set.of();
        Value result = new FunctionBodyCompiler(this, where, perItem)
                .run(function.body(), new LocalVariables(bound, owned, function.body()));
        underway.remove(name);
        return result;
    }

    void runAt(Block where, Span span, Runnable work) {
        at(where, span, () -> {
            work.run();
            return true;
        });
    }

    /** Does the work for a part of the source, and names its line in whatever goes wrong there. */
    <T> T at(Block where, Span span, Supplier<T> work) {
        int failures = where.count(Block.Concern.FAILURE);
        int assumptions = where.count(Block.Concern.INEXACT);
        T result;
        try {
            result = work.get();
        } catch (UntranslatableException e) {
            throw new PythonFunctions.NotCompiled(e.what(), module.place(span), span);
        } catch (DiagnosticException e) {
            Diagnostic first = e.diagnostics().get(0);
            Span part = Objects.requireNonNullElse(first.span(), span);
            if (first.step() != null || first.severity() == Severity.FAILED || first.cause() == Cause.SCRIPT_LIMIT) {
                throw e;
            }
            // What is a mistake in an expression is left to Python here, which may never reach it.
            throw new PythonFunctions.NotCompiled(
                    Wording.quote(part.covered().lines().findFirst().orElse("")), module.place(part), part);
        }
        Assumptions.place(where, assumptions, span);
        where.reword(Block.Concern.FAILURE, failures, reason -> {
            Expr withLine = placed.contains(reason) ? reason : Exprs.concat(reason, module.place(span));
            placed.add(withLine);
            return withLine;
        });
        return result;
    }
}
