package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.InterpreterProtocol;
import dev.pintail.function.InterpreterProtocol.Wanted;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.json.JsonValues;
import dev.pintail.function.json.PythonJson;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Has the interpreter compute one part of an expression, from what SQL has computed of that part's own parts. */
final class InterpreterFallback {
    private static final Pattern META_WORD = Pattern.compile("\\b" + CompilationContext.META + "\\b");

    private final CompilationContext context;
    private final Block block;
    private final ExpressionCompiler compiler;
    private final Node node;
    /** What stands for parts of the source, by where they start. */
    private final NavigableMap<Integer, Replacement> replacements = new TreeMap<>();

    private final Map<String, Expr> arguments = new LinkedHashMap<>();
    private final Map<String, String> decodings = new LinkedHashMap<>();

    private record Replacement(int end, String python) {}

    InterpreterFallback(CompilationContext context, Block block, ExpressionCompiler compiler, Node node) {
        this.context = context;
        this.block = block;
        this.compiler = compiler;
        this.node = node;
    }

    /** @throws UntranslatableException if the value is of a type that only Python can go on with, so that the part around it must follow */
    Value value(String why) {
        Expr answer = ask(context.interpreted().isRoot(node) ? Wanted.COLUMN : Wanted.OPERAND, why);
        Expr tag = block.let("type", Op.SLICE.of(answer, 1, 1));
        Set<String> tags = TypeInference.tags(
                context.scope(),
                block,
                Op.NULL_IF.of(Op.NULL_IF.of(tag, InterpreterProtocol.STOP), InterpreterProtocol.REFUSED));
        if (tags.contains(InterpreterProtocol.OPAQUE)) {
            throw new UntranslatableException(why);
        }
        Expr text = block.let(Op.SLICE.of(answer, 2, -1));
        return TypeInference.byTag(block, tag, tags, each -> switch (each) {
            case JsonValues.TEXT -> Value.of(text);
            case InterpreterProtocol.DATE -> Value.of(Exprs.cast(text, Type.DATE));
            case InterpreterProtocol.TIMESTAMP -> Value.of(Exprs.cast(text, Type.TIMESTAMP));
            default ->
                each.charAt(0) >= InterpreterProtocol.FIRST_DECIMAL
                        ? Value.of(Exprs.cast(
                                text,
                                Type.decimal(Type.MOST_DIGITS, each.charAt(0) - InterpreterProtocol.FIRST_DECIMAL)))
                        : JsonValues.typed(block, each, text, tags);
        });
    }

    Expr truth(String why) {
        return Op.SAME.of(ask(Wanted.TRUTH, why), JsonValues.BOOLEAN + "true");
    }

    private Expr ask(Wanted wanted, String why) {
        String part = Wording.quote(node.span().covered());
        if (context.scope().isForExport()) {
            throw Diagnostic.invalid("A SQL script cannot compute " + part + ": SQL has no exact form of " + why + ".")
                    .because(Diagnostic.Cause.SCRIPT_LIMIT)
                    .withHint("Run the project with 'pintail run'.")
                    .at(node.span())
                    .error();
        }
        hoistFrom(node);
        String source = source();
        Scope scope = context.scope();
        String program = InterpreterProtocol.program(
                source, decodings, wanted, modes(), scope.parameters(), scope.environment(source));
        Expr answer =
                block.let("answer", Op.INTERPRET.of(program, Op.JSON_ARRAY.over(List.copyOf(arguments.values()))));
        Expr reason = Op.SLICE.of(answer, 2, -1);
        block.raise(Block.Concern.STOP, Op.STARTS_WITH.of(answer, InterpreterProtocol.STOP), reason);
        block.fail(Op.STARTS_WITH.of(answer, InterpreterProtocol.ERROR), reason);
        if (context.inTest()) {
            block.raise(Block.Concern.REFUSED_NONE, Op.EQUAL.of(answer, InterpreterProtocol.REFUSED), "None");
        }
        String note = part + " runs in the Python interpreter, which is slower: SQL has no exact form of " + why + ".";
        context.findings().diagnostics().add(Diagnostic.note(note).at(node.span()));
        return answer;
    }

