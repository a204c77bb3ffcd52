package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Builtins;
import dev.pintail.function.Comparisons;
import dev.pintail.function.Conversions;
import dev.pintail.function.Iterables;
import dev.pintail.function.Subscripts;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.function.text.StringFormatting;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Turns syntax into values, in Python's order of evaluation. */
final class ExpressionCompiler {
    private final CompilationContext context;
    private final Block block;
    private final Map<String, Value> locals;
    /** Within a loop or an f-string, whose parts cannot go to the interpreter one by one. */
    private final boolean enclosed;

    ExpressionCompiler(CompilationContext context, Block block) {
        this(context, block, Map.of(), false);
    }

    ExpressionCompiler(CompilationContext context, Block block, Map<String, Value> locals, boolean enclosed) {
        this.context = context;
        this.block = block;
        this.locals = locals;
        this.enclosed = enclosed;
    }

    private ExpressionCompiler within(Block inner, Map<String, Value> names) {
        return new ExpressionCompiler(context.perItem(context.perItem() || !inner.equals(block)), inner, names, true);
    }

    Block block() {
        return block;
    }

    Map<String, Value> locals() {
        return locals;
    }

    Expr column(Node root) {
        try {
            return Values.column(block, refuseFunction(operand(root)));
        } catch (UntranslatableException e) {
            throw context.interpreted().demote(root, e.what());
        }
    }

    /** The node's value, named so that it may be used more than once. */
    Value value(Node node) {
        Optional<String> reason =
                enclosed ? Optional.empty() : context.interpreted().reason(node);
        return reason.isPresent()
                ? new InterpreterFallback(context, block, this, node).value(reason.get())
                : compiled(node, () -> named(node));
    }

    /** The same, with a type in place of any that only the rows can tell. */
    Value operand(Node node) {
        Value value = value(node);
        return context.perItem() ? value : Values.named(block, TypeInference.narrowed(context.scope(), block, value));
    }

    /** The node's truth, named. Where only truth matters, {@code and} and {@code or} need not keep their operands. */
    Expr truth(Node node) {
        if (!context.isPlain()
                && node instanceof Node.Other other
                && other.what().equals(Node.Other.LAMBDA)) {
            throw Diagnostic.invalid("This lambda is not called, so it would always be true.")
                    .withHint("Put the whole condition into one lambda.")
                    .at(node.span())
                    .error();
        }
        Optional<String> reason =
                enclosed ? Optional.empty() : context.interpreted().reason(node);
        if (reason.isPresent()) {
            return block.let("test", new InterpreterFallback(context, block, this, node).truth(reason.get()));
        } else if (node instanceof Node.Logical logical) {
            return compiled(node, () -> {
                Expr result = truth(logical.operands().get(0));
                for (Node next :
                        logical.operands().subList(1, logical.operands().size())) {
                    Expr further = block.branch(logical.and() ? result : Exprs.not(result), () -> truth(next));
                    result = block.let("test", logical.and() ? Exprs.and(result, further) : Exprs.or(result, further));
                }
                return result;
            });
        }
        return compiled(node, () -> block.let("test", Values.truth(block, refuseFunction(named(node)))));
    }

    /** To Python a function is true, so a condition that only names one would keep every row. */
    private Value refuseFunction(Value value) {
        if (!context.isPlain()
                && value instanceof Value.Module named
                && (Builtins.function(named.name()).isPresent() || !named.name().contains("."))) {
            throw Diagnostic.invalid(Wording.quote(named.name()) + " is a function or a module, and not a value.")
                    .withHint("Add (...) to call it.")
                    .error();
        }
        return value;
    }

    private <T> T compiled(Node node, Supplier<T> work) {
        int assumptions = block.count(Block.Concern.INEXACT);
        boolean separable =
                !enclosed && (node.standsAlone() || context.interpreted().isRoot(node));
        try {
            T result = DiagnosticException.placing(diagnostic -> diagnostic.at(node.span()), work);
            if (separable) {
                Assumptions.place(block, assumptions, node.span());
            }
            return result;
        } catch (UntranslatableException e) {
            throw separable ? context.interpreted().demote(node, e.what()) : e;
        }
    }

    /** In plain Python, None from an operation that never gives it means that Python has refused an operand. */
    private Value named(Node node) {
        Value value = Values.named(block, unnamed(node));
        if (!context.isPlain() && value instanceof Value.Scalar scalar) {
            context.interpreted().meet(scalar.type());
        }
        if (LocalVariables.isUnset(value)) {
            throw new UntranslatableException("a variable that may not be set");
        } else if (Stream.of(
                        Node.Binary.class,
                        Node.Unary.class,
                        Node.Comparison.class,
                        Node.Slice.class,
                        Node.Loop.class,
                        Node.Joined.class,
                        Node.Attribute.class)
                .anyMatch(kind -> kind.isInstance(node))) {
            refuseNone(value, node);
        }
        return value;
    }

