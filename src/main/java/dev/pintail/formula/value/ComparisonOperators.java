package dev.pintail.formula.value;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.function.number.DecimalArithmetic;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.python.PythonExpressions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Excel's comparisons. Text ignores case. A blank cell is 0, "" or FALSE, whichever suits the other side. */
public final class ComparisonOperators {
    private static final LocalDate BEFORE_ALL_DATES = LocalDate.of(1, 1, 1);

    private ComparisonOperators() {}

    public static Expr of(FormulaContext context, String operator, Operand left, Operand right) {
        return ofAnyKinds(context, operator, beside(context, left, right), beside(context, right, left));
    }

    /** The same for a lookup, in whose list other kinds of value may well stand. */
    public static Expr ofAnyKinds(FormulaContext context, String operator, Operand left, Operand right) {
        return context.map(
                left,
                a -> context.map(right, b -> switch (operator) {
                    case "=" -> compare(context, Op.EQUAL, a, b);
                    case "<>" -> Exprs.not(compare(context, Op.EQUAL, a, b));
                    case "<" -> compare(context, Op.LESS, a, b);
                    case ">" -> compare(context, Op.LESS, b, a);
                    case "<=" -> Exprs.not(compare(context, Op.LESS, b, a));
                    default -> Exprs.not(compare(context, Op.LESS, a, b));
                }));
    }

    /** Refuses text beside a number or a date. In Excel that has the same answer in every row, which nobody means. */
    private static Operand beside(FormulaContext context, Operand value, Operand otherSide) {
        Scalar text = value.only().orElse(Scalar.BLANK);
        Scalar other = otherSide.only().orElse(Scalar.BLANK);
        boolean isDate = other.is(Scalar.Kind.DATE);
        if (!text.is(Scalar.Kind.TEXT) || !(isDate || other.is(Scalar.Kind.NUMBER))) {
            return value;
        } else if (text.isOfTextColumn()) {
            return Operand.of(Coercions.calculable(context, text, other.kind()));
        }
        boolean mistaken = Exprs.constant(text.expr(), String.class)
                .map(known -> NumberParsing.isLikelyMeant(known) && !(other.expr() instanceof Expr.Literal))
                .orElse(true);
        if (mistaken) {
            throw Diagnostic.invalid("This compares text with " + (isDate ? "a date" : "a number")
                            + ", so it would have the same answer in every row.")
                    .withHint(
                            isDate
                                    ? "Write a date as DATE(2026,1,31), or put DATEVALUE(...) around the text."
                                    : "Write a number without quotes, or put VALUE(...) around the text.")
                    .error();
        }
        return value;
    }

    /** @param op EQUAL or LESS */
    private static Expr compare(FormulaContext context, Op op, Scalar a, Scalar b) {
        if (op == Op.LESS) {
            context.ordered(a);
            context.ordered(b);
        }
        if (a.is(Scalar.Kind.LIST) || b.is(Scalar.Kind.LIST)) {
            throw Coercions.nested();
        } else if (a.is(Scalar.Kind.BLANK) && b.is(Scalar.Kind.BLANK)) {
            return Exprs.expr(op == Op.EQUAL);
        } else if (a.kind() == b.kind()) {
            return ofOneKind(context, op, a, b);
        }
        Set<Scalar.Kind> kinds = EnumSet.of(a.kind(), b.kind());
        if (kinds.equals(EnumSet.of(Scalar.Kind.NUMBER, Scalar.Kind.DATE))) {
            return ofOneKind(context, op, serial(context, a), serial(context, b));
        } else if (kinds.equals(EnumSet.of(Scalar.Kind.TEXT, Scalar.Kind.BOOLEAN))
                && op == Op.EQUAL
                && (a.is(Scalar.Kind.TEXT) ? a : b).cell() != null) {
            // Excel would have read TRUE in a text file as a logical value.
            Scalar cell = a.is(Scalar.Kind.TEXT) ? a : b;
            Scalar word = Scalar.of(context.let(Exprs.when(cell.isBlank(), "false", cell.expr())));
            return ofOneKind(
                    context,
                    op,
                    word,
                    Scalar.of(context.let(Exprs.cast((a.is(Scalar.Kind.TEXT) ? b : a).orElse(false), Type.TEXT))));
        }
        Expr byKind = Exprs.expr(op == Op.LESS && a.kind().compareTo(b.kind()) < 0);
        List<Expr.When> blanks = new ArrayList<>();
        if (a.mayBeBlank() && !b.is(Scalar.Kind.BLANK)) {
            blanks.add(new Expr.When(a.isBlank(), ofOneKind(context, op, blankLike(b), b)));
        }
        if (b.mayBeBlank() && !a.is(Scalar.Kind.BLANK)) {
            blanks.add(new Expr.When(b.isBlank(), ofOneKind(context, op, a, blankLike(a))));
        }
        return Exprs.cases(blanks, byKind);
    }

