package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.diagnostic.Nearest;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Words;
import dev.pintail.function.Arithmetic;
import dev.pintail.function.Builtin;
import dev.pintail.function.Builtins;
import dev.pintail.function.Comparisons;
import dev.pintail.function.Subscripts;
import dev.pintail.function.Unsupported;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns syntax into values, in Python's order of evaluation. */
final class Compiler {
    private static final Set<String> MODULES = Set.of("re");
    private static final String META = "meta";

    private final Scope scope;
    private final Block block;
    private final Set<Field> fields = new LinkedHashSet<>();

    Compiler(Scope scope, Block block) {
        this.scope = scope;
        this.block = block;
    }

    List<Field> fields() {
        return List.copyOf(fields);
    }

    /** The node's value, named so that it may be used more than once. */
    Value value(Node node) {
        try {
            return DiagnosticException.placing(
                    diagnostic -> diagnostic.at(node.span()), () -> Values.named(block, unnamed(node)));
        } catch (Unsupported e) {
            throw e.at(node.span());
        }
    }

    /** The node's truth, named. Where only truth matters, {@code and} and {@code or} need not keep their operands. */
    Expr truth(Node node) {
        if (node instanceof Node.Logical logical) {
            Expr result = truth(logical.operands().get(0));
            for (Node next : logical.operands().subList(1, logical.operands().size())) {
                Expr further = block.branch(logical.and() ? result : Exprs.not(result), () -> truth(next));
                result = block.let("test", logical.and() ? Exprs.and(result, further) : Exprs.or(result, further));
            }
            return result;
        }
        return block.let("test", Values.truth(block, value(node)));
    }

    private Value unnamed(Node node) {
        if (node instanceof Node.Constant constant) {
            return Value.of(constant.value() instanceof String text ? scope.expand(text) : constant.value());
        } else if (node instanceof Node.Cell cell) {
            return cell(cell);
        } else if (node instanceof Node.Name name) {
            return name(name.name());
        } else if (node instanceof Node.Attribute attribute) {
            return attribute(attribute);
        } else if (node instanceof Node.Call call) {
            return call(call);
        } else if (node instanceof Node.Index index) {
            return index(index);
        } else if (node instanceof Node.Slice slice) {
            return Subscripts.slice(
                    block, value(slice.container()), value(slice.start()), value(slice.stop()), value(slice.step()));
        } else if (node instanceof Node.Unary unary) {
            return unary.operator().equals("not")
                    ? Value.of(Exprs.not(truth(unary.operand())))
                    : Arithmetic.unary(block, unary.operator(), value(unary.operand()));
        } else if (node instanceof Node.Binary binary) {
            return Arithmetic.binary(block, binary.operator(), value(binary.left()), value(binary.right()));
        } else if (node instanceof Node.Logical logical) {
            return logical(logical.and(), logical.operands());
        } else if (node instanceof Node.Comparison comparison) {
            return Value.of(
                    comparison(comparison, 0, value(comparison.operands().get(0))));
        } else if (node instanceof Node.Conditional conditional) {
            return Values.choose(
                    block,
                    truth(conditional.test()),
                    () -> value(conditional.then()),
                    () -> value(conditional.otherwise()));
        } else if (node instanceof Node.Items items) {
            return new Value.Items(
                    items.type(), items.items().stream().map(this::value).toList());
        } else if (node instanceof Node.Dict dict) {
            return dict(dict);
        }
        throw new Unsupported(((Node.Other) node).what());
    }

    private Value cell(Node.Cell cell) {
        Optional<Field> field = scope.schema().find(cell.column());
        field.ifPresent(fields::add);
        return field.map(found -> Values.cell(found.column()))
                .orElseGet(() -> absent(scope.schema().missing(cell.column()).at(cell.span())));
    }

    /** Something that the input lacks is an error, except in a branch that no row takes. */
    private Value absent(Diagnostic missing) {
        if (block.taken().equals(Exprs.TRUE)) {
            throw missing.error();
        }
        scope.stopIf(block.taken(), missing.advice());
        scope.report(
                Diagnostic.warning(missing.message() + " That is an error once a row takes the branch that uses it.")
                        .withHint(missing.hint())
                        .at(Objects.requireNonNull(missing.span())));
        return Value.NONE;
    }

