package dev.pintail.plan.expr;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds expressions, and folds away what is known before the run. */
public final class Exprs {
    public static final Expr TRUE = new Expr.Literal(true, Type.BOOLEAN);
    public static final Expr FALSE = new Expr.Literal(false, Type.BOOLEAN);
    public static final Expr NONE = none(Type.NONE);

    private static final int LONGEST_SHOWN = 200;
    private static final Routine SHOWN = Routine.of(
            "shown",
            "A cell in a message.",
            text -> coalesce(concat("'", Op.SLICE.of(text, 1, LONGEST_SHOWN), "'"), "None"));

    private Exprs() {}

    public static Expr none(Type type) {
        return new Expr.Literal(null, type);
    }

    /** An expression as it is, or the literal of a Java value. */
    public static Expr expr(@Nullable Object value) {
        if (value == null) {
            return NONE;
        } else if (value instanceof Expr expr) {
            return expr;
        } else if (value instanceof String) {
            return new Expr.Literal(value, Type.TEXT);
        } else if (value instanceof Boolean) {
            return new Expr.Literal(value, Type.BOOLEAN);
        } else if (value instanceof Double) {
            return new Expr.Literal(value, Type.FLOAT);
        } else if (value instanceof BigDecimal number) {
            int scale = Math.max(0, number.scale());
            int whole = Math.max(0, number.precision() - number.scale());
            return whole + scale > Type.MOST_DIGITS
                    ? expr(number.doubleValue())
                    : new Expr.Literal(number, Type.decimal(whole, scale));
        } else if (value instanceof LocalDate) {
            return new Expr.Literal(value, Type.DATE);
        } else if (value instanceof LocalDateTime) {
            return new Expr.Literal(value, Type.TIMESTAMP);
        }
        return new Expr.Literal(((Number) value).longValue(), Type.INTEGER);
    }

    public static Expr texts(Collection<String> values) {
        return new Expr.Call(Op.LIST, values.stream().map(Exprs::expr).toList(), Type.listOf(Type.TEXT));
    }

    public static boolean isNone(Expr expr) {
        return expr.type().is(Type.Kind.NONE) || (expr instanceof Expr.Literal literal && literal.value() == null);
    }

    /** The literal's value, if the expression is a literal of that class. */
    public static <T> Optional<T> constant(Expr expr, Class<T> wanted) {
        return expr instanceof Expr.Literal literal && wanted.isInstance(literal.value())
                ? Optional.of(wanted.cast(literal.value()))
                : Optional.empty();
    }

    public static Expr and(Expr... conditions) {
        return and(List.of(conditions));
    }

    public static Expr and(List<Expr> conditions) {
        return connect(Op.AND, TRUE, FALSE, conditions);
    }

    public static Expr or(Expr... conditions) {
        return or(List.of(conditions));
    }

    public static Expr or(List<Expr> conditions) {
        return connect(Op.OR, FALSE, TRUE, conditions);
    }

    private static Expr connect(Op op, Expr neutral, Expr decisive, List<Expr> conditions) {
        List<Expr> open = conditions.stream()
                .filter(condition -> !condition.equals(neutral))
                .toList();
        if (open.contains(decisive)) {
            return decisive;
        }
        return open.isEmpty() ? neutral : combine(op, open);
    }

    private static Expr combine(Op op, List<Expr> operands) {
        return operands.size() == 1 ? operands.get(0) : op.over(operands);
    }

    public static Expr not(Expr condition) {
        if (condition instanceof Expr.Call call && call.op() == Op.NOT) {
            return call.children().get(0);
        } else if (condition instanceof Expr.Call call && call.op() == Op.IS_NULL) {
            return Op.IS_NOT_NULL.over(call.children());
        }
        return constant(condition, Boolean.class).map(known -> expr(!known)).orElseGet(() -> Op.NOT.of(condition));
    }

    public static Expr isNull(Expr value) {
        return isNone(value) || neverNull(value) ? expr(isNone(value)) : Op.IS_NULL.of(value);
    }

    public static Expr notNull(Expr value) {
        return not(isNull(value));
    }

    /** The condition, with None as false. */
    public static Expr isTrue(Expr condition) {
        return coalesce(condition, FALSE);
    }

    /** Whether a cell holds None or ''. */
    public static Expr isEmpty(Expr value) {
        return isNull(emptyAsNone(value));
    }

    public static Expr emptyAsNone(Expr value) {
        return switch (value.type().kind()) {
            case TEXT -> Op.NULL_IF.of(value, "");
            case JSON -> Op.NULL_IF.of(value, new Expr.Literal("\"\"", Type.JSON));
            default -> value;
        };
    }

