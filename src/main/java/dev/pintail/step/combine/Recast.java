package dev.pintail.step.combine;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.PivotColumnNames;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.expression.TextOrderCheck;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

public final class Recast {

    private static final Option<List<Field>> KEYS = Option.optional(
                    "keys", "One row per", OptionType.COLUMNS, "Without it, all the other columns.")
            .shownFirst();
    private static final Option<Field> VARIABLE = Option.of(
                    "variable_field", "Names from", OptionType.COLUMN, "Each of its values becomes a column.")
            .orElse("variable")
            .shownFirst();
    private static final Option<Field> VALUE = Option.of(
                    "value_field", "Values from", OptionType.COLUMN, "Fills the new columns.")
            .orElse("value")
            .shownFirst();
    private static final Option<String> FUNCTION = Option.optional(
                    "function",
                    "Combine with",
                    SummaryFunction.TYPE,
                    "For several values in one cell, which fail without it.")
            .shownFirst();

    public static final StepType TYPE = StepType.named("recast", "Pivot", StepCategory.COMBINE, "mdi2t-table-pivot")
            .help("Turns the values of one column into columns, sorted by name, with one row per key.")
            .caption("Pivot {value_field} by {variable_field}")
            .aliases("pivot", "pivot table", "pivot column", "crosstab", "spread", "wide")
            .rowsCanFail()
            .options(KEYS, VARIABLE, VALUE, FUNCTION, TextOrderCheck.AS_TEXT)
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

    private static Table lower(LoweringContext step) {
        Field value = step.get(VALUE);
        Schema others = step.input().schema().without(List.of(step.get(VARIABLE), value));
        List<Field> keys = step.find(KEYS).orElse(others.fields());
        SummaryFunction summary =
                step.find(FUNCTION).isPresent() ? step.options().get(FUNCTION, SummaryFunction.class) : null;
        RowBuilder naming = step.row(TextOrderCheck.checked(
                step, step.input(), summary != null && summary.ordersValues() ? List.of(value) : List.of()));
        Column name = naming.cell(
                "name",
                Exprs.coalesce(Exprs.emptyAsNone(Exprs.asText(step.get(VARIABLE).column())), "None"));
        Table named = naming.finish();
        List<String> names = names(step, named, name, new Schema(keys));
        RowBuilder guard = step.row(named);
        guard.replanIf(
                Exprs.not(Op.CONTAINS.of(Exprs.texts(names), name)),
                Exprs.concat("There is no column for ", Exprs.shown(name), "."));
        Table input = guard.finish();

        List<AggregateCall> measures = new ArrayList<>();
        // Filled once the groups are made, and read only then.
        List<Field> shownKeys = new ArrayList<>();
        Map<String, Function<Block, Expr>> cells = new LinkedHashMap<>();

        for (String column : names) {
            SummaryFunction.Rows rows =
                    new SummaryFunction.Rows(input.order().keys(), Op.EQUAL.of(name, column), measures);
            cells.put(
                    column,
                    summary == null
                            ? only(rows, shownKeys, column, value)
                            : step.about(FUNCTION, () -> summary.over(rows, value)));
        }
        Table groups = input.groups(keys, measures, true);
        shownKeys.addAll(groups.schema().fields());
        RowBuilder group = step.row(groups);
        cells.forEach((column, cell) -> group.set(column, cell.apply(group.block())));
        return group.finishGroups(
                input, CellCoercion.columns(keys), groups.schema().columns());
    }

    private static List<String> names(LoweringContext step, Table named, Column name, Schema keys) {
        List<String> names =
                PivotColumnNames.from(step, step.probe().sample(named), name, step.get(VARIABLE), "values");
        String column = "Column " + Wording.quote(step.get(VARIABLE).name());
        for (String taken : names) {
            if (keys.has(taken)) {
                throw Diagnostic.failed(column + " holds " + Wording.quote(taken) + ", which is the name of a key.")
                        .withHint("Rename the key first.")
                        .error();
            }
        }
        return names;
    }

    private static Function<Block, Expr> only(SummaryFunction.Rows rows, List<Field> keys, String column, Field value) {
        Column count = rows.add("values", AggregateCall.AggregateFunction.COUNT, value.column());
        Column one = rows.add(column, AggregateCall.AggregateFunction.MIN, value.column());
        return block -> {
            String advice = " values for " + Wording.quote(column) + ". Set 'function' to combine them";
            block.fail(Op.LESS.of(1, count), Exprs.concat(GroupLabels.describe(keys), " has ", count, advice));
            return one;
        };
    }
}