    private static Scalar serial(FormulaContext context, Scalar scalar) {
        return scalar.is(Scalar.Kind.DATE)
                ? new Scalar(context.let(Serials.of(context, scalar.expr())), scalar.mayBeBlank(), null)
                : scalar;
    }

    private static Scalar blankLike(Scalar other) {
        return Scalar.of(Exprs.expr(blank(other.kind())));
    }

    private static Object blank(Scalar.Kind kind) {
        return switch (kind) {
            case TEXT -> "";
            case BOOLEAN -> false;
            case DATE -> BEFORE_ALL_DATES;
            default -> 0;
        };
    }

    private static Expr ofOneKind(FormulaContext context, Op op, Scalar a, Scalar b) {
        Expr x = context.let(a.orElse(blank(a.kind())));
        Expr y = context.let(b.orElse(blank(b.kind())));
        if (x instanceof Expr.Literal && x.equals(y)) {
            return Exprs.expr(op == Op.EQUAL);
        } else if (a.is(Scalar.Kind.TEXT)) {
            return op == Op.EQUAL ? sameText(x, y) : textBefore(context, a, b, x, y);
        } else if (DecimalArithmetic.areExact(x, y)) {
            return DecimalArithmetic.compare(op, x, y);
        }
        List<Expr> both = NumberOperators.alike(context, List.of(x, y));
        Expr plain = op.over(both);
        Expr zero = Exprs.expr(0.0);
        if (!both.get(0).type().is(Type.Kind.FLOAT) || both.contains(zero)) {
            return plain;
        }
        Expr gap = Op.SUBTRACT.of(both.get(1), both.get(0));
        Expr tolerance = Op.MULTIPLY.of(Op.ABS.of(both.get(0)), NumberOperators.TOLERANCE);
        return op == Op.EQUAL ? Op.AT_MOST.of(Op.ABS.of(gap), tolerance) : Op.LESS.of(tolerance, gap);
    }

    private static Expr sameText(Expr x, Expr y) {
        return hasNoCase(x) || hasNoCase(y) ? Op.EQUAL.of(x, y) : Op.EQUAL.of(folded(x), folded(y));
    }

    /** Whether it is a constant without letters. */
    public static boolean hasNoCase(Expr text) {
        return Exprs.constant(text, String.class)
                .filter(known -> known.codePoints().noneMatch(Character::isLetter))
                .isPresent();
    }

    /** Accents count only between texts that are otherwise the same. */
    private static Expr textBefore(FormulaContext context, Scalar a, Scalar b, Expr x, Expr y) {
        List<Field> columns = Stream.of(a.cell(), b.cell())
                .filter(Objects::nonNull)
                .filter(cell -> cell.type().is(Type.Kind.TEXT))
                .toList();
        List<String> constants = Stream.of(x, y)
                .flatMap(each -> Exprs.constant(each, String.class).stream())
                .toList();
        if (!columns.isEmpty() && columns.size() + constants.size() == 2) {
            context.orderings().add(new PythonExpressions.Ordering(columns, constants));
        }
        Expr left = context.let(folded(x));
        Expr right = context.let(folded(y));
        Expr plainLeft = context.let(Op.STRIP_ACCENTS.of(left));
        Expr plainRight = context.let(Op.STRIP_ACCENTS.of(right));
        return Exprs.when(
                Op.EQUAL.of(plainLeft, plainRight), Op.LESS.of(left, right), Op.LESS.of(plainLeft, plainRight));
    }

    /** A named text in lower case, with one character for each, so that places in it stay the same. */
    public static Expr folded(Expr text) {
        return Exprs.constant(text, String.class)
                .map(known -> Exprs.expr(known.codePoints()
                        .map(Character::toLowerCase)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining())))
                .orElseGet(() -> Op.SHORTCUT.of(Op.ASCII_LOWER.of(text), Op.LOWER.of(text)));
    }
}
