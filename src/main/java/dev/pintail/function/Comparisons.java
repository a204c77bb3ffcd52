package dev.pintail.function;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.DiagnosticException;
import dev.pintail.function.number.Arithmetic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.function.time.DateTimeFunctions;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Python's comparison operators. Equality is never None; an ordering is None if either side is. */
public final class Comparisons {

    private Comparisons() {}

    /** @param operator as Python spells it */
    public static Expr compare(Block block, String operator, Value left, Value right) {
        boolean mixed = left instanceof Value.Union || right instanceof Value.Union;
        Value second = Values.named(block, right);
        return Values.across(
                block,
                Values.named(block, left),
                a -> Values.across(block, second, b -> {
                    if (!mixed && !operator.startsWith("is")) {
                        refuseTextAgainstNumber(a, operator.endsWith("in") ? candidates(b) : List.of(b));
                    }
                    return switch (operator) {
                        case "==" -> equal(block, a, b);
                        case "!=" -> Exprs.not(equal(block, a, b));
                        case "is" -> identical(block, a, b);
                        case "is not" -> Exprs.not(identical(block, a, b));
                        case "in" -> contains(block, b, a);
                        case "not in" -> Exprs.not(contains(block, b, a));
                        case "<" -> ordered(block, Op.LESS, a, b);
                        case "<=" -> ordered(block, Op.AT_MOST, a, b);
                        case ">" -> ordered(block, Op.LESS, b, a);
                        default -> ordered(block, Op.AT_MOST, b, a);
                    };
                }));
    }

    private static List<Value> candidates(Value container) {
        if (container instanceof Value.Items items) {
            return items.items();
        } else if (container instanceof Value.Entries dict) {
            return dict.entries().keySet().stream().map(Value::of).toList();
        } else if (container instanceof Value.Scalar list && list.type().is(Type.Kind.LIST)) {
            return List.of(Value.of(Exprs.none(list.type().item())));
        }
        return List.of(container);
    }

    /** Python would say that they differ, and so hide that a column has not been converted. */
    static void refuseTextAgainstNumber(Value value, List<Value> others) {
        Set<String> numbers = Set.of("int", "float");
        Predicate<Value> clashes = other -> value.typeName().equals("str")
                ? numbers.contains(other.typeName())
                : numbers.contains(value.typeName()) && other.typeName().equals("str");
        if (!others.isEmpty() && others.stream().allMatch(clashes)) {
            throw Values.textAgainstNumber("compared with");
        }
    }

    static Expr equal(Block block, Value left, Value right) {
        if (left instanceof Value.Union || right instanceof Value.Union) {
            return Values.across(block, left, a -> Values.across(block, right, b -> equal(block, a, b)));
        } else if (left.equals(Value.NONE) || right.equals(Value.NONE)) {
            return Values.isNone(block, left.equals(Value.NONE) ? right : left);
        } else if (left instanceof Value.Items a
                && right instanceof Value.Items b
                && a.typeName().equals(b.typeName())
                && Set.of("list", "tuple").contains(a.typeName())) {
            return a.items().size() != b.items().size()
                    ? Exprs.FALSE
                    : Exprs.and(IntStream.range(0, a.items().size())
                            .mapToObj(i ->
                                    equal(block, a.items().get(i), b.items().get(i)))
                            .toList());
        }
        Expr a = comparable(left, right);
        Expr b = comparable(right, left);
        if (a.type().isNumber() && b.type().isNumber()) {
            return numbers(Op.SAME, a, b);
        } else if (a.type().is(Type.Kind.LIST)
                && Set.of(Type.Kind.FLOAT, Type.Kind.JSON)
                        .contains(a.type().item().kind())) {
            throw new UntranslatableException("a comparison of such lists");
        } else if (a.type().is(Type.Kind.JSON) || b.type().is(Type.Kind.JSON)) {
            throw new UntranslatableException("a comparison of nested values");
        } else if (Exprs.constant(a, String.class).isPresent()
                && Exprs.constant(b, String.class).isPresent()) {
            return Exprs.expr(a.equals(b));
        } else if (a.type().equals(b.type())) {
            return Op.SAME.of(a, b);
        } else if (a.type().is(Type.Kind.LIST) && b.type().is(Type.Kind.LIST)) {
            throw new UntranslatableException("a comparison of lists of different types");
        } else if (a.type().is(Type.Kind.TEXT) != b.type().is(Type.Kind.TEXT)
                && (DateTimeFunctions.isDay(a) || DateTimeFunctions.isDay(b))) {
            throw dayAgainstText();
        }
        return Exprs.and(Exprs.isNull(a), Exprs.isNull(b));
    }

    private static Expr comparable(Value value, Value other) {
        boolean deltas =
                value.typeName().equals("timedelta") && other.typeName().equals("timedelta");
        return deltas ? ((Value.Wrapped) value).expr() : Arithmetic.number(Values.scalar(value));
    }

    private static DiagnosticException dayAgainstText() {
        return Diagnostic.invalid("A date cannot be compared with text.")
                .withHint("Write the other as datetime.date(2026, 3, 1), or put str(...) around the date.")
                .error();
    }