    Value refuseNone(Value value, Node node) {
        if (context.isPlain()) {
            String line = node.span().covered().lines().findFirst().orElse("");
            block.fail(
                    Values.isNone(block, value), "TypeError: " + Wording.quote(line) + " cannot be computed with None");
        } else if (context.inTest() && !(value instanceof Value.Scalar known && block.isNeverNone(known.expr()))) {
            block.raise(Block.Concern.REFUSED_NONE, Values.isNone(block, value), "None");
        }
        return value;
    }

    private Value unnamed(Node node) {
        if (node instanceof Node.Constant constant) {
            return constant(constant);
        } else if (node instanceof Node.Cell cell) {
            return cell(cell.column(), cell.span());
        } else if (node instanceof Node.Name name) {
            return Optional.ofNullable(locals.get(name.name()))
                    .or(() -> context.argument(name.name()))
                    .orElseGet(() -> NameResolver.global(context, name));
        } else if (node instanceof Node.Attribute attribute && isRow(attribute.owner())) {
            return cell(attribute.name(), attribute.span());
        } else if (node instanceof Node.Attribute attribute) {
            return Values.each(
                    block, operand(attribute.owner()), owner -> NameResolver.attribute(block, owner, attribute));
        } else if (node instanceof Node.Call call) {
            return new CallCompiler(this, context).call(call);
        } else if (node instanceof Node.Index index) {
            return index(index);
        } else if (node instanceof Node.Slice slice) {
            Value container = operand(slice.container());
            return Subscripts.slice(
                    block, container, operand(slice.start()), operand(slice.stop()), operand(slice.step()));
        } else if (node instanceof Node.Unary unary) {
            return unary.operator().equals("not")
                    ? Value.of(Exprs.not(truth(unary.operand())))
                    : Arithmetic.unary(block, unary.operator(), operand(unary.operand()));
        } else if (node instanceof Node.Binary binary) {
            return binary(binary);
        } else if (node instanceof Node.Logical logical) {
            return logical(logical.and(), logical.operands());
        } else if (node instanceof Node.Comparison chain) {
            Node first = chain.operands().get(0);
            Value left = chain.operators().get(0).startsWith("is") ? value(first) : operand(first);
            return Value.of(comparison(chain, 0, left));
        } else if (node instanceof Node.Conditional conditional) {
            return conditional(conditional);
        } else if (node instanceof Node.Items items) {
            return new Value.Items(
                    items.type(), items.items().stream().map(this::value).toList());
        } else if (node instanceof Node.Dict dict) {
            return dict(dict);
        } else if (node instanceof Node.Loop loop) {
            return loop(loop);
        } else if (node instanceof Node.Joined joined) {
            return Value.of(Exprs.concat(joined.parts().stream()
                    .map(within(block, locals)::formatted)
                    .toArray()));
        }
        throw new UntranslatableException(node instanceof Node.Other other ? other.what() : "this kind of expression");
    }

    private Value constant(Node.Constant constant) {
        if (constant.value() instanceof Double real && context.interpreted().isExact()) {
            return DecimalArithmetic.literal(constant.span().covered()).orElse(Value.of(real));
        }
        return Value.of(constant.value() instanceof String text ? context.expand(text) : constant.value());
    }

    private Value cell(String column, Span span) {
        return context.cell(column)
                .orElseGet(() -> absent(context.scope().schema().missing(column), span));
    }

    private boolean isRow(Node node) {
        return node instanceof Node.Name name && !locals.containsKey(name.name()) && context.isRow(name.name());
    }

    private Value binary(Node.Binary binary) {
        Value left = operand(binary.left());
        Value right = operand(binary.right());
        List<String> types = List.of(left.typeName(), right.typeName());
        if (binary.operator().equals("^")
                && !context.isPlain()
                && types.stream().anyMatch(type -> type.matches("(?:.* or )?(?:int|float)(?: or .*)?"))) {
            throw Diagnostic.invalid("In Python ^ is not a power.")
                    .withHint("Write ** for a power.")
                    .error();
        }
        Node text = left.typeName().equals("str") ? binary.left() : binary.right();
        if (binary.operator().equals("*")
                && !context.isPlain()
                && types.containsAll(List.of("str", "int"))
                && text instanceof Node.Cell cell) {
            Optional<Field> field = context.scope().schema().find(cell.column());
            field.ifPresent(context.findings().repeated()::add);
        }
        return Arithmetic.binary(block, binary.operator(), left, right);
    }

    /** None where CPython would refuse the test because of a None, so that a blank age is in no band. */
    private Value conditional(Node.Conditional conditional) {
        int before = block.count(Block.Concern.REFUSED_NONE);
        Expr holds = new ExpressionCompiler(context.withinTest(), block, locals, enclosed).truth(conditional.test());
        Expr refused = block.let("refused", block.raisedSince(Block.Concern.REFUSED_NONE, before));
        if (!context.inTest()) {
            block.take(Block.Concern.REFUSED_NONE);
        }
        Supplier<Value> decided = () ->
                Values.choose(block, holds, () -> value(conditional.then()), () -> value(conditional.otherwise()));
        return refused.equals(Exprs.FALSE) ? decided.get() : Values.choose(block, refused, () -> Value.NONE, decided);
    }

