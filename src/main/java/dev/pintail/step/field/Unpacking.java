package dev.pintail.step.field;

import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What the unpack steps share: reading a cell as a list or an object, and giving its parts their types. */
final class Unpacking {
    static final Option<Field> FIELD =
            Option.of("field", "Column", OptionType.COLUMN, "It holds nested values, or JSON as text.");
    static final Option<Boolean> INCLUDE_ORIGINAL =
            Option.flag("include_original", "Keep the column", "Keeps the column that the new ones come from.");

    /** Each type with the shapes that it holds without loss, narrowest first. */
    private static final List<Map.Entry<Type, String>> HOLDS = List.of(
            Map.entry(Type.NONE, ""),
            Map.entry(Type.TEXT, "t"),
            Map.entry(Type.BOOLEAN, "b"),
            Map.entry(Type.INTEGER, "il"),
            Map.entry(Type.FLOAT, "if"));

    /** The input with a hidden column that holds the list or the object, or None. */
    record Opened(Table table, Column value) {}

    private Unpacking() {}

    static Schema remaining(LoweringContext step, Field consumed) {
        return step.input().schema().without(step.get(INCLUDE_ORIGINAL) ? List.of() : List.of(consumed));
    }

    static Opened lists(LoweringContext step) {
        Field field = step.get(FIELD);
        return field.type().is(Type.Kind.LIST)
                ? new Opened(step.input(), field.column())
                : lists(step, (block, list) -> {});
    }

    /** @param test fails the rows whose list will not do */
    static Opened lists(LoweringContext step, BiConsumer<Block, Expr> test) {
        Field field = step.get(FIELD);
        RowBuilder row = step.row();
        boolean isList = field.type().is(Type.Kind.LIST);
        Expr list = row.block()
                .let(isList ? field.column() : Op.JSON_ITEMS.of(parsed(step, row.block(), field, "ARRAY", "a list")));
        test.accept(row.block(), list);
        return opened(row, field, list);
    }

    static Opened objects(LoweringContext step) {
        Field field = step.get(FIELD);
        RowBuilder row = step.row();
        return opened(row, field, parsed(step, row.block(), field, "OBJECT", "an object"));
    }

    private static Opened opened(RowBuilder row, Field field, Expr value) {
        Column column = row.cell(field.name(), value);
        return new Opened(row.finish(), column);
    }

    private static Expr parsed(LoweringContext step, Block block, Field field, String jsonType, String wanted) {
        if (!field.type().is(Type.Kind.JSON) || step.probe().isForExport()) {
            return parsedText(block, field, jsonType, wanted);
        }
        Expr fits = block.let(
                "fits",
                Exprs.isTrue(Op.STARTS_WITH.of(
                        Exprs.cast(field.column(), Type.TEXT), jsonType.equals("ARRAY") ? "[" : "{")));
        // A nested column may itself hold JSON as a string.
        return Exprs.when(
                fits, field.column(), block.branch(Exprs.not(fits), () -> parsedText(block, field, jsonType, wanted)));
    }

    private static Expr parsedText(Block block, Field field, String jsonType, String wanted) {
        Expr text = block.let("text", Exprs.asText(field.column()));
        Expr json = block.let("json", Op.PARSE_JSON.of(text));
        Expr fits = block.let("fits", Exprs.isTrue(Op.EQUAL.of(Op.JSON_TYPE.of(json), jsonType)));
        block.fail(
                Exprs.when(fits, false, Exprs.not(Op.REGEX_FULL_MATCH.of(text, "\\s*(?:null)?\\s*"))),
                CellCoercion.about(field, field.column(), "is not " + wanted + " in JSON"));
        return Exprs.when(fits, json);
    }

    /** Shows the values as columns, those that are JSON in the one type that holds them all, if there is one. */
    static Table typed(LoweringContext step, Table table, Map<String, Expr> values) {
        Block block = new Block();
        List<Field> raw = new ArrayList<>();
        values.forEach((name, value) -> {
            Expr cell = value.type().is(Type.Kind.JSON) ? JsonValues.present(value) : value;
            raw.add(new Field(name, block.define(name, cell)));
        });
        List<Field> nested =
                raw.stream().filter(field -> field.type().is(Type.Kind.JSON)).toList();
        Table computed = table.compute(block).put(raw);
        List<String> shapes = shapes(step, computed, nested);
        RowBuilder row = step.row(computed);
        for (int i = 0; i < nested.size(); i++) {
            narrow(row, nested.get(i), shapes.get(i));
        }
        return row.finish();
    }

    /** Gives a JSON column the narrowest type that holds values of these shapes, if any does. */
    private static void narrow(RowBuilder row, Field field, String shapes) {
        Column json = field.column();
        for (Map.Entry<Type, String> holds : HOLDS) {
            if (shapes.chars().allMatch(shape -> holds.getValue().indexOf(shape) >= 0)) {
                Type type = holds.getKey();
                row.replanIf(
                        Exprs.not(Op.CONTAINS.of(holds.getValue(), shape(json))),
                        CellCoercion.ofOtherType(field.name(), json, type));
                row.set(field.name(), type.equals(Type.NONE) ? Exprs.NONE : Exprs.cast(Op.JSON_TEXT.of(json), type));
                return;
            }
        }
    }

    /** For each field, the shapes that its values have. */
    private static List<String> shapes(LoweringContext step, Table table, List<Field> fields) {
        if (fields.isEmpty()) {
            return List.of();
        }
        Definition shape = Definition.itemsOf(
                "shape",
                Op.LIST.over(fields.stream().map(field -> shape(field.column())).toList()));
        Column index = Column.root("field", Type.INTEGER);
        Table found = step.probe()
                .sample(table)
                .unnest(List.of(shape), index)
                .aggregate(List.of(new Field("field", index), new Field("shape", shape.column())), List.of(), true);
        List<String> shapes = new ArrayList<>(Collections.nCopies(fields.size(), ""));
        for (Probe.Facts facts : step.probe().facts(found, List.of(index, shape.column()))) {
            int at = facts.whole(index) - 1;
            shapes.set(at, shapes.get(at) + facts.text(shape.column()).orElse(""));
        }
        return shapes;
    }

    /** A letter: text, boolean, an integer that a float holds, a long one, a fraction, or other JSON. None for None. */
    private static Expr shape(Expr json) {
        Expr text = Exprs.cast(json, Type.TEXT);
        Expr whole = Exprs.cast(text, Type.INTEGER);
        return Exprs.cases(
                List.of(
                        new Expr.When(Exprs.isNull(json), Exprs.NONE),
                        new Expr.When(Op.STARTS_WITH.of(text, "\""), Exprs.expr("t")),
                        new Expr.When(Op.REGEX_FULL_MATCH.of(text, "-?[0-9]{1,15}"), Exprs.expr("i")),
                        new Expr.When(Op.REGEX_FULL_MATCH.of(text, "-?[0-9]+[.eE].*"), Exprs.expr("f")),
                        new Expr.When(Op.REGEX_FULL_MATCH.of(text, "true|false"), Exprs.expr("b")),
                        new Expr.When(Exprs.notNull(whole), Exprs.expr("l"))),
                Exprs.expr("j"));
    }
}
