package dev.pintail.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.function.json.JsonValues;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.UnionBuilder;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What all values have in common: being named, chosen between, tested, and stored in a column. */
public final class Values {
    private static final int MOST_TYPES = 32;

    private Values() {}

    /** A cell as plain Python sees it, with a decimal as a float. */
    public static Value cell(Expr cell) {
        return DecimalArithmetic.asFloats(exact(cell));
    }

    /** A cell as an expression sees it. */
    public static Value exact(Expr cell) {
        if (cell.type().is(Type.Kind.JSON)) {
            return Value.of(JsonValues.present(cell));
        }
        return Exprs.isNone(cell) ? Value.NONE : Value.of(cell);
    }

    /** The value in a form that may be used more than once. */
    public static Value named(Block block, Value value) {
        if (value instanceof Value.Scalar scalar) {
            return Value.of(block.let(scalar.expr()));
        } else if (value instanceof Value.Wrapped wrapped) {
            return new Value.Wrapped(wrapped.typeName(), block.let(wrapped.expr()));
        } else if (value instanceof Value.Items items) {
            return new Value.Items(
                    items.typeName(),
                    items.items().stream().map(item -> named(block, item)).toList());
        }
        return value;
    }

    /** @param condition a named value that is never None */
    public static Value choose(Block block, Expr condition, Supplier<Value> then, Supplier<Value> otherwise) {
        Expr opposite = Exprs.not(condition);
        Value.Alternative first = new Value.Alternative(condition, block.branch(condition, then));
        return merge(block, List.of(first, new Value.Alternative(opposite, block.branch(opposite, otherwise))));
    }

    /** A value that has no None of its own, such as a tuple, or None where a named expression is. */
    public static Value unlessNone(Block block, Expr source, Supplier<Value> value) {
        return choose(block, Exprs.notNull(source), value, () -> Value.NONE);
    }

    /** Applies an operation to a value, or to each type that the value may have. */
    public static Value each(Block block, Value value, UnaryOperator<Value> operation) {
        if (!(value instanceof Value.Union union)) {
            return operation.apply(value);
        }
        List<Value.Alternative> results = new ArrayList<>();
        for (Value.Alternative each : union.alternatives()) {
            try {
                results.add(new Value.Alternative(
                        each.condition(), block.branch(each.condition(), () -> operation.apply(each.value()))));
            } catch (DiagnosticException forThisTypeOnly) {
                throw new UntranslatableException("this operation on a value that is a " + union.typeName());
            }
        }
        return merge(block, results);
    }

    /** One value from alternatives that exclude each other and leave no row out. */
    public static Value merge(Block block, List<Value.Alternative> alternatives) {
        if (alternatives.stream().map(Value.Alternative::value).distinct().count() == 1) {
            return alternatives.get(0).value();
        }
        Map<Object, List<Value.Alternative>> byType = new LinkedHashMap<>();
        for (Value.Alternative alternative : flattened(alternatives)) {
            Object key = byType.size();
            if (alternative.value() instanceof Value.Scalar scalar) {
                key = scalar.type();
            } else if (SparseDict.of(alternative.value()).isPresent()) {
                key = "dict";
            }
            byType.computeIfAbsent(key, unused -> new ArrayList<>()).add(alternative);
        }
        // None needs no alternative of its own: any scalar holds it.
        Optional<Object> host = byType.keySet().stream()
                .filter(key -> key instanceof Type type && !type.equals(Type.NONE))
                .findFirst();
        if (host.isPresent() && byType.containsKey(Type.NONE)) {
            Objects.requireNonNull(byType.get(host.get())).addAll(byType.remove(Type.NONE));
        }
        List<Value.Alternative> merged = new ArrayList<>();
        for (List<Value.Alternative> group : byType.values()) {
            Value value = group.get(0).value();
            if (group.size() > 1) {
                value = value instanceof Value.Scalar
                        ? Value.of(select(group, each -> ((Value.Scalar) each).expr()))
                        : SparseDict.merge(block, group);
            }

            merged.add(new Value.Alternative(block.let("taken", Value.Alternative.any(group)), named(block, value)));
        }
        if (merged.size() > MOST_TYPES) {
            throw new UntranslatableException("a value of so many forms");
        } else if (merged.isEmpty()) {
            return Value.NONE;
        }
        return merged.size() == 1 ? merged.get(0).value() : new Value.Union(merged);
    }