    /** The node's truth as the test of a conditional expression, with None where that would be None. */
    Expr decision(Node test) {
        Expr holds = new ExpressionCompiler(context.withinTest(), block, locals, enclosed).truth(test);
        Expr refused = block.raisedSince(Block.Concern.REFUSED_NONE, 0);
        block.take(Block.Concern.REFUSED_NONE);
        return Exprs.when(refused, Exprs.none(Type.BOOLEAN), holds);
    }

    /** Something that the input lacks is an error, except in a branch that no row takes. */
    private Value absent(Diagnostic missing, Span span) {
        if (block.taken().equals(Exprs.TRUE)) {
            throw missing.at(span).error();
        }
        block.raise(Block.Concern.STOP, Exprs.TRUE, missing.advice());
        context.warnOfAbsent(missing, span);
        return Value.NONE;
    }

    private Value index(Node.Index index) {
        if (isRow(index.container())
                && index.key() instanceof Node.Constant constant
                && constant.value() instanceof String column) {
            return cell(column, index.span());
        }
        Set<String> keys = context.scope().meta().keySet();
        if (index.container() instanceof Node.Name name
                && !context.isPlain()
                && name.name().equals(CompilationContext.META)
                && !locals.containsKey(CompilationContext.META)
                && index.key() instanceof Node.Constant constant
                && constant.value() instanceof String key
                && !keys.contains(key)) {
            return absent(
                    Diagnostic.invalid("The metadata has no key " + Wording.quote(key) + ".")
                            .withHint(NameSuggestions.hint(key, keys)),
                    index.span());
        }
        Value container = refuseNone(value(index.container()), index);
        Value key = operand(index.key());
        return Subscripts.index(block, container, container.typeName().equals("dict") ? key : refuseNone(key, index));
    }

    private Value logical(boolean and, List<Node> operands) {
        Value first = value(operands.get(0));
        if (operands.size() == 1) {
            return first;
        }
        Expr truth = block.let("test", Values.truth(block, first));
        // A failed search is None, which a column can hold.
        Value decided = and && first instanceof Value.Match ? Value.NONE : first;
        List<Node> rest = operands.subList(1, operands.size());
        return Values.choose(block, and ? truth : Exprs.not(truth), () -> logical(and, rest), () -> decided);
    }

    private Expr comparison(Node.Comparison chain, int link, Value left) {
        Value right = operand(chain.operands().get(link + 1));
        if (chain.operators().get(link).matches("[<>]=?")) {
            context.noteOrdering(List.of(left, right));
        }
        Expr holds =
                block.let("test", Comparisons.compare(block, chain.operators().get(link), left, right));
        if (link + 1 == chain.operators().size()) {
            return holds;
        }
        return Exprs.when(holds, block.branch(Exprs.isTrue(holds), () -> comparison(chain, link + 1, right)), holds);
    }

    private Value dict(Node.Dict dict) {
        Map<Expr.Literal, Value> entries = new LinkedHashMap<>();
        for (int i = 0; i < dict.keys().size(); i++) {
            if (dict.keys().get(i) instanceof Node.Spread) {
                if (!(value(dict.values().get(i)) instanceof Value.Entries more)) {
                    throw new UntranslatableException("** on a dict whose keys are not known");
                }
                entries.putAll(more.entries());
                continue;
            }
            if (!(value(dict.keys().get(i)) instanceof Value.Scalar scalar
                    && scalar.expr() instanceof Expr.Literal key)) {
                throw new UntranslatableException("a dict whose keys are not constants");
            }
            entries.put(key, value(dict.values().get(i)));
        }
        // To Python 1, 1.0 and True are one key.
        Stream<Type> types = entries.keySet().stream().map(Expr::type).distinct();
        if (types.filter(type -> type.isNumber() || type.is(Type.Kind.BOOLEAN)).count() > 1) {
            throw new UntranslatableException("a dict with keys of several number types");
        }
        return new Value.Entries(entries);
    }

    private Value loop(Node.Loop loop) {
        return Iterables.loop(block, loop.type(), operand(loop.source()), (inner, item) -> {
            Map<String, Value> names = new HashMap<>(locals);
            NameResolver.bind(loop.target(), item, names);
            ExpressionCompiler body = within(inner, names);
            Expr kept = Exprs.TRUE;
            for (Node condition : loop.conditions()) {
                kept = inner.let("test", Exprs.and(kept, inner.branch(kept, () -> body.truth(condition))));
            }
            return new Iterables.Produced(kept, inner.branch(kept, () -> body.value(loop.element())));
        });
    }

    private Expr formatted(Node part) {
        if (!(part instanceof Node.Formatted field)) {
            return Values.scalar(value(part));
        }
        Value value = operand(field.value());
        return StringFormatting.format(
                block, field.asText() ? Value.of(Conversions.text(block, value)) : value, field.spec());
    }
}
