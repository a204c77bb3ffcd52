package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.Builtin;
import dev.pintail.function.Builtins;
import dev.pintail.function.Iterables;
import dev.pintail.function.QueryString;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.json.JsonValues;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.expr.Exprs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compiles calls of functions and methods. */
record CallCompiler(ExpressionCompiler compiler, CompilationContext context) {
    private static final Map<String, Integer> PATTERN_METHODS =
            Map.of("search", 1, "match", 1, "fullmatch", 1, "findall", 1, "split", 1, "sub", 2);

    private static final Set<String> MAY_GIVE_NONE =
            Set.of("get", "group", "search", "match", "fullmatch", "next", "loads");

    Value call(Node.Call call) {
        Node function = call.function();
        if (function instanceof Node.Name name
                && !compiler.locals().containsKey(name.name())
                && call.keywords().isEmpty()) {
            if (name.name().equals("bool") && call.arguments().size() == 1) {
                return Value.of(compiler.truth(call.arguments().get(0)));
            } else if (Set.of("map", "filter").contains(name.name())
                    && call.arguments().size() == 2) {
                return compiler.value(asLoop(call, name.name().equals("map")));
            } else if (name.name().equals("isinstance") && call.arguments().size() == 2) {
                return isInstance(
                        compiler.operand(call.arguments().get(0)),
                        compiler.value(call.arguments().get(1)));
            }
        }
        // A key is looked up in a nested value as it is, which spares a question to the rows.
        Node subject = function instanceof Node.Attribute method ? method.owner() : function;
        Value target =
                function instanceof Node.Attribute method && !method.name().equals("get")
                        ? compiler.operand(subject)
                        : compiler.value(subject);
        List<Value> arguments = call.arguments().stream().map(compiler::operand).toList();
        Map<String, Value> keywords = new LinkedHashMap<>();
        call.keywords().forEach((name, argument) -> keywords.put(name, compiler.operand(argument)));
        return Values.each(compiler.block(), compiler.refuseNone(target, call), one -> {
            if (one.equals(Value.NONE)) {
                return one;
            } else if (function instanceof Node.Attribute method && !(one instanceof Value.Module)) {
                return checked(call, method.name(), arguments, method(one, method, arguments, keywords));
            }
            Value callee = function instanceof Node.Attribute member
                    ? NameResolver.attribute(compiler.block(), one, member)
                    : one;
            String name = callee instanceof Value.Module named ? named.name() : "";
            if (Set.of("min", "max", "sorted").contains(name) && !keywords.containsKey("key")) {
                if (arguments.size() > 1) {
                    context.noteOrdering(arguments);
                } else if (arguments.size() == 1 && arguments.get(0) instanceof Value.Items items) {
                    context.noteOrdering(items.items());
                }
            }
            ModuleCompiler program = context.program();
            if (program != null && name.startsWith(CompilationContext.DEFINED)) {
                String defined = name.substring(CompilationContext.DEFINED.length());
                return program.call(compiler.block(), context.perItem(), defined, arguments, keywords);
            } else if (name.equals("nexla_fn.call") && keywords.isEmpty()) {
                List<Value> plain =
                        arguments.stream().map(DecimalArithmetic::asFloats).toList();
                return new NexlaCallCompiler(context, compiler.block()).call(plain, call.span());
            }
            return checked(call, name.replaceAll(".*\\.", ""), arguments, function(callee, arguments, keywords));
        });
    }

    /** Fails the row where plain Python would have refused None: by the result, or if that may be None by the text given. */
    private Value checked(Node.Call call, String name, List<Value> arguments, Value result) {
        if (!MAY_GIVE_NONE.contains(name)) {
            return compiler.refuseNone(Values.named(compiler.block(), result), call);
        } else if (!name.equals("get") && !name.equals("group")) {
            arguments.stream()
                    .limit(name.equals("next") ? 1 : 2)
                    .forEach(argument -> compiler.refuseNone(argument, call));
        }
        return result;
    }

    private Value isInstance(Value value, Value types) {
        List<String> names = Iterables.known(types).orElse(List.of(types)).stream()
                .map(type -> type instanceof Value.Module named ? named.name() : "")
                .toList();
        if (!Set.of("str", "int", "float", "bool", "list", "dict").containsAll(names)) {
            throw new UntranslatableException("isinstance with this type");
        }
        return Value.of(Values.across(compiler.block(), value, one -> {
            if (one instanceof Value.Scalar && JsonValues.jsonOf(one).isPresent()) {
                throw new UntranslatableException("isinstance of a nested value");
            }
            boolean is = names.contains(one.typeName()) || (one.typeName().equals("bool") && names.contains("int"));
            return is ? Exprs.not(Values.isNone(compiler.block(), one)) : Exprs.FALSE;
        }));
    }

    private Value function(Value function, List<Value> arguments, Map<String, Value> keywords) {
        if (!(function instanceof Value.Module named)) {
            throw Diagnostic.invalid("A " + function.typeName() + " cannot be called.")
                    .withHint("Is an operator missing?")
                    .error();
        }
        Optional<Builtin> unbound = named.name().startsWith("str.") && !arguments.isEmpty()
                ? Builtins.method("str", named.name().substring("str.".length()))
                : Optional.empty();
        if (unbound.isPresent()) {
            return unbound.get()
                    .call(compiler.block(), arguments.get(0), arguments.subList(1, arguments.size()), keywords);
        }
        return Builtins.function(named.name())
                .orElseThrow(() -> new UntranslatableException(named.name()))
                .call(compiler.block(), Value.NONE, arguments, keywords);
    }

    private Value method(Value owner, Node.Attribute method, List<Value> arguments, Map<String, Value> keywords) {
        if (owner instanceof Value.Compiled
                && keywords.isEmpty()
                && PATTERN_METHODS.getOrDefault(method.name(), -1) == arguments.size()) {
            return function(
                    new Value.Module("re." + method.name()),
                    Stream.concat(Stream.of(owner), arguments.stream()).toList(),
                    keywords);
        }
        boolean untyped =
                (owner instanceof Value.Scalar && JsonValues.jsonOf(owner).isPresent())
                        || (owner instanceof QueryString && method.name().equals("get"));
        return Builtins.method(untyped ? "dict" : owner.typeName(), method.name())
                .orElseThrow(() -> NameResolver.unsupported(owner, method))
                .call(compiler.block(), owner, arguments, keywords);
    }

    /** {@code map} and {@code filter} as the generators that they are. */
    private static Node asLoop(Node.Call call, boolean map) {
        Node function = call.arguments().get(0);
        Node item = new Node.Name(function.span(), "<item>");
        boolean byTruth = !map && function instanceof Node.Constant constant && constant.value() == null;
        Node applied = byTruth ? item : new Node.Call(function.span(), function, List.of(item), Map.of());
        List<Node> conditions = map ? List.of() : List.of(applied);
        return new Node.Loop(
                function.span(),
                "generator",
                map ? applied : item,
                item,
                call.arguments().get(1),
                conditions);
    }
}
