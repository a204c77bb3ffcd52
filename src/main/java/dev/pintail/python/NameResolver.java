package dev.pintail.python;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.NameSuggestions;
import dev.pintail.diagnostic.Span;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Builtins;
import dev.pintail.function.Iterables;
import dev.pintail.function.UntranslatableException;
import dev.pintail.function.Value;
import dev.pintail.function.time.DateTimeFunctions;
import dev.pintail.function.web.UrlFunctions;
import dev.pintail.plan.expr.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What a name or an attribute stands for. One that Python does not have is a mistake; one that SQL lacks is not. */
final class NameResolver {
    private NameResolver() {}

    static boolean isPythons(String name) {
        return name.equals(CompilationContext.META)
                || CompilationContext.MODULES.contains(name)
                || Builtins.function(name).isPresent()
                || name.startsWith("__")
                || Builtins.namesInModule("").orElseThrow().contains(name);
    }

    static Value global(CompilationContext context, Node.Name node) {
        String name = node.name();
        if (name.equals(CompilationContext.META) && !context.isPlain()) {
            return context.meta();
        } else if (isPythons(name)) {
            return new Value.Module(name);
        }
        Optional<Value> cell = context.isPlain() ? Optional.empty() : context.cell(name);
        if (cell.isPresent()) {
            return cell.get();
        } else if (CompilationContext.MODULES_AFTER_COLUMNS.contains(name)
                && (context.isPlain() || isBeforeDot(node.span()))) {
            return new Value.Module(name);
        }
        List<String> known = new ArrayList<>(Builtins.namesInModule("").orElseThrow());
        known.addAll(CompilationContext.MODULES);
        CompilationContext.MODULES_AFTER_COLUMNS.stream()
                .filter(module -> !module.equals(name))
                .forEach(known::add);
        known.add(CompilationContext.META);
        Collections.sort(known);
        String hint = NameSuggestions.to(name, context.scope().schema().names())
                .map(column ->
                        "Write {" + column + "} for the column; to put it into text, '{}'.format({" + column + "}).")
                .orElseGet(() -> NameSuggestions.to(name, known).isPresent()
                        ? NameSuggestions.hint(name, known)
                        : "Write a column as {Name}, and text in quotes.");
        throw Diagnostic.invalid("The name " + Wording.quote(name) + " is not known.")
                .withHint(hint)
                .error();
    }

    /** Without a dot, as in {@code os == 'iOS'}, a column was meant. */
    private static boolean isBeforeDot(Span name) {
        return name.text().substring(name.end()).stripLeading().startsWith(".");
    }

    static Value attribute(Block block, Value owner, Node.Attribute attribute) {
        String name = attribute.name();
        if (owner.equals(Value.NONE)) {
            return owner;
        } else if (owner instanceof Value.Module module) {
            String dotted = module.name() + "." + name;
            if (Builtins.function(dotted).isEmpty() && Builtins.constant(dotted).isEmpty()) {
                requireKnown(module.name(), Builtins.namesInModule(module.name()), attribute);
            }
            return Builtins.constant(dotted).orElse(new Value.Module(dotted));
        }
        return DateTimeFunctions.attribute(block, owner, name)
                .or(() -> UrlFunctions.attribute(block, owner, name))
                .orElseThrow(() -> {
                    if (Builtins.method(owner.typeName(), name).isPresent()) {
                        return Diagnostic.invalid(Wording.quote(name) + " is a method.")
                                .withHint("Add () to call it.")
                                .error();
                    }
                    return unsupported(owner, attribute);
                });
    }

    /** For a method or an attribute that does not compile. */
    static UntranslatableException unsupported(Value owner, Node.Attribute attribute) {
        requireKnown(owner.typeName(), Builtins.namesOfType(owner.typeName()), attribute);
        return new UntranslatableException(owner.typeName() + "." + attribute.name());
    }

    private static void requireKnown(String owner, Optional<List<String>> names, Node.Attribute attribute) {
        String name = attribute.name();
        if (names.isEmpty() || names.get().contains(name) || name.startsWith("_")) {
            return;
        }
        String hint = NameSuggestions.hint(name, names.get());
        if (Set.of("int", "float").contains(owner)
                && Builtins.method("str", name).isPresent()) {
            hint = "Put str(...) around the number first.";
        } else if (owner.equals("datetime")
                && Builtins.namesInModule("datetime.datetime").orElseThrow().contains(name)) {
            hint = "Write datetime.datetime." + name + ".";
        } else if (owner.equals("str")
                && Builtins.namesOfType("datetime").orElseThrow().contains(name)) {
            hint = "Convert the column first with a convertdates step.";
        }
        Span span = attribute.span();
        throw Diagnostic.invalid("Python's " + owner + " has no " + Wording.quote(name) + ".")
                .withHint(hint)
                .at(new Span(span.text(), span.end() - name.length(), span.end()))
                .error();
    }

    /** Gives a value to the name, or to the names of a tuple. */
    static void bind(Node target, Value value, Map<String, Value> names) {
        if (target instanceof Node.Name name) {
            names.put(name.name(), value);
        } else if (target instanceof Node.Items several
                && value instanceof Value.Items items
                && Iterables.known(items).isPresent()
                && several.items().size() == items.items().size()) {
            IntStream.range(0, items.items().size())
                    .forEach(i -> bind(several.items().get(i), items.items().get(i), names));
        } else {
            throw new UntranslatableException("unpacking a value whose length is not known");
        }
    }
}
