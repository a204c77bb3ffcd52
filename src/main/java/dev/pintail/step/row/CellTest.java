package dev.pintail.step.row;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.function.Comparisons;
import dev.pintail.function.Values;
import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.Type;
import dev.pintail.step.Cells;
import java.util.List;

/** Tests a column's cells against constants, as Python would. In a column of mixed values, each counts as what it is. */
record CellTest(Block block, Field field) {
    /** @param operator as Python spells it */
    Expr compare(String operator, Expr given) {
        Expr constant = isDay(field.type()) && given.type().is(Type.Kind.TEXT) && !(given instanceof Expr.Literal)
                ? asTime(given)
                : Cells.beside(field.type(), given);
        if (operator.equals("!=")) {
            return Exprs.not(compare("==", constant));
        } else if (field.type().is(Type.Kind.JSON)
                || field.type().is(Type.Kind.LIST)
                || constant.type().is(Type.Kind.JSON)) {
            return nested(Exprs.cast(field.column(), Type.JSON), operator, constant);
        } else if (isDay(field.type()) && !Exprs.isNone(constant) && !isDay(constant.type())) {
            throw Diagnostic.invalid("The column " + Words.quote(field.name()) + " holds dates, and this is no date.")
                    .withHint("Write it as 2026-03-31, or as 2026-03-31 18:00.")
                    .error();
        }
        boolean exact = isDay(field.type())
                || (field.type().is(Type.Kind.DECIMAL) && constant.type().isNumber());
        if (exact && !Exprs.isNone(constant)) {
            List<Expr> sides = List.of(field.column(), constant);
            List<Expr> pair = Cells.alike(sides);
            int room = pair.get(0).type().wholeDigits();
            boolean mayOverflow = pair.get(0).type().is(Type.Kind.DECIMAL)
                    && sides.stream().anyMatch(side -> side.type().wholeDigits() > room);
            // A side that overflows the common type is so much larger than the other that floats order them rightly.
            List<Expr> floats =
                    sides.stream().map(side -> Exprs.cast(side, Type.FLOAT)).toList();
            return Exprs.isTrue(
                    Exprs.coalesce(ordered(operator, pair), mayOverflow ? ordered(operator, floats) : Exprs.NONE));
        }
        return python(field.column(), operator, constant);
    }

    private static Expr ordered(String operator, List<Expr> pair) {
        Op op = operator.equals("==") ? Op.EQUAL : operator.endsWith("=") ? Op.AT_MOST : Op.LESS;
        return operator.startsWith(">") ? op.of(pair.get(1), pair.get(0)) : op.of(pair.get(0), pair.get(1));
    }

    /** A script's parameter, which is known only when it runs. */
    private Expr asTime(Expr text) {
        Expr time = block.let(
                "time",
                Exprs.when(
                        Op.REGEX_FULL_MATCH.of(
                                text,
                                "[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:[.][0-9]+)?)?)?"),
                        Exprs.cast(Op.REGEX_REPLACE_FIRST.of(text, "^(.{16})$", "\\1:00"), Type.TIMESTAMP)));
        block.raise(Block.Concern.STOP, Exprs.isNull(time), Exprs.concat(Exprs.shown(text), " is no date"));
        return time;
    }

    private static boolean isDay(Type type) {
        return type.is(Type.Kind.DATE) || type.is(Type.Kind.TIMESTAMP);
    }

    private Expr python(Expr cell, String operator, Expr constant) {
        return Exprs.isTrue(Exprs.cast(
                Comparisons.compare(block, operator, Values.cell(cell), Values.cell(constant)), Type.BOOLEAN));
    }

    private Expr nested(Expr json, String operator, Expr constant) {
        if (Exprs.isNone(constant)) {
            return operator.equals("==") ? Exprs.isNull(json) : Exprs.FALSE;
        }
        Expr like = block.let(like(json, constant));
        if (!operator.equals("==")) {
            block.fail(
                    Exprs.and(
                            Exprs.notNull(json), constant.type().is(Type.Kind.JSON) ? Exprs.TRUE : Exprs.isNull(like)),
                    Exprs.concat(
                            "Column " + Words.quote(field.name()) + ": ",
                            Exprs.shown(json),
                            " cannot be ordered against ",
                            Exprs.shown(constant)));
        }
        return constant.type().is(Type.Kind.JSON) ? same(like, constant) : python(like, operator, constant);
    }

