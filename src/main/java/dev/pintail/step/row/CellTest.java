package dev.pintail.step.row;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.function.Comparisons;
import dev.pintail.function.Values;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.Field;
import dev.pintail.plan.MixedKeys;
import dev.pintail.plan.UnionBuilder;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.expression.CellCoercion;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tests a column's cells against constants, as Python would. In a column of mixed values, each counts as what it is. */
record CellTest(RowBuilder row, Field field) {
    /** Beyond so many, texts are joined and not compared one by one. */
    private static final int FEW = 32;

    private Block block() {
        return row.block();
    }

    /** @param operator as Python spells it */
    Expr compare(String operator, Expr given) {
        Expr constant =
                CellCoercion.isDay(field.type()) && given.type().is(Type.Kind.TEXT) && !(given instanceof Expr.Literal)
                        ? asTime(given)
                        : CellCoercion.beside(field.type(), given);
        if (operator.equals("!=")) {
            return Exprs.not(compare("==", constant));
        } else if (field.type().is(Type.Kind.JSON)
                || field.type().is(Type.Kind.LIST)
                || constant.type().is(Type.Kind.JSON)) {
            return nested(Exprs.cast(field.column(), Type.JSON), operator, constant);
        } else if (CellCoercion.isDay(field.type())
                && !Exprs.isNone(constant)
                && !CellCoercion.isDay(constant.type())) {
            throw Diagnostic.invalid("The column " + Wording.quote(field.name()) + " holds dates, and this is no date.")
                    .withHint("Write it as 2026-03-31, or as 2026-03-31 18:00.")
                    .error();
        }
        if (CellCoercion.isDay(field.type()) && !Exprs.isNone(constant)) {
            Type type = UnionBuilder.mixed(field.type(), constant.type());
            return Exprs.isTrue(
                    ordered(operator, List.of(Exprs.cast(field.column(), type), Exprs.cast(constant, type))));
        }
        return python(field.column(), operator, constant);
    }

    private static Expr ordered(String operator, List<Expr> pair) {
        Op op = switch (operator) {
            case "==" -> Op.EQUAL;
            case "<=", ">=" -> Op.AT_MOST;
            default -> Op.LESS;
        };
        return operator.startsWith(">") ? op.of(pair.get(1), pair.get(0)) : op.of(pair.get(0), pair.get(1));
    }

    /** A script's parameter, which is known only when it runs. */
    private Expr asTime(Expr text) {
        String iso = "[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:[.][0-9]+)?)?)?";
        Expr parsed = Exprs.cast(Op.REGEX_REPLACE_FIRST.of(text, "^(.{16})$", "\\1:00"), Type.TIMESTAMP);
        Expr time = block().let("time", Exprs.when(Op.REGEX_FULL_MATCH.of(text, iso), parsed));
        block().raise(Block.Concern.STOP, Exprs.isNull(time), Exprs.concat(Exprs.shown(text), " is no date"));
        return time;
    }

    private Expr python(Expr cell, String operator, Expr constant) {
        return Exprs.isTrue(Exprs.cast(
                Comparisons.compare(block(), operator, Values.exact(cell), Values.exact(constant)), Type.BOOLEAN));
    }

    private Expr nested(Expr json, String operator, Expr constant) {
        if (Exprs.isNone(constant)) {
            return operator.equals("==") ? Exprs.isNull(json) : Exprs.FALSE;
        }
        Expr like = block().let(like(json, constant));
        if (!operator.equals("==")) {
            Expr unlike = constant.type().is(Type.Kind.JSON) ? Exprs.TRUE : Exprs.isNull(like);
            String column = "Column " + Wording.quote(field.name()) + ": ";
            Expr reason = Exprs.concat(column, Exprs.shown(json), " cannot be ordered against ", Exprs.shown(constant));
            block().fail(Exprs.and(Exprs.notNull(json), unlike), reason);
        }
        if (constant.type().is(Type.Kind.JSON)) {
            return same(like, constant);
        } else if (operator.equals("==") && constant.type().isNumber()) {
            // A float would take two long ids for one.
            Expr flag = Op.EQUAL.of(Op.JSON_TYPE.of(json), "BOOLEAN");
            Expr equal = python(like, operator, constant);
            return Exprs.or(sameKey(json, constant), Exprs.and(Exprs.isTrue(Exprs.or(flag, isExponent(json))), equal));
        }
        return Exprs.or(
                python(like, operator, constant),
                operator.equals("==") && constant.type().is(Type.Kind.TEXT) ? sameKey(json, constant) : Exprs.FALSE);
    }