    private static List<Value.Alternative> flattened(List<Value.Alternative> alternatives) {
        return alternatives.stream()
                .flatMap(outer -> outer.value() instanceof Value.Union union
                        ? union.alternatives().stream()
                                .map(inner -> new Value.Alternative(
                                        Exprs.and(outer.condition(), inner.condition()), inner.value()))
                        : Stream.of(outer))
                .filter(alternative -> !alternative.condition().equals(Exprs.FALSE))
                .toList();
    }

    private static Expr select(List<Value.Alternative> alternatives, Function<Value, Expr> expr) {
        List<Expr.When> whens = alternatives.stream()
                .map(each -> new Expr.When(each.condition(), expr.apply(each.value())))
                .toList();
        return Exprs.cases(
                whens.subList(0, whens.size() - 1), whens.get(whens.size() - 1).value());
    }

    /** Applies a test, or another operation that always gives the same type, to each type that the value may have. */
    public static Expr across(Block block, Value value, Function<Value, Expr> operation) {
        return ((Value.Scalar) each(block, value, one -> Value.of(operation.apply(one)))).expr();
    }

    /** Python's truth of the value; never None. */
    public static Expr truth(Block block, Value value) {
        return across(block, value, one -> {
            if (one.typeName().endsWith("generator") || one instanceof Value.Compiled) {
                return Exprs.not(isNone(block, one));
            } else if (one instanceof Value.Wrapped wrapped) {
                return truth(block, Value.of(wrapped.expr()));
            } else if (one instanceof Value.Items items) {
                return Exprs.expr(!items.items().isEmpty());
            } else if (one instanceof Value.Entries dict) {
                return Exprs.expr(!dict.entries().isEmpty());
            } else if (one instanceof Value.Match match) {
                return match.found();
            }
            Expr expr = scalar(one);
            return switch (expr.type().kind()) {
                case NONE -> Exprs.FALSE;
                case BOOLEAN -> Exprs.isTrue(expr);
                case INTEGER, DECIMAL, FLOAT -> Exprs.isTrue(Op.NOT_EQUAL.of(expr, 0));
                case TEXT -> Exprs.isTrue(Op.NOT_EQUAL.of(expr, ""));
                case LIST -> Exprs.isTrue(Op.LESS.of(0, Op.LENGTH.of(expr)));
                case DATE, TIMESTAMP -> Exprs.notNull(expr);
                case JSON ->
                    Exprs.isTrue(Exprs.not(Op.REGEX_FULL_MATCH.of(
                            Exprs.cast(expr, Type.TEXT), "null|false|-?0(\\.0)?|\"\"|\\[\\]|\\{\\}")));
            };
        });
    }

    public static Expr isNone(Block block, Value value) {
        return across(
                block,
                value,
                one -> one instanceof Value.Match match
                        ? Exprs.not(match.found())
                        : held(one).map(Exprs::isNull).orElse(Exprs.FALSE));
    }

    /** The expression that holds a scalar or a wrapped value; empty for any other. */
    public static Optional<Expr> held(Value value) {
        if (value instanceof Value.Wrapped wrapped) {
            return Optional.of(wrapped.expr());
        }
        return value instanceof Value.Scalar scalar ? Optional.of(scalar.expr()) : Optional.empty();
    }

    /** The value as one expression, with nothing about it changed. */
    public static Expr scalar(Value value) {
        if (value instanceof Value.Scalar scalar) {
            return scalar.expr();
        } else if (value instanceof Value.Items list && list.typeName().equals("list")) {
            return list(list);
        }
        throw new UntranslatableException("this use of a " + value.typeName());
    }

    /** The items as one list, if they are all of one type. */
    public static Expr list(Value.Items given) {
        Value.Items items = withDecimalsAlike(given);
        if (!isUniform(items)) {
            throw new UntranslatableException("a " + items.typeName() + " of mixed types");
        }
        List<Expr> exprs = items.items().stream().map(Values::scalar).toList();
        Type type = exprs.stream()
                .map(Expr::type)
                .filter(each -> !each.equals(Type.NONE))
                .findFirst()
                .orElse(Type.TEXT);
        return new Expr.Call(
                Op.LIST, exprs.stream().map(expr -> Exprs.cast(expr, type)).toList(), Type.listOf(type));
    }

