package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Column;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.ColumnNames;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import dev.pintail.step.TextOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

public final class Recast {

    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "One row per", Kind.COLUMNS, "Without it, all the other columns.")
            .optional();
    private static final Option<Field> VARIABLE = Option.of(
                    "variable_field", "Names from", Kind.COLUMN, "Each of its values becomes a column.")
            .orElse("variable");
    private static final Option<Field> VALUE = Option.of(
                    "value_field", "Values from", Kind.COLUMN, "Fills the new columns.")
            .orElse("value");
    private static final Option<String> FUNCTION = Option.of(
                    "function", "Combine with", Summary.KIND, "For several values in one cell, which fail without it.")
            .optional();

    public static final StepType TYPE = StepType.named("recast", "Pivot", Family.COMBINE, "mdi2t-table-pivot")
            .help("Turns the values of one column into columns, sorted by name, with one row per key.")
            .aliases("pivot", "crosstab", "spread", "wide")
            .rowsCanFail()
            .options(KEYS, VARIABLE, VALUE, FUNCTION, TextOrder.AS_TEXT)
            .example("""
                    {"keys": ["Day"], "variable_field": "Platform", "value_field": "Cost"}""", """
                    Day, Platform, Cost
                    2, "meta", 5
                    1, "meta", 3
                    1, "bing", 1
                    """, """
                    Day, bing, meta
                    1, 1, 3
                    2, null, 5
                    """)
            .lower(Recast::lower);

    private Recast() {}

    private static Table lower(Lowering step) {
        Field value = step.get(VALUE);
        List<Field> keys = step.find(KEYS)
                .orElseGet(() -> step.input()
                        .schema()
                        .without(List.of(step.get(VARIABLE), value))
                        .fields());
        Summary summary = step.find(FUNCTION).isPresent() ? step.options().get(FUNCTION, Summary.class) : null;
        Row naming = step.row(TextOrder.checked(
                step, step.input(), summary != null && summary.ordersValues() ? List.of(value) : List.of()));
        Column name = naming.cell(
                "name",
                Exprs.coalesce(Exprs.emptyAsNone(Exprs.asText(step.get(VARIABLE).column())), "None"));
        Table named = naming.finish();
        List<String> names = names(step, named, name, new Schema(keys));
        Row guard = step.row(named);
        guard.surprisedIf(
                Exprs.not(Op.CONTAINS.of(Exprs.texts(names), name)),
                Exprs.concat("There is no column for ", Exprs.shown(name), "."));
        Table input = guard.finish();

        List<Measure> measures = new ArrayList<>();
        // Filled once the groups are made, and read only then.
        List<Field> shownKeys = new ArrayList<>();
        Map<String, Function<Block, Expr>> cells = new LinkedHashMap<>();

        for (String column : names) {
            Summary.Rows rows = new Summary.Rows(input.order().keys(), Op.EQUAL.of(name, column), measures);
            cells.put(
                    column,
                    summary == null
                            ? only(rows, shownKeys, column, value)
                            : step.options().about(FUNCTION, () -> summary.over(rows, value, Optional.empty(), ", ")));
        }
        Table groups = input.groups(keys, measures, true);
        shownKeys.addAll(groups.schema().fields());
        Row group = step.row(groups);
        cells.forEach((column, cell) -> group.set(column, cell.apply(group.block())));
        return group.finishGroups(input, Cells.columns(keys), groups.schema().columns());
    }

    private static List<String> names(Lowering step, Table named, Column name, Schema keys) {
        List<String> names = ColumnNames.from(step, step.probe().sample(named), name, step.get(VARIABLE), "values");
        String column = "Column " + Words.quote(step.get(VARIABLE).name());
        for (String taken : names) {
            if (keys.has(taken)) {
                throw Diagnostic.failed(column + " holds " + Words.quote(taken) + ", which is the name of a key.")
                        .withHint("Rename the key first.")
                        .error();
            }
        }
        return names;
    }

    private static Function<Block, Expr> only(Summary.Rows rows, List<Field> keys, String column, Field value) {
        Column count = rows.add("values", Measure.Fold.COUNT, value.column());
        Column one = rows.add(column, Measure.Fold.MIN, value.column());
        return block -> {
            block.fail(
                    Op.LESS.of(1, count),
                    Exprs.concat(
                            Groups.describe(keys),
                            " has ",
                            count,
                            " values for " + Words.quote(column) + ". Set 'function' to combine them"));
            return one;
        };
    }
}