    private static Expr sameKey(Expr json, Expr constant) {
        return Exprs.isTrue(Op.EQUAL.of(MixedKeys.text(json), MixedKeys.text(constant)));
    }

    private static Expr isExponent(Expr json) {
        return Op.REGEX_FULL_MATCH.of(Exprs.cast(json, Type.TEXT), "-?[0-9.]+[eE].*");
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

    Expr isIn(List<Expr> given) {
        List<Expr> constants = inTypeOfColumn(given);
        List<String> keys =
                constants.stream().flatMap(constant -> keyOf(constant).stream()).toList();
        if (keys.size() > FEW && keys.size() == constants.size()) {
            return row.isAmong(MixedKeys.text(field.column()), keys);
        } else if (field.type().is(Type.Kind.TEXT)
                && constants.size() > 1
                && constants.stream().allMatch(constant -> constant.type().is(Type.Kind.TEXT))) {
            return Exprs.isTrue(Op.CONTAINS.of(Op.LIST.over(constants), field.column()));
        }
        return Exprs.or(
                constants.stream().map(constant -> compare("==", constant)).toList());
    }

    /** The text by which a join finds a constant, if it finds just the cells that equal it. */
    private Optional<String> keyOf(Expr constant) {
        boolean fits = field.type().is(Type.Kind.JSON) || field.type().equals(constant.type());
        return Exprs.constant(constant, Object.class)
                .filter(value -> fits && (constant.type().is(Type.Kind.TEXT) || value instanceof Long))
                .map(Object::toString);
    }

    /** In a list that mixes texts and numbers, 12345 is '12345'. A list with none of the column's kind is refused later. */
    private List<Expr> inTypeOfColumn(List<Expr> constants) {
        Predicate<Expr> isText = constant -> constant.type().is(Type.Kind.TEXT);
        Predicate<Expr> isNumber = constant -> constant.type().isNumber();
        if (field.type().is(Type.Kind.TEXT) && constants.stream().anyMatch(isText)) {
            return constants.stream()
                    .map(constant -> isNumber.test(constant) ? MixedKeys.text(constant) : constant)
                    .toList();
        } else if (field.type().isNumber() && constants.stream().anyMatch(isNumber)) {
            return constants.stream()
                    .flatMap(constant -> isText.test(constant) ? asNumber(constant).stream() : Stream.of(constant))
                    .toList();
        }
        return constants;
    }

    private static Optional<Expr> asNumber(Expr text) {
        return Exprs.constant(text, String.class)
                .filter(digits -> digits.matches("-?(0|[1-9][0-9]*)(\\.[0-9]+)?"))
                .map(digits -> Exprs.expr(new BigDecimal(digits)));
    }

    /** Python's {@code in}: a part of a text, an item of a list, or a key of an object. */
    Expr contains(Expr constant) {
        if (field.type().is(Type.Kind.TEXT) || field.type().is(Type.Kind.NONE)) {
            return Exprs.isTrue(Op.CONTAINS.of(Exprs.asText(field.column()), Exprs.asText(constant)));
        } else if (!field.type().is(Type.Kind.JSON) && !field.type().is(Type.Kind.LIST)) {
            throw Diagnostic.invalid("The " + field.type().label() + " column " + Wording.quote(field.name())
                            + " holds neither text nor lists.")
                    .withHint("Use a select step with str(...) around the cell.")
                    .error();
        }
        Expr json = block().let(Exprs.cast(field.column(), Type.JSON));
        Expr type = block().let(Op.JSON_TYPE.of(json));
        Expr items = Op.JSON_ITEMS.of(json);
        Expr text = constant.type().is(Type.Kind.TEXT) ? constant : Exprs.none(Type.TEXT);
        Expr equal = Exprs.lambda(
                items,
                item -> Exprs.isNone(constant)
                        ? Exprs.isNull(JsonValues.present(item))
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
        return Values.truth(block(), Values.cell(field.column()));
    }
}
