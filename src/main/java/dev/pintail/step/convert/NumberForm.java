package dev.pintail.step.convert;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.PlainNumber;
import dev.pintail.plan.Type;
import dev.pintail.step.Cells;
import dev.pintail.step.Row;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/**
 * How a column's numbers are written and what holds them, as settled from its rows.
 *
 * @param mark the decimal mark
 * @param basis what the mark rests on
 * @param typeGiven whether the user chose the type, so that a value which does not fit fails its row
 * @param currency the one sign that its values have, or ""
 */
record NumberForm(char mark, Basis basis, Type type, boolean typeGiven, String currency, Spelling spelling) {
    private static final int PERCENTAGE_DIGITS = 8;

    enum Basis {
        GIVEN,
        FOUND,
        /** No value has a mark. */
        NOT_NEEDED
    }

    /** How far the values stray from plain digits, and so which ways of reading them may be left out. */
    enum Spelling {
        /** Every row is known to be empty, or to have digits with at most a minus and a point. */
        PLAIN,
        /** All values that have been seen are simple or stand for none. */
        SIMPLE,
        ANY
    }

    static char opposite(char mark) {
        return mark == '.' ? ',' : '.';
    }

    /** The field's numbers. A row that shows the form to be wrong surprises the plan; one that is no number fails. */
    Expr convert(Row row, Field field) {
        Block block = row.block();
        Expr text = block.let(Exprs.asText(field.column()));
        int whole = type.is(Type.Kind.DECIMAL) ? type.wholeDigits() : Type.INTEGER_DIGITS;
        int scale = basis == Basis.NOT_NEEDED ? 0 : type.is(Type.Kind.FLOAT) ? Type.MOST_DIGITS : type.scale();
        String plain = "-?" + NumberText.simple('.', whole, mark == '.' ? scale : 0, false);
        String grouped = NumberText.simple(mark, whole, scale, basis != Basis.NOT_NEEDED);
        String sign = "\\Q" + currency + "\\E";
        String usual =
                currency.isEmpty() ? "-?" + grouped : "-?(?:" + sign + grouped + "|" + grouped + "(?: " + sign + ")?)";
        Expr bare = currency.isEmpty() ? text : Op.REPLACE.of(Op.REPLACE.of(text, currency, ""), " ", "");
        Expr ungrouped = Op.REPLACE.of(bare, String.valueOf(opposite(mark)), "");
        if (type.is(Type.Kind.FLOAT) && !typeGiven) {
            Expr significant = Op.TRIM.of(Op.REGEX_REPLACE_ALL.of(text, "[eE][+-]?[0-9]+|[^0-9]", ""), "0");
            row.surprisedIf(
                    Exprs.and(
                            Op.LESS.of(NumberSurvey.FLOAT_DIGITS, Op.LENGTH.of(significant)),
                            new NumberText(block, text).isValid(mark)),
                    Cells.about(field, text, "has more digits than a float keeps."));
        }
        // From the cheapest reading to the longest; nearly every cell takes one of the first.
        Expr spelt = Exprs.cases(
                List.of(
                        new Expr.When(Op.REGEX_FULL_MATCH.of(text, plain), text),
                        new Expr.When(
                                usual.equals(plain) || spelling == Spelling.PLAIN
                                        ? Exprs.FALSE
                                        : Op.REGEX_FULL_MATCH.of(text, usual),
                                mark == '.' ? ungrouped : Op.REPLACE.of(ungrouped, ",", ".")),
                        percentage(text, scale)),
                Exprs.NONE);
        PlainNumber usualForm = new PlainNumber(mark, whole, scale, basis != Basis.NOT_NEEDED);
        Expr exact = Exprs.cast(spelt, type);
        Expr quick = block.let(field.name(), currency.isEmpty() ? usualForm.shortcut(text, exact) : exact);
        Expr noValue = spelling == Spelling.PLAIN ? Op.EQUAL.of(text, "") : NumberText.isNoValue(text);
        Expr odd = block.let("odd", Exprs.when(Exprs.isNull(quick), Exprs.not(noValue), false));
        if (spelling != Spelling.ANY) {
            row.surprisedIf(odd, Cells.about(field, text, "is not as plain a number as the column had."));
            return quick;
        }
        return Exprs.when(odd, Exprs.cast(block.branch(odd, () -> clean(row, field, text)), type), quick);
    }

    private Expr.When percentage(Expr text, int scale) {
        if (spelling != Spelling.ANY
                || !type.is(Type.Kind.DECIMAL)
                || type.scale() < 2
                || type.scale() > PERCENTAGE_DIGITS
                || type.wholeDigits() < PERCENTAGE_DIGITS) {
            return new Expr.When(Exprs.FALSE, Exprs.NONE);
        }
        Expr points = Exprs.cast(
                Op.REPLACE.of(Op.REPLACE.of(text, "%", ""), ",", "."),
                Type.decimal(PERCENTAGE_DIGITS, type.scale() - 2));
        return new Expr.When(
                Op.REGEX_FULL_MATCH.of(
                        text, "-?" + NumberText.simple(mark, PERCENTAGE_DIGITS, Math.max(0, scale - 2), false) + "%"),
                Exprs.cast(
                        new Expr.Call(Op.MULTIPLY, List.of(points, Exprs.expr(new BigDecimal("0.01"))), type),
                        Type.TEXT));
    }

    private Expr clean(Row row, Field field, Expr text) {
        Block block = row.block();
        NumberText number = new NumberText(block, text);
        Function<String, Expr> about = predicate -> Cells.about(field, text, predicate);
        Expr valid = number.isValid(mark);
        if (basis != Basis.GIVEN) {
            Expr other = number.isValid(opposite(mark));
            Expr contrary = basis == Basis.FOUND
                    ? Exprs.and(other, Exprs.not(valid))
                    : Exprs.and(Exprs.or(valid, other), number.hasMark());
            row.surprisedIf(contrary, about.apply("has another decimal mark than the column had."));
        }
        row.surprisedIf(
                Op.NOT_EQUAL.of(number.currency, currency), about.apply("has another currency than the column had."));
        block.fail(Exprs.not(valid), about.apply("is not a number"));

        NumberText.Digits digits = number.digits(mark);
        Expr plain = block.let("plain", Exprs.when(valid, digits.plain()));
        Expr value = block.let(Exprs.cast(plain, type));
        Expr lost = type.is(Type.Kind.FLOAT)
                ? Exprs.not(Op.IS_FINITE.of(value))
                : Exprs.or(Exprs.isNull(value), Op.LESS.of(type.scale(), digits.neededScale()));
        if (typeGiven && !type.is(Type.Kind.DECIMAL)) {
            block.fail(Exprs.and(valid, lost), about.apply("does not fit the type " + type.label()));
        } else {
            Expr longer = type.is(Type.Kind.FLOAT) || type.precision() == Type.MOST_DIGITS
                    ? Exprs.FALSE
                    : Op.LESS.of(type.scale(), digits.writtenScale());
            row.surprisedIf(
                    Exprs.and(valid, Exprs.or(lost, longer)), about.apply("has more digits than the column had."));
        }
        return plain;
    }
}