    private static Expr identical(Block block, Value left, Value right) {
        if (left.equals(Value.NONE) || right.equals(Value.NONE)) {
            return equal(block, left, right);
        } else if (right instanceof Value.Scalar flag
                && Exprs.constant(flag.expr(), Boolean.class).isPresent()
                && left instanceof Value.Scalar value
                && !value.type().is(Type.Kind.JSON)) {
            return value.type().is(Type.Kind.BOOLEAN) ? Op.SAME.of(value.expr(), flag.expr()) : Exprs.FALSE;
        }
        throw new UntranslatableException("'is' with other values than None, True and False");
    }

    private static Expr contains(Block block, Value container, Value item) {
        if (container.typeName().startsWith("fallible")
                || (!(item instanceof Value.Scalar) && container instanceof Value.Entries)) {
            throw new UntranslatableException(item.typeName() + " in " + container.typeName());
        } else if (container instanceof QueryString query) {
            return query.has(block, item);
        } else if (container instanceof SparseDict dict) {
            return dict.has(SparseDict.known(item));
        } else if (container instanceof Value.Items || container instanceof Value.Entries) {
            return Exprs.or(candidates(container).stream()
                    .map(candidate -> equal(block, item, candidate))
                    .toList());
        } else if (Set.of("list", "tuple", "set", "dict", "generator").contains(container.typeName())) {
            return Op.LESS.of(
                    0, Op.LENGTH.of(Iterables.matching(block, block.let(Iterables.items(container, true)), item)));
        }
        Expr whole = Values.scalar(container);
        if (whole.type().is(Type.Kind.NONE) || (whole.type().is(Type.Kind.TEXT) && item.equals(Value.NONE))) {
            return Exprs.none(Type.BOOLEAN);
        } else if (whole.type().is(Type.Kind.TEXT) && item.typeName().equals("str")) {
            return Op.CONTAINS.of(whole, Values.scalar(item));
        }
        throw new UntranslatableException(item.typeName() + " in " + container.typeName());
    }

    static Expr ordered(Block block, Op op, Value left, Value right) {
        if (left.equals(Value.NONE) || right.equals(Value.NONE)) {
            return Exprs.none(Type.BOOLEAN);
        }
        Expr a = comparable(left, right);
        Expr b = comparable(right, left);
        if (a.type().is(Type.Kind.NONE) || b.type().is(Type.Kind.NONE)) {
            return Exprs.none(Type.BOOLEAN);
        } else if (a.type().isNumber() && b.type().isNumber()) {
            return numbers(op, a, b);
        } else if (a.type().equals(b.type()) && (a.type().is(Type.Kind.TEXT) || DateTimeFunctions.isDay(a))) {
            return op.of(a, b);
        } else if (a.type().is(Type.Kind.LIST)
                || b.type().is(Type.Kind.LIST)
                || a.type().is(Type.Kind.JSON)
                || b.type().is(Type.Kind.JSON)) {
            throw new UntranslatableException("the order of a " + left.typeName() + " and a " + right.typeName());
        } else if (DateTimeFunctions.isDay(a) != DateTimeFunctions.isDay(b)
                && (a.type().is(Type.Kind.TEXT) || b.type().is(Type.Kind.TEXT))) {
            throw dayAgainstText();
        }
        block.fail(
                Arithmetic.present(a, b),
                "TypeError: " + left.typeName() + " and " + right.typeName() + " have no order");
        return Exprs.none(Type.BOOLEAN);
    }

    /** SQL has nan above everything and equal to itself, and rounds an integer that meets a float. */
    private static Expr numbers(Op op, Expr a, Expr b) {
        if (DecimalArithmetic.areExact(a, b)) {
            return DecimalArithmetic.compare(op, a, b);
        } else if (a.type().is(Type.Kind.DECIMAL) || b.type().is(Type.Kind.DECIMAL)) {
            return numbers(op, DecimalArithmetic.asFloat(a), DecimalArithmetic.asFloat(b));
        }
        Expr result = op.of(a, b);
        if (!a.type().equals(b.type())) {
            Expr whole = a.type().is(Type.Kind.INTEGER) ? a : b;
            Expr x = Exprs.cast(a, Type.FLOAT);
            Expr y = Exprs.cast(b, Type.FLOAT);
            result = op.of(x, y);
            if (!isSmall(a) && !isSmall(b)) {
                Type wide = Type.decimal(Type.MOST_DIGITS, 0);
                Expr tie = Exprs.and(
                        Op.EQUAL.of(x, y),
                        Op.AT_MOST.of(Type.EXACT_IN_FLOAT, Op.ABS.of(Exprs.cast(whole, Type.FLOAT))));
                result = Exprs.when(tie, op.of(Exprs.cast(a, wide), Exprs.cast(b, wide)), result);
            }
        }
        boolean mayBeNan = b.type().is(Type.Kind.FLOAT) && !isSmall(b) && (op != Op.SAME || !isSmall(a));
        return mayBeNan ? Exprs.when(Exprs.and(Op.IS_NAN.of(b), Exprs.notNull(a)), false, result) : result;
    }

    public static boolean isSmall(Expr number) {
        return Exprs.constant(number, Number.class)
                .filter(known -> Math.abs(known.doubleValue()) < (double) Type.EXACT_IN_FLOAT)
                .isPresent();
    }
}