    private Value name(String name) {
        if (name.equals(META)) {
            Map<Expr.Literal, Value> entries = new LinkedHashMap<>();
            scope.meta().forEach((key, value) -> entries.put(new Expr.Literal(key, Type.TEXT), Values.cell(value)));
            return new Value.Entries(entries);
        } else if (MODULES.contains(name) || Builtins.named(name).isPresent()) {
            return new Value.Module(name);
        }
        List<String> known = Stream.of(Builtins.within(""), MODULES, List.of(META, "True", "False", "None"))
                .flatMap(Collection::stream)
                .sorted()
                .toList();
        String hint = Nearest.to(name, scope.schema().names())
                .map(column -> "Write {" + column + "} for the column.")
                .orElseGet(() -> Nearest.to(name, known).isPresent()
                        ? Nearest.hint(name, known)
                        : "Write a column as {Name}, and text in quotes.");
        throw Diagnostic.invalid("The name " + Words.quote(name) + " is not known.")
                .withHint(hint)
                .error();
    }

    private Value attribute(Node.Attribute attribute) {
        Value owner = value(attribute.owner());
        if (owner.equals(Value.NONE)) {
            return owner;
        } else if (owner instanceof Value.Module module) {
            String name = module.name() + "." + attribute.name();
            return Builtins.constant(name)
                    .orElseGet(() ->
                            new Value.Module(member(module.name(), attribute).name()));
        }
        Builtin method = member(owner.typeName(), attribute);
        throw Diagnostic.invalid(method.name() + " is a method.")
                .withHint("Add () to call it.")
                .error();
    }

    private Builtin member(String owner, Node.Attribute attribute) {
        return Builtins.named(owner + "." + attribute.name()).orElseThrow(() -> {
            Span span = attribute.span();
            boolean numberAsText = Set.of("int", "float").contains(owner)
                    && Builtins.within("str").contains(attribute.name());
            return Diagnostic.invalid("Pintail knows no " + Words.quote(attribute.name()) + " of " + owner + ".")
                    .withHint(
                            numberAsText
                                    ? "Put str(...) around the number first."
                                    : Nearest.hint(attribute.name(), Builtins.within(owner)))
                    .at(new Span(span.text(), span.end() - attribute.name().length(), span.end()))
                    .error();
        });
    }

    private Value call(Node.Call call) {
        Value target = value(call.function() instanceof Node.Attribute method ? method.owner() : call.function());
        List<Value> arguments = call.arguments().stream().map(this::value).toList();
        Map<String, Value> keywords = new LinkedHashMap<>();
        call.keywords().forEach((name, argument) -> keywords.put(name, value(argument)));
        return Values.each(block, target, one -> {
            if (one.equals(Value.NONE)) {
                return Value.NONE;
            } else if (call.function() instanceof Node.Attribute method) {
                return member(one instanceof Value.Module module ? module.name() : one.typeName(), method)
                        .call(block, one, arguments, keywords);
            }
            return (one instanceof Value.Module function ? Builtins.named(function.name()) : Optional.<Builtin>empty())
                    .orElseThrow(() -> Diagnostic.invalid("A " + one.typeName() + " cannot be called.")
                            .withHint("Is an operator missing?")
                            .error())
                    .call(block, Value.NONE, arguments, keywords);
        });
    }

    private Value index(Node.Index index) {
        if (index.container() instanceof Node.Name name
                && name.name().equals(META)
                && index.key() instanceof Node.Constant constant
                && constant.value() instanceof String key
                && !scope.meta().containsKey(key)) {
            return absent(Diagnostic.invalid("The metadata has no key " + Words.quote(key) + ".")
                    .withHint(Nearest.hint(key, scope.meta().keySet()))
                    .at(index.span()));
        }
        return Subscripts.index(block, value(index.container()), value(index.key()));
    }

    private Value logical(boolean and, List<Node> operands) {
        Value first = value(operands.get(0));
        if (operands.size() == 1) {
            return first;
        }
        Expr truth = block.let("test", Values.truth(block, first));
        // A failed search is None, which a column can hold.
        Value decided = and && first instanceof Value.Match ? Value.NONE : first;
        return Values.choose(
                block,
                and ? truth : Exprs.not(truth),
                () -> logical(and, operands.subList(1, operands.size())),
                () -> decided);
    }

    private Expr comparison(Node.Comparison chain, int link, Value left) {
        Value right = value(chain.operands().get(link + 1));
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
            if (!(value(dict.keys().get(i)) instanceof Value.Scalar scalar
                    && scalar.expr() instanceof Expr.Literal key)) {
                throw new Unsupported("a dict whose keys are not constants");
            }
            entries.put(key, value(dict.values().get(i)));
        }
        // To Python 1, 1.0 and True are one key.
        if (entries.keySet().stream()
                        .map(Expr::type)
                        .filter(type -> type.isNumber() || type.is(Type.Kind.BOOLEAN))
                        .distinct()
                        .count()
                > 1) {
            throw new Unsupported("a dict with keys of several number types");
        }
        return new Value.Entries(entries);
    }
}