    /** Decimals of several scales, or beside floats, in the type that they share, if none can overflow that. */
    private static Value.Items withDecimalsAlike(Value.Items items) {
        List<Expr> numbers = items.items().stream()
                .filter(item ->
                        item instanceof Value.Scalar && (item.typeName().equals("float") || item.equals(Value.NONE)))
                .map(Values::scalar)
                .toList();
        Type type = numbers.stream().map(Expr::type).reduce(UnionBuilder::mixed).orElse(Type.NONE);
        boolean fit = numbers.size() == items.items().size()
                && (!type.is(Type.Kind.DECIMAL)
                        || numbers.stream()
                                .allMatch(number -> Casts.loses(number, type).equals(Exprs.FALSE)));
        if (!fit) {
            return items;
        }
        List<Value> cast = numbers.stream()
                .map(number -> Value.of(Exprs.cast(number, type)))
                .toList();
        return new Value.Items(items.typeName(), cast);
    }

    private static boolean isUniform(Value.Items items) {
        return items.items().stream().allMatch(Value.Scalar.class::isInstance) && haveOneType(items.items());
    }

    /** Whether the scalars that are not None all have the same type. */
    private static boolean haveOneType(List<Value> scalars) {
        Set<Type> types = new HashSet<>();
        scalars.forEach(value -> types.add(scalar(value).type()));
        types.remove(Type.NONE);
        return types.size() <= 1;
    }

    /** The value as a column holds it: whole numbers beside fractions are floats, and anything beside text is text. */
    public static Expr column(Block block, Value value) {
        if (value instanceof Value.Match) {
            throw Diagnostic.invalid("A column cannot hold a match.")
                    .withHint("Add .group(0) for the text that matched, or put bool(...) around it.")
                    .error();
        } else if (value instanceof Value.Module module
                && Builtins.function(module.name()).isPresent()) {
            throw Diagnostic.invalid("A column cannot hold a function.")
                    .withHint("Add (...) to call it.")
                    .error();
        } else if (value instanceof Value.Wrapped wrapped
                && Set.of("list", "dict", "tuple").contains(wrapped.typeName())) {
            return wrapped.expr();
        } else if (value instanceof Value.Items items) {
            boolean plain =
                    isUniform(withDecimalsAlike(items)) && !items.typeName().matches(".*generator|set|view");
            return plain ? list(items) : JsonValues.toJson(block, value);
        } else if (SparseDict.of(value).isPresent()) {
            return JsonValues.toJson(block, value);
        } else if (!(value instanceof Value.Union)) {
            return scalar(value);
        }
        List<Value.Alternative> columns = ((Value.Union) value)
                .alternatives().stream()
                        .map(each -> new Value.Alternative(each.condition(), Value.of(column(block, each.value()))))
                        .toList();
        Set<Type.Kind> kinds = EnumSet.noneOf(Type.Kind.class);
        columns.forEach(each -> kinds.add(scalar(each.value()).type().kind()));
        kinds.remove(Type.Kind.NONE);
        if (haveOneType(columns.stream().map(Value.Alternative::value).toList())) {
            return select(columns, Values::scalar);
        } else if (EnumSet.of(Type.Kind.BOOLEAN, Type.Kind.INTEGER, Type.Kind.DECIMAL, Type.Kind.FLOAT)
                .containsAll(kinds)) {
            return numbers(block, columns);
        } else if (EnumSet.of(Type.Kind.DATE, Type.Kind.TIMESTAMP).containsAll(kinds)) {
            return select(columns, Values::scalar);
        } else if (kinds.contains(Type.Kind.LIST) || kinds.contains(Type.Kind.JSON)) {
            return select(columns, each -> JsonValues.toJson(block, each));
        }
        return select(columns, each -> Conversions.textOrNone(scalar(each)));
    }

    /** Numbers of several types in one. A row fails if that type cannot hold its digits before the point. */
    private static Expr numbers(Block block, List<Value.Alternative> alternatives) {
        Expr result = select(alternatives, each -> Arithmetic.number(scalar(each)));
        Type type = result.type();
        for (Value.Alternative each : alternatives) {
            Expr number = scalar(each.value());
            if (number.type().isNumber() && !number.type().is(Type.Kind.FLOAT)) {
                Expr lost = type.is(Type.Kind.FLOAT) ? Casts.exceedsFloat(number) : Casts.loses(number, type);
                block.fail(Exprs.and(each.condition(), lost), Casts.reason(number, type));
            }
        }
        return result;
    }

    /** Refuses to treat text as a number: it is nearly always a column that has not been converted. */
    public static DiagnosticException textAgainstNumber(String action) {
        return Diagnostic.invalid("Text cannot be " + action + " a number.")
                .withHint("Convert the column first with a convertnumbers step, or use str(...) on the number.")
                .error();
    }
}
