package dev.pintail.plan.expr;

import dev.pintail.plan.Rel;
import dev.pintail.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A typed value per row. No expression ever raises an error: one that has no answer gives None, and the reason is
 * another expression, which a {@link Rel.Check} consumes. So the engine may evaluate them in any order.
 */
public sealed interface Expr
        permits Column, Expr.Literal, Expr.Call, Expr.Case, Expr.Cast, Expr.Lambda, Expr.Variable, Expr.Use {
    Type type();

    List<Expr> children();

    /** The same node over changed children. */
    Expr map(UnaryOperator<Expr> change);

    /** Reports each use of a column, other than a lambda's own parameters. */
    default void forEachColumn(Consumer<Column> action) {
        children().forEach(child -> child.forEachColumn(action));
    }

    /** Whether it, or any expression within it, passes the test. */
    default boolean contains(Predicate<Expr> test) {
        return test.test(this) || children().stream().anyMatch(child -> child.contains(test));
    }

    default boolean calls(Set<Op> ops) {
        return contains(expr -> expr instanceof Call call && ops.contains(call.op()));
    }

    default Set<Column> columns() {
        Set<Column> used = new LinkedHashSet<>();
        forEachColumn(used::add);
        return used;
    }

    default Expr substitute(Map<Column, ? extends Expr> replacements) {
        return map(child -> child.substitute(replacements));
    }

    /** @param value a Boolean, Long, BigDecimal, Double, String, LocalDate or LocalDateTime; JSON as its text */
    record Literal(@Nullable Object value, Type type) implements Expr {
        @Override
        public List<Expr> children() {
            return List.of();
        }

        @Override
        public Expr map(UnaryOperator<Expr> change) {
            return this;
        }
    }

    record Call(Op op, List<Expr> children, Type type) implements Expr {
        @Override
        public Expr map(UnaryOperator<Expr> change) {
            return new Call(op, children.stream().map(change).toList(), type);
        }
    }

    /**
     * A constant of one run, which a script must be able to find anew for the next.
     *
     * @param file the one that it is a fact of
     */
    record Variable(String name, Expr today, Meaning meaning, Source.@Nullable Direct file) implements Expr {
        public enum Meaning {
            PARAMETER,
            /** Its name is that of the environment variable that holds it. */
            SECRET,
            RUN_ID,
            RUN_TIME,
            FILE_TIME,
            TITLES,
            /** Stands for a fact of each of a pattern's files, which a script cannot find for new ones. */
            EACH_FILE,
            /** Stands for each row's index in its file, where the engine has none. */
            ROW_INDEX
        }

        public static List<Variable> in(Expr expr) {
            return expr instanceof Variable variable
                    ? List.of(variable)
                    : expr.children().stream()
                            .flatMap(child -> in(child).stream())
                            .toList();
        }

        @Override
        public Type type() {
            return today.type();
        }

        @Override
        public List<Expr> children() {
            return List.of();
        }

        @Override
        public Expr map(UnaryOperator<Expr> change) {
            return this;
        }
    }

    /** A call of a routine. */
    record Use(Routine definition, List<Expr> children) implements Expr {
        public Expr inlined() {
            Map<Column, Expr> arguments = new HashMap<>();
            definition.parameters().forEach(parameter -> arguments.put(parameter, children.get(arguments.size())));
            return definition.body().substitute(arguments);
        }

        @Override
        public Type type() {
            return definition.body().type();
        }

        @Override
        public Expr map(UnaryOperator<Expr> change) {
            return new Use(definition, children.stream().map(change).toList());
        }
    }

    record When(Expr condition, Expr value) {}

    /** The value of the first condition that is true. */
    record Case(List<When> whens, Expr otherwise, Type type) implements Expr {
        @Override
        public List<Expr> children() {
            List<Expr> all = new ArrayList<>();
            for (When when : whens) {
                all.add(when.condition);
                all.add(when.value);
            }
            all.add(otherwise);
            return all;
        }

        @Override
        public Expr map(UnaryOperator<Expr> change) {
            List<When> changed = whens.stream()
                    .map(when -> new When(change.apply(when.condition), change.apply(when.value)))
                    .toList();
            return new Case(changed, change.apply(otherwise), type);
        }
    }

    /** The engine's own conversion, or None where it has none. It rounds, so callers test the value first. */
    record Cast(Expr value, Type type) implements Expr {
        @Override
        public List<Expr> children() {
            return List.of(value);
        }

        @Override
        public Expr map(UnaryOperator<Expr> change) {
            return new Cast(change.apply(value), type);
        }
    }

    /** The function argument of a list operation. */
    record Lambda(List<Column> parameters, Expr body) implements Expr {
        @Override
        public Type type() {
            return body.type();
        }

        @Override
        public List<Expr> children() {
            return List.of(body);
        }

        @Override
        public Expr map(UnaryOperator<Expr> change) {
            return new Lambda(parameters, change.apply(body));
        }

        @Override
        public void forEachColumn(Consumer<Column> action) {
            body.forEachColumn(column -> {
                if (!parameters.contains(column)) {
                    action.accept(column);
                }
            });
        }
    }
}
