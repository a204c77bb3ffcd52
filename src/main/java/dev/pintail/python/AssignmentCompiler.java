package dev.pintail.python;

import dev.pintail.diagnostic.Span;
import dev.pintail.function.Iterables;
import dev.pintail.function.SparseDict;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compiles the statements that set variables, and that change dicts and lists. */
record AssignmentCompiler(LocalVariables variables, Supplier<ExpressionCompiler> compiler) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*(\\s*(?:\\[|\\.))?");

    void apply(Statement statement) {
        if (statement instanceof Statement.Assign assign) {
            assign(assign.target(), assign.value());
        } else if (statement instanceof Statement.Delete delete && delete.target() instanceof Node.Index item) {
            remove(item.container(), item.key(), Optional.empty());
        } else if (statement instanceof Statement.Import imports) {
            imports.names()
                    .forEach((name, dotted) -> variables.set(name, ModuleCompiler.imported(dotted), false, false));
        } else if (statement instanceof Statement.Evaluate evaluate) {
            if (!(evaluate.value() instanceof Node.Call call
                    && call.function() instanceof Node.Attribute method
                    && call.keywords().isEmpty()
                    && mutate(method, call.arguments()))) {
                valueOf(evaluate.value());
            }
        } else {
            throw new UntranslatableException(
                    statement instanceof Statement.Other other ? other.what() : "this statement");
        }
    }

    private void assign(Node target, Node source) {
        if (target instanceof Node.Name name
                && source instanceof Node.Name other
                && LocalVariables.isMutable(compiler.get().value(other))
                && variables.alias(name.name(), other.name())) {
            return;
        }
        Value value = valueOf(source);
        if (source instanceof Node.Binary change && change.left().equals(target) && LocalVariables.isMutable(value)) {
            throw new UntranslatableException("+= on a list");
        } else if (target instanceof Node.Index item) {
            Expr.Literal key = key(item.key());
            change(item.container(), dict -> asDict(dict, "a change to").with(key, value));
            store(item.container(), value, source);
        } else if (target instanceof Node.Name name) {
            variables.set(name.name(), value, isNew(source), isNewThroughout(source, value));
        } else {
            bind(target, value);
        }
    }

    void bind(Node target, Value value) {
        Value unpacked = target instanceof Node.Items several
                ? Iterables.unpacked(
                        compiler.get().block(), value, several.items().size())
                : value;
        Map<String, Value> names = new HashMap<>();
        NameResolver.bind(target, unpacked, names);
        names.forEach((name, each) -> variables.set(name, each, false, false));
    }

    /** A value, noting the variables whose objects it may hold on to. */
    private Value valueOf(Node source) {
        if (source instanceof Node.Call call
                && call.function() instanceof Node.Attribute method
                && method.name().equals("pop")
                && call.keywords().isEmpty()
                && Set.of(1, 2).contains(call.arguments().size())) {
            return remove(
                    method.owner(),
                    call.arguments().get(0),
                    call.arguments().stream().skip(1).findFirst());
        }
        Value value = compiler.get().value(source);
        if (LocalVariables.isMutable(value) && !isNewThroughout(source, value)) {
            boolean copied = isNew(source)
                    && !(source instanceof Node.Items)
                    && !(source instanceof Node.Dict dict
                            && dict.keys().stream().noneMatch(Node.Spread.class::isInstance));
            WORD.matcher(source.span().covered())
                    .results()
                    .forEach(word -> variables.share(
                            word.group().replaceAll("[\\s\\[.]", ""),
                            word.group(1) == null && !(copied && !holdsMutable(value))));
        }
        return value;
    }

    static Stream<String> names(Node node) {
        return WORD.matcher(node.span().covered())
                .results()
                .map(word -> word.group().replaceAll("[\\s\\[.]", ""));
    }

    private static boolean isNew(Node source) {
        if (source instanceof Node.Call call) {
            return call.function() instanceof Node.Attribute method
                    ? method.name().equals("copy")
                    : call.function() instanceof Node.Name name
                            && Set.of("dict", "list").contains(name.name());
        }
        return source instanceof Node.Dict || source instanceof Node.Items || source instanceof Node.Loop;
    }

    private static boolean isNewThroughout(Node source, Value value) {
        if (source instanceof Node.Dict dict
                && value instanceof Value.Entries entries
                && entries.entries().size() == dict.values().size()
                && dict.keys().stream().noneMatch(Node.Spread.class::isInstance)) {
            List<Value> values = List.copyOf(entries.entries().values());
            return IntStream.range(0, values.size())
                    .allMatch(i -> !LocalVariables.isMutable(values.get(i))
                            || isNewThroughout(dict.values().get(i), values.get(i)));
        }
        return isNew(source) && !holdsMutable(value);
    }

    private static boolean holdsMutable(Value value) {
        Collection<Value> inside = value instanceof Value.Items items
                ? items.items()
                : SparseDict.of(value).map(dict -> dict.entries().values()).orElse(List.of(value));
        return inside.stream().anyMatch(LocalVariables::isMutable);
    }

    private void store(Node container, Value value, Node source) {
        if (LocalVariables.isMutable(value) && !isNewThroughout(source, value)) {
            names(container).forEach(name -> variables.share(name, false));
        }
    }

    /** Returns whether the method is one that changes its owner. */
    private boolean mutate(Node.Attribute method, List<Node> arguments) {
        if (method.name().equals("setdefault") && arguments.size() == 2) {
            Expr.Literal key = key(arguments.get(0));
            Value fallback = valueOf(arguments.get(1));
            change(method.owner(), owner -> {
                SparseDict dict = SparseDict.of(owner)
                        .filter(found -> found.has(key) instanceof Expr.Literal)
                        .orElseThrow(() -> new UntranslatableException("setdefault of a key that only some rows have"));
                return dict.has(key).equals(Exprs.TRUE) ? owner : dict.with(key, fallback);
            });
            store(method.owner(), fallback, arguments.get(1));
            return true;
        } else if (arguments.size() != 1 || !Set.of("append", "update").contains(method.name())) {
            return false;
        }
        Value given = valueOf(arguments.get(0));
        change(method.owner(), owner -> {
            if (method.name().equals("update") && given instanceof Value.Entries more) {
                Value updated = owner;
                for (Map.Entry<Expr.Literal, Value> entry : more.entries().entrySet()) {
                    updated = asDict(updated, "update of").with(entry.getKey(), entry.getValue());
                }
                return updated;
            } else if (method.name().equals("append")
                    && owner instanceof Value.Items list
                    && list.typeName().equals("list")) {
                return new Value.Items(
                        "list",
                        Stream.concat(list.items().stream(), Stream.of(given)).toList());
            }
            throw new UntranslatableException(owner.typeName() + "." + method.name() + " with this value");
        });
        store(method.owner(), given, arguments.get(0));
        return true;
    }

    private Value remove(Node container, Node keyNode, Optional<Node> fallback) {
        Expr.Literal key = key(keyNode);
        Span span = container.span();
        Node reading = fallback.isEmpty()
                ? new Node.Index(span, container, keyNode)
                : new Node.Call(
                        span, new Node.Attribute(span, container, "get"), List.of(keyNode, fallback.get()), Map.of());
        Value value = compiler.get().value(reading);
        if (LocalVariables.isMutable(value)) {
            fallback.stream().flatMap(AssignmentCompiler::names).forEach(name -> variables.share(name, true));
        }
        change(container, dict -> asDict(dict, "a change to").without(key));
        return value;
    }

    private static SparseDict asDict(Value value, String use) {
        return SparseDict.of(value).orElseThrow(() -> new UntranslatableException(use + " a " + value.typeName()));
    }

    private Expr.Literal key(Node node) {
        if (compiler.get().value(node) instanceof Value.Scalar scalar
                && scalar.expr() instanceof Expr.Literal key
                && key.type().is(Type.Kind.TEXT)) {
            return key;
        }
        throw new UntranslatableException("a key that is not known before the run");
    }

    private void change(Node place, UnaryOperator<Value> change) {
        change(place, false, change);
    }

    private void change(Node place, boolean deep, UnaryOperator<Value> change) {
        UnaryOperator<Value> onEach = value -> Values.each(compiler.get().block(), value, change);
        if (place instanceof Node.Name name) {
            variables.change(name.name(), deep, onEach);
        } else if (place instanceof Node.Index item) {
            Expr.Literal key = key(item.key());
            change(item.container(), true, outer -> {
                SparseDict dict = SparseDict.of(outer)
                        .filter(found -> found.has(key).equals(Exprs.TRUE))
                        .orElseThrow(() -> new UntranslatableException("a change within this value"));
                return dict.with(
                        key, onEach.apply(Objects.requireNonNull(dict.entries().get(key))));
            });
        } else {
            throw new UntranslatableException("a change to this value");
        }
    }
}
