package dev.pintail.function;

import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.function.text.TextConstantFolder;
import dev.pintail.plan.expr.Block;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A function or method, declared once for the compiler, the editor and the reference.
 *
 * @param signature as Python's manual writes it, such as {@code re.sub(pattern, repl, string)} or, for a method,
 *     {@code str.lower()}
 * @param example an expression that uses it
 * @param result that expression's value, as Python writes it
 */
public record Builtin(
        String signature, String help, String example, String result, Function<Arguments, Value> body, boolean method) {
    private static final List<String> TYPES =
            List.of("str.", "list.", "dict.", "Match.", "Pattern.", "date.", "timedelta.", "hash.", "bytes.");

    public Builtin(String signature, String help, String example, String result, Function<Arguments, Value> body) {
        this(signature, help, example, result, body, TYPES.stream().anyMatch(signature::startsWith));
    }

    /** For a method of a type that has a module's name. */
    public Builtin asMethod() {
        return new Builtin(signature, help, example, result, body, true);
    }

    /** With its module or its type. */
    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }

    private List<String> parameters() {
        String list = signature.substring(signature.indexOf('(') + 1, signature.length() - 1);
        return list.isEmpty() ? List.of() : List.of(list.split(", "));
    }

    /** @param self what a method is called on; None for a function */
    public Value call(Block block, Value self, List<Value> positional, Map<String, Value> keywords) {
        Map<String, Value> bound = new LinkedHashMap<>();
        bound.put(Arguments.SELF, self);
        Map<String, Value> unused = new LinkedHashMap<>(keywords);
        List<String> parameters = parameters();
        int next = 0;
        for (String parameter :
                parameters.stream().filter(each -> !each.equals("/")).toList()) {
            String name = parameter.replaceAll("^\\*+|=.*", "");
            if (parameter.startsWith("**")) {
                bound.put(name, Value.Entries.of(unused));
                unused.clear();
            } else if (parameter.equals("*")) {
                if (next < positional.size()) {
                    throw new UntranslatableException(name() + " with these arguments");
                }
            } else if (parameter.startsWith("*")) {
                bound.put(name, new Value.Items("tuple", positional.subList(next, positional.size())));
                next = positional.size();
            } else if (next < positional.size()) {
                bound.put(name, positional.get(next++));
            } else if (unused.containsKey(name) && parameters.indexOf(parameter) > parameters.indexOf("/")) {
                bound.put(name, unused.remove(name));
            } else if (!parameter.contains("=")) {
                throw new UntranslatableException(name() + " without " + name);
            }
        }
        if (next < positional.size() || !unused.isEmpty()) {
            throw new UntranslatableException(name() + " with these arguments");
        }
        bound.replaceAll((name, argument) -> DecimalArithmetic.forFunction(name(), argument));
        return distribute(block, bound);
    }

    /** Gives the body arguments of one type each. */
    private Value distribute(Block block, Map<String, Value> bound) {
        for (Map.Entry<String, Value> argument : bound.entrySet()) {
            if (argument.getValue() instanceof Value.Union union) {
                return Values.each(block, union, one -> {
                    Map<String, Value> narrowed = new LinkedHashMap<>(bound);
                    narrowed.put(argument.getKey(), one);
                    return distribute(block, narrowed);
                });
            }
        }
        return TextConstantFolder.of(name(), bound).orElseGet(() -> body.apply(new Arguments(name(), block, bound)));
    }

    @Override
    public String toString() {
        return signature;
    }
}
