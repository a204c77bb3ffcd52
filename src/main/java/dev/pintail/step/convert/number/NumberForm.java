package dev.pintail.step.convert.number;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.PlainNumber;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.convert.ConventionBasis;
import dev.pintail.step.expression.CellCoercion;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a column's numbers are written in some of its files, and what holds them, as settled from its rows.
 *
 * @param mark the decimal mark
 * @param basis what the mark rests on
 * @param currency the one sign that its values have, or ""
 * @param negativeDebits empty if no value is marked as a debit or a credit
 */
record NumberForm(
        char mark,
        ConventionBasis basis,
        NumberType result,
        String currency,
        Optional<Boolean> negativeDebits,
        Spelling spelling) {
    private static final int PERCENTAGE_DIGITS = 8;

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

    /** The field's numbers. A row that shows the form to be wrong causes a replan; one that is no number fails. */
    Expr convert(RowBuilder row, Field field) {
        Block block = row.block();
        Type type = result.type();
        Expr text = block.let(Exprs.asText(field.column()));
        int whole = type.is(Type.Kind.DECIMAL) ? type.wholeDigits() : Type.INTEGER_DIGITS;
        int places = type.is(Type.Kind.FLOAT) ? Type.MOST_DIGITS : type.scale();
        int scale = basis == ConventionBasis.NOT_NEEDED ? 0 : places;
        String plain = "-?" + NumberText.simple('.', whole, mark == '.' ? scale : 0, false);
        String grouped = NumberText.simple(mark, whole, scale, basis != ConventionBasis.NOT_NEEDED);
        String sign = "\\Q" + currency + "\\E";
        String usual =
                currency.isEmpty() ? "-?" + grouped : "-?(?:" + sign + grouped + "|" + grouped + "(?: " + sign + ")?)";
        Expr bare = currency.isEmpty() ? text : Op.REPLACE.of(Op.REPLACE.of(text, currency, ""), " ", "");
        Expr ungrouped = Op.REPLACE.of(bare, String.valueOf(opposite(mark)), "");
        if (type.is(Type.Kind.FLOAT) && !result.fixed()) {
            watchLongNumbers(row, field, text);
        }
        if (basis == ConventionBasis.TENTATIVE) {
            row.replanIf(
                    Op.REGEX_SEARCH.of(text, "(?:^|[^0-9])" + NumberText.AMBIGUOUS + "(?:[^0-9.,]|$)"),
                    CellCoercion.about(field, text, "puts the decimal mark in doubt."));
        }
        // From the cheapest reading to the longest; nearly every cell takes one of the first.
        boolean onlyPlain = usual.equals(plain) || spelling == Spelling.PLAIN;
        Expr isUsual = onlyPlain ? Exprs.FALSE : Op.REGEX_FULL_MATCH.of(text, usual);
        Expr.When asPlain = new Expr.When(Op.REGEX_FULL_MATCH.of(text, plain), text);
        Expr.When asUsual = new Expr.When(isUsual, mark == '.' ? ungrouped : Op.REPLACE.of(ungrouped, ",", "."));
        Expr spelt = Exprs.cases(List.of(asPlain, asUsual, percentage(text, scale)), Exprs.NONE);
        PlainNumber usualForm = new PlainNumber(mark, whole, scale, basis != ConventionBasis.NOT_NEEDED);
        Expr exact = Exprs.cast(spelt, type);
        Expr quick = block.let(field.name(), currency.isEmpty() ? usualForm.shortcut(text, exact) : exact);
        Expr noValue = spelling == Spelling.PLAIN ? Op.EQUAL.of(text, "") : CellCoercion.isNoValue(text);
        Expr odd = block.let("odd", Exprs.when(Exprs.isNull(quick), Exprs.not(noValue), false));
        if (spelling != Spelling.ANY) {
            row.replanIf(odd, CellCoercion.about(field, text, "is not as plain a number as the column had."));
            return quick;
        }
        return Exprs.when(odd, Exprs.cast(block.branch(odd, () -> clean(row, field, text)), type), quick);
    }

    private void watchLongNumbers(RowBuilder row, Field field, Expr text) {
        Block block = row.block();
        Expr significant = Op.TRIM.of(Op.REGEX_REPLACE_ALL.of(text, "[eE][+-]?[0-9]+|[^0-9]", ""), "0");
        Expr isLong = block.let("long", Op.LESS.of(NumberText.Digits.FLOAT_DIGITS, Op.LENGTH.of(significant)));
        Expr exceeds = block.branch(isLong, () -> {
            NumberText number = new NumberText(block, text);
            return Exprs.and(number.isValid(mark), number.digits(mark).exceedsFloat());
        });
        row.replanIf(
                Exprs.when(isLong, exceeds), CellCoercion.about(field, text, "has more digits than a float keeps."));
    }

    private Expr.When percentage(Expr text, int scale) {
        Type type = result.type();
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

    private Expr clean(RowBuilder row, Field field, Expr text) {
        Block block = row.block();
        NumberText number = new NumberText(block, text);
        Function<String, Expr> about = predicate -> CellCoercion.about(field, text, predicate);
        Expr valid = number.isValid(mark);
        if (basis != ConventionBasis.CHECKED) {
            Expr other = number.isValid(opposite(mark));
            Expr contrary = basis == ConventionBasis.NOT_NEEDED
                    ? Exprs.and(Exprs.or(valid, other), number.hasMark())
                    : Exprs.and(other, Exprs.not(valid));
            row.replanIf(contrary, about.apply("has another decimal mark than the column had."));
        }
        row.replanIf(
                Op.NOT_EQUAL.of(number.currency, currency), about.apply("has another currency than the column had."));
        if (negativeDebits.isEmpty()) {
            row.replanIf(Exprs.notNull(number.isDebit), about.apply("is marked as a debit or a credit; set 'debit'."));
        }
        block.fail(Exprs.not(valid), about.apply("is not a number"));

        Type type = result.type();
        NumberText.Digits digits = number.digits(mark)
                .negativeAlsoIf(negativeDebits
                        .map(negative -> Exprs.isTrue(Op.EQUAL.of(number.isDebit, negative)))
                        .orElse(Exprs.FALSE));
        Expr plain = block.let("plain", Exprs.when(valid, digits.plain()));
        Expr value = block.let(Exprs.cast(plain, type));
        Expr rounded = type.is(Type.Kind.FLOAT) ? Exprs.FALSE : Op.LESS.of(type.scale(), digits.neededScale());
        Expr tooLarge = type.is(Type.Kind.FLOAT) ? Exprs.not(Op.IS_FINITE.of(value)) : Exprs.isNull(value);
        Expr lost = Exprs.and(valid, Exprs.or(tooLarge, rounded));
        boolean mayWiden = !type.is(Type.Kind.FLOAT) && type.precision() < Type.MOST_DIGITS;
        Expr moreDigits = about.apply("has more digits than the column had.");
        if (!result.fixed()) {
            Expr longer = mayWiden ? Op.LESS.of(type.scale(), digits.writtenScale()) : Exprs.FALSE;
            row.replanIf(Exprs.or(lost, Exprs.and(valid, longer)), moreDigits);
            return plain;
        } else if (type.is(Type.Kind.DECIMAL)) {
            block.fail(
                    Exprs.and(valid, rounded),
                    about.apply("has more than the " + Wording.count(type.scale(), "decimal place") + " of 'places'"));
            if (mayWiden) {
                row.replanIf(Exprs.and(valid, Op.LESS.of(type.wholeDigits(), digits.whole())), moreDigits);
            }
        }
        block.fail(lost, about.apply("does not fit the type " + type.label()));
        return plain;
    }
}
