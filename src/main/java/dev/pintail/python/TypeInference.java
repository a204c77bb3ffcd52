package dev.pintail.python;

import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Gives a type to values that have none before the run, from the rows. A row of another type is then a violation. */
public final class TypeInference {
    private TypeInference() {}

    /** The value with each nested or mixed part as the types that it has. */
    public static Value narrowed(Scope scope, Block block, Value value) {
        return Values.each(block, value, one -> {
            if (!(one instanceof Value.Scalar scalar) || !scalar.type().is(Type.Kind.JSON)) {
                return one;
            }
            Expr json = block.let(scalar.expr());
            Expr tag = block.let("type", JsonValues.tag(block, json));
            Set<String> tags = tags(scope, block, tag);
            return byTag(block, tag, tags, each -> JsonValues.typed(block, each, json, tags));
        });
    }

    /** @param tag a named value */
    static Set<String> tags(Scope scope, Block block, Expr tag) {
        Expr counted = block.let("type", Exprs.when(Exprs.and(block.taken(), block.sound()), tag));
        Set<String> tags = new TreeSet<>(scope.observe(counted));
        block.raise(
                Block.Concern.VIOLATION,
                Exprs.and(Exprs.notNull(counted), Exprs.not(Op.CONTAINS.of(Exprs.texts(tags), counted))),
                "A value has a type that none had before.");
        return tags;
    }

    static Value byTag(Block block, Expr tag, Set<String> tags, Function<String, Value> typed) {
        List<Value.Alternative> alternatives = new ArrayList<>();
        for (String each : tags) {
            Expr has = block.let("test", Op.SAME.of(tag, each));
            alternatives.add(new Value.Alternative(
                    has, block.branch(has, () -> Values.named(block, typed.apply(each)))));
        }
        alternatives.add(new Value.Alternative(Exprs.not(Value.Alternative.any(alternatives)), Value.NONE));
        return Values.merge(block, alternatives);
    }
}
