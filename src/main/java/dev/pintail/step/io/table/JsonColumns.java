package dev.pintail.step.io.table;

import dev.pintail.diagnostic.Wording;
import dev.pintail.format.json.JsonLayout;
import dev.pintail.format.json.JsonLayout.Shape;
import dev.pintail.function.json.JsonValues;
import dev.pintail.plan.Field;
import dev.pintail.plan.RowOrigin;
import dev.pintail.plan.Source;
import dev.pintail.plan.SourceFile;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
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
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** JSON records as a table: a column for each key, of the one type that holds all of its values without loss. */
final class JsonColumns {
    private static final String WHOLE = "-?[0-9]+";

    private JsonColumns() {}

    static Table of(LoweringContext step, Source rows, SourceFile source, JsonLayout layout) {
        return of(step, Table.scan(step.id(), rows, List.of(recordField()), List.of(source)), List.of(layout));
    }

    static Table of(LoweringContext step, Table records, List<JsonLayout> layouts) {
        Map<String, Set<Shape>> shapes = keys(layouts);
        List<String> keys = List.copyOf(shapes.keySet());
        List<String> required = keys.stream()
                .filter(key -> layouts.stream().allMatch(layout -> layout.isInEveryRecord(key)))
                .toList();
        if (step.probe().isForExport() && !required.isEmpty()) {
            requireKeys(step, records, required);
        }
        Field record = records.schema().fields().get(0);
        RowBuilder row = step.row(records);
        row.drop(record);
        Expr own = row.block().let("keys", Op.JSON_KEYS.of(record.column()));
        // Most records have just these keys in this order, which is quicker to tell.
        Expr once = Op.EQUAL.of(Op.LENGTH.of(Op.LIST_DISTINCT.of(own)), Op.LENGTH.of(own));
        // A run's own pass refuses a repeated key.
        Expr fits = Exprs.and(
                Op.LIST_HAS_ALL.of(Exprs.texts(keys), own), step.probe().isForExport() ? once : Exprs.TRUE);
        Expr known = Exprs.when(Op.EQUAL.of(own, Exprs.texts(keys)), true, fits);
        row.replanIf(
                Exprs.not(Exprs.and(known, Op.STARTS_WITH.of(Exprs.cast(record.column(), Type.TEXT), "{"))),
                Exprs.concat(
                        "The record ",
                        Exprs.shown(record.column()),
                        " is no object with the keys " + Wording.list(keys) + "."));
        List<String> pointers = keys.stream().map(JsonValues::pointer).toList();
        Expr values = row.block().let("values", Op.JSON_VALUES.of(record.column(), Exprs.texts(pointers)));
        List<String> names = names(keys);
        for (int i = 0; i < keys.size(); i++) {
            String name = names.get(i);
            Expr json = row.block().let(name, JsonValues.present(Op.ITEM.of(values, i + 1)));
            row.set(name, typed(row, name, json, type(shapes.getOrDefault(keys.get(i), Set.of()))));
        }
        return row.finish();
    }

    static Field recordField() {
        return new Field("record", Column.root("record", Type.JSON));
    }

    /** A run stops at a column that a file lacks, where a script would give None. */
    private static void requireKeys(LoweringContext step, Table records, List<String> required) {
        Definition key = Definition.itemsOf(
                "key", Op.JSON_KEYS.of(records.schema().columns().get(0)));
        AggregateCall found = AggregateCall.of("found", AggregateCall.AggregateFunction.COUNT_DISTINCT, key.column())
                .where(Op.CONTAINS.of(Exprs.texts(required), key.column()));
        Block block = new Block();
        RowOrigin origin = records.origin();
        Expr path =
                Exprs.isNone(origin.file()) ? Exprs.expr(origin.files().get(0).shown()) : origin.file();
        Field file = new Field("file", block.define("file", path));
        Table files = records.compute(block)
                .unnest(List.of(key), Column.root("place", Type.INTEGER))
                .aggregate(List.of(file), List.of(found), true)
                .withOrigin(RowOrigin.UNKNOWN);
        step.failures()
                .stopIf(
                        files,
                        Op.LESS.of(found.column(), required.size()),
                        Exprs.concat(file.column(), " lacks a key that every record had."));
    }

    static Map<String, Set<Shape>> keys(List<JsonLayout> layouts) {
        Map<String, Set<Shape>> keys = new LinkedHashMap<>();
        layouts.forEach(layout -> layout.keys()
                .forEach((key, shapes) -> keys.computeIfAbsent(key, unused -> EnumSet.noneOf(Shape.class))
                        .addAll(shapes)));
        return keys;
    }

    /** The columns' names. An empty key gets one by its place. */
    static List<String> names(List<String> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(
                        i -> keys.get(i).isEmpty() ? Wording.unused("column_" + (i + 1), keys::contains) : keys.get(i))
                .toList();
    }

    static Type type(Set<Shape> shapes) {
        if (shapes.isEmpty()) {
            return Type.NONE;
        } else if (Set.of(Shape.SMALL_INTEGER, Shape.INTEGER).containsAll(shapes)) {
            return Type.INTEGER;
        } else if (Set.of(Shape.SMALL_INTEGER, Shape.INTEGER, Shape.LONG_INTEGER)
                .containsAll(shapes)) {
            return Type.decimal(Type.MOST_DIGITS, 0);
        } else if (Set.of(Shape.SMALL_INTEGER, Shape.FRACTION).containsAll(shapes)) {
            return Type.FLOAT;
        } else if (shapes.equals(Set.of(Shape.TEXT))) {
            return Type.TEXT;
        }
        return shapes.equals(Set.of(Shape.BOOLEAN)) ? Type.BOOLEAN : Type.JSON;
    }

    /** The value in its column's type, which the engine's own cast would force on any value. */
    private static Expr typed(RowBuilder row, String name, Expr json, Type type) {
        if (type.is(Type.Kind.JSON)) {
            return json;
        }
        Expr text = Exprs.cast(json, Type.TEXT);
        Expr read = switch (type.kind()) {
            case NONE -> Exprs.NONE;
            case TEXT ->
                Exprs.when(
                        Op.STARTS_WITH.of(text, "\""),
                        Exprs.when(Op.CONTAINS.of(text, "\\"), Op.JSON_TEXT.of(json), Op.REPLACE.of(text, "\"", "")));
            case BOOLEAN -> Exprs.when(Op.EQUAL.of(text, "true"), true, Exprs.when(Op.EQUAL.of(text, "false"), false));
            case FLOAT ->
                Exprs.when(
                        Exprs.or(
                                Op.REGEX_FULL_MATCH.of(text, WHOLE + "[.eE].*|NaN|-?Infinity"),
                                Op.AT_MOST.of(Op.ABS.of(Exprs.cast(text, Type.INTEGER)), Type.EXACT_IN_FLOAT)),
                        Exprs.cast(text, type));
            default -> Exprs.when(Op.REGEX_FULL_MATCH.of(text, WHOLE), Exprs.cast(text, type));
        };
        Expr value = row.block().let(name, read);
        row.replanIf(Exprs.and(Exprs.notNull(json), Exprs.isNull(value)), CellCoercion.ofOtherType(name, text, type));
        return value;
    }
}