    /** The value if it is of the constant's kind, else None. */
    private static Expr like(Expr json, Expr constant) {
        Expr text = Exprs.cast(json, Type.TEXT);
        return switch (constant.type().kind()) {
            case TEXT -> Exprs.when(Op.STARTS_WITH.of(text, "\""), Op.JSON_TEXT.of(json));
            case JSON -> text;
            default -> Exprs.cast(Op.REPLACE.of(Op.REPLACE.of(text, "true", "1"), "false", "0"), Type.FLOAT);
        };
    }

    private static Expr same(Expr like, Expr constant) {
        return Exprs.isTrue(Op.EQUAL.of(
                like,
                constant.type().is(Type.Kind.JSON)
                        ? Exprs.cast(Op.PARSE_JSON.of(constant), Type.TEXT)
                        : Exprs.cast(constant, like.type())));
    }

    Expr isIn(List<Expr> constants) {
        if (field.type().is(Type.Kind.TEXT)
                && constants.size() > 1
                && constants.stream().allMatch(constant -> constant.type().is(Type.Kind.TEXT))) {
            return Exprs.isTrue(Op.CONTAINS.of(Op.LIST.over(constants), field.column()));
        }
        // As in an expression, a list that mixes text and numbers is refused only if none of it could match.
        List<Expr> fitting = constants.stream()
                .filter(constant -> !(field.type().isNumber() && constant.type().is(Type.Kind.TEXT))
                        && !(field.type().is(Type.Kind.TEXT) && constant.type().isNumber()))
                .toList();
        return Exprs.or((fitting.isEmpty() ? constants : fitting)
                .stream().map(constant -> compare("==", constant)).toList());
    }

    /** Python's {@code in}: a part of a text, an item of a list, or a key of an object. */
    Expr contains(Expr constant) {
        if (field.type().is(Type.Kind.TEXT) || field.type().is(Type.Kind.NONE)) {
            return Exprs.isTrue(Op.CONTAINS.of(Exprs.asText(field.column()), Exprs.asText(constant)));
        } else if (!field.type().is(Type.Kind.JSON) && !field.type().is(Type.Kind.LIST)) {
            throw Diagnostic.invalid("The " + field.type().label() + " column " + Words.quote(field.name())
                            + " holds neither text nor lists.")
                    .withHint("Use a select step with str(...) around the cell.")
                    .error();
        }
        Expr json = block.let(Exprs.cast(field.column(), Type.JSON));
        Expr type = block.let(Op.JSON_TYPE.of(json));
        Expr items = Op.JSON_ITEMS.of(json);
        Expr text = constant.type().is(Type.Kind.TEXT) ? constant : Exprs.none(Type.TEXT);
        Expr equal = Exprs.lambda(
                items,
                item -> Exprs.isNone(constant)
                        ? Exprs.isNull(Cells.withoutJsonNull(item))
                        : same(like(item, constant), constant));
        return Exprs.isTrue(Exprs.cases(
                List.of(
                        new Expr.When(
                                Op.EQUAL.of(type, "ARRAY"),
                                Op.LESS.of(0, Op.LENGTH.of(Op.LIST_FILTER.of(items, equal)))),
                        new Expr.When(Op.EQUAL.of(type, "OBJECT"), Op.CONTAINS.of(Op.JSON_KEYS.of(json), text)),
                        new Expr.When(Op.EQUAL.of(type, "VARCHAR"), Op.CONTAINS.of(Op.JSON_TEXT.of(json), text))),
                Exprs.FALSE));
    }

    Expr isEmpty() {
        return Exprs.isEmpty(field.column());
    }

    Expr isTrue() {
        return Values.truth(block, Values.cell(field.column()));
    }
}