    static boolean neverNull(Expr value) {
        if (value instanceof Expr.Use use) {
            return neverNull(use.definition().body());
        } else if (value instanceof Expr.Variable variable) {
            return neverNull(variable.today());
        } else if (value instanceof Expr.Call call) {
            return switch (call.op()) {
                case IS_NULL, IS_NOT_NULL, SAME, LIST -> true;
                case AND, OR, NOT -> call.children().stream().allMatch(Exprs::neverNull);
                case COALESCE -> call.children().stream().anyMatch(Exprs::neverNull);
                default -> false;
            };
        }
        return value instanceof Expr.Literal literal && literal.value() != null;
    }

    public static Expr coalesce(Object... values) {
        List<Expr> open = new ArrayList<>();
        for (Object value : values) {
            Expr next = expr(value);
            if (!isNone(next) && (open.isEmpty() || !neverNull(open.get(open.size() - 1)))) {
                open.add(next);
            }
        }
        return open.isEmpty() ? expr(values[0]) : combine(Op.COALESCE, open);
    }

    /** The value where the condition is true, else None. */
    public static Expr when(Expr condition, Object value) {
        return when(condition, value, NONE);
    }

    public static Expr when(Expr condition, Object value, Object otherwise) {
        return cases(List.of(new Expr.When(condition, expr(value))), expr(otherwise));
    }

    /** The values share one type, but for those that are None. */
    public static Expr cases(List<Expr.When> whens, Expr otherwise) {
        Type type = Stream.concat(whens.stream().map(Expr.When::value), Stream.of(otherwise))
                .map(Expr::type)
                .reduce((a, b) -> a.common(b).orElseThrow(() -> new IllegalArgumentException(a + " beside " + b)))
                .orElseThrow();
        List<Expr.When> open = new ArrayList<>();
        Expr rest = otherwise;
        for (Expr.When when : whens) {
            if (when.condition().equals(TRUE)) {
                rest = when.value();
                break;
            } else if (!when.condition().equals(FALSE)
                    && !isNone(when.condition())
                    && (open.isEmpty() || !open.get(open.size() - 1).condition().equals(when.condition()))) {
                open.add(new Expr.When(when.condition(), cast(when.value(), type)));
            }
        }
        rest = cast(rest, type);
        if (isNone(rest)
                && !open.isEmpty()
                && open.stream()
                        .allMatch(when -> when.value() instanceof Expr.Use
                                && when.condition().equals(notNull(when.value())))) {
            return coalesce(open.stream().map(Expr.When::value).toArray());
        } else if (open.isEmpty() || (isNone(rest) && open.stream().allMatch(when -> isNone(when.value())))) {
            return rest;
        } else if (rest instanceof Expr.Case chained) {
            open.addAll(chained.whens());
            rest = chained.otherwise();
        }
        return new Expr.Case(List.copyOf(open), rest, type);
    }

    public static Expr cast(Expr value, Type type) {
        if (value.type().equals(type)) {
            return value;
        } else if (isNone(value)) {
            return none(type);
        } else if (type.is(Type.Kind.FLOAT)
                && value instanceof Expr.Literal literal
                && literal.value() instanceof Number number) {
            return expr(number.doubleValue());
        }
        return type.is(Type.Kind.JSON) ? Op.TO_JSON.of(value) : new Expr.Cast(value, type);
    }

    /** A cell as an output file would spell it. None stays None. */
    public static Expr asText(Expr value) {
        return switch (value.type().kind()) {
            case JSON -> Op.JSON_TEXT.of(value);
            case LIST -> cast(Op.TO_JSON.of(value), Type.TEXT);
            default -> cast(value, Type.TEXT);
        };
    }

    /** A cell as a message shows it: text in quotes, cut short if it is long. */
    public static Expr shown(Expr value) {
        return value.type().is(Type.Kind.TEXT)
                ? SHOWN.of(value)
                : coalesce(Op.SLICE.of(asText(value), 1, LONGEST_SHOWN), "None");
    }

    /** Joins texts; None if any is None. */
    public static Expr concat(Object... parts) {
        List<Expr> merged = new ArrayList<>();
        for (Object part : parts) {
            Expr next = cast(expr(part), Type.TEXT);
            int last = merged.size() - 1;
            Optional<String> before = last < 0 ? Optional.empty() : constant(merged.get(last), String.class);
            Optional<String> text = constant(next, String.class);
            if (before.isPresent() && text.isPresent()) {
                merged.set(last, expr(before.get() + text.get()));
            } else {
                merged.add(next);
            }
        }
        return merged.isEmpty() ? expr("") : combine(Op.CONCAT, merged);
    }

    /** A function of each item of the list. */
    public static Expr lambda(Expr list, UnaryOperator<Expr> body) {
        Column item = Column.root("item", list.type().item());
        return new Expr.Lambda(List.of(item), body.apply(item));
    }
}