    private Set<InterpreterProtocol.Mode> modes() {
        Set<InterpreterProtocol.Mode> modes = EnumSet.noneOf(InterpreterProtocol.Mode.class);
        if (context.interpreted().isExact()) {
            modes.add(InterpreterProtocol.Mode.EXACT);
        }
        if (context.inTest()) {
            modes.add(InterpreterProtocol.Mode.IN_TEST);
        }
        return modes;
    }

    /** Only what Python would evaluate in any case, so that no row fails that would not have. */
    private void hoistFrom(Node parent) {
        for (Node child : parent.alwaysEvaluated()) {
            if (child instanceof Node.Constant || !hoisted(child)) {
                hoistFrom(child);
            }
        }
    }

    private boolean hoisted(Node child) {
        if (context.interpreted().anyWithin(child) || !child.standsAlone()) {
            return false;
        }
        Runnable forget = block.mark();
        if (compiler.value(child) instanceof Value.Scalar scalar) {
            replacements.put(child.span().start(), new Replacement(child.span().end(), argument(scalar)));
            return true;
        }
        forget.run();
        return false;
    }

    private String argument(Value value) {
        return argument("_argument" + arguments.size(), value);
    }

    private String argument(String name, Value value) {
        Expr expr = Values.scalar(value);
        Type type = expr.type();
        context.interpreted().meet(type);
        // JSON would make floats of them.
        Value sent = DecimalArithmetic.isDecimal(type) ? Value.of(Exprs.cast(expr, asText(type))) : value;
        arguments.put(name, JsonValues.toJson(block, sent));
        decodings.put(
                name,
                DecimalArithmetic.isDecimal(type) ? InterpreterProtocol.DECIMAL : InterpreterProtocol.decoding(type));
        return name;
    }

    private static Type asText(Type decimal) {
        return decimal.is(Type.Kind.LIST) ? Type.listOf(asText(decimal.item())) : Type.TEXT;
    }

    /** Passes bare columns and a lambda's argument under their own names, so that Python's scopes decide. */
    private String withNames(String python) {
        String part = python;
        for (String name :
                new TreeSet<>(BareNames.all(BareNames.code(python, List.of())).values())) {
            Optional<Value> value = context.argument(name)
                    .or(() -> NameResolver.isPythons(name) || arguments.containsKey(name)
                            ? Optional.empty()
                            : context.cell(name));
            if (value.isPresent() && value.get() instanceof Value.Entries row) {
                String cells = row.entries().entrySet().stream()
                        .map(cell -> PythonJson.of(cell.getKey().value()) + ": " + argument(cell.getValue()))
                        .collect(Collectors.joining(", "));
                part = "(lambda " + name + ": " + part + ")(_Row({" + cells + "}))";
            } else {
                value.ifPresent(cell -> argument(name, cell));
            }
        }
        return part;
    }

    private String source() {
        Span span = node.span();
        Schema schema = context.scope().schema();
        Placeholders placeholders = Placeholders.find(span.text(), schema.names());
        placeholders.cells().subMap(span.start(), span.end()).forEach((start, name) -> {
            Map.Entry<Integer, Replacement> before = replacements.floorEntry(start);
            if (before == null || before.getValue().end <= start) {
                Span place = new Span(span.text(), start, start + name.length() + 2);
                replacements.put(
                        start,
                        new Replacement(
                                place.end(),
                                context.cell(name).map(this::argument).orElseGet(() -> {
                                    context.warnOfAbsent(schema.missing(name), place);
                                    return InterpreterProtocol.stopping(argument(
                                            Value.of(schema.missing(name).advice())));
                                })));
            }
        });
        StringBuilder python = new StringBuilder();
        int at = span.start();
        for (Map.Entry<Integer, Replacement> replacement : replacements.entrySet()) {
            python.append(placeholders.python(), at, replacement.getKey())
                    .append('(')
                    .append(replacement.getValue().python)
                    .append(')');
            at = replacement.getValue().end;
        }
        python.append(placeholders.python(), at, span.end());
        if (META_WORD.matcher(python).find()) {
            arguments.put(CompilationContext.META, JsonValues.toJson(block, context.meta()));
            decodings.put(CompilationContext.META, CompilationContext.META);
        }
        return withNames("(" + python + ")");
    }
}
