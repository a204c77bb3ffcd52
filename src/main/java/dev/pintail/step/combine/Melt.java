package dev.pintail.step.combine;

import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.ArrayList;
import java.util.List;

public final class Melt {
    private static final Option<List<Field>> KEYS = Option.optional(
                    "keys",
                    "Keep",
                    OptionType.COLUMNS,
                    "The columns that every new row repeats. Without it, those that are not turned into rows.")
            .shownFirst();
    private static final Option<List<Field>> FIELDS = Option.optional(
                    "fields", "Turn into rows", OptionType.COLUMNS, "Without it, all but the keys.")
            .shownFirst();
    private static final Option<String> VARIABLE = Option.of(
                    "variable_field", "Names into", OptionType.NAME, "The new column for the old columns' names.")
            .orElse("variable")
            .shownFirst();
    private static final Option<String> VALUE = Option.of(
                    "value_field", "Values into", OptionType.NAME, "The new column for their values.")
            .orElse("value")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "melt", "Unpivot", StepCategory.COMBINE, "mdi2t-table-arrow-down")
            .help("Turns columns into rows of a name and a value, row by row. An empty cell gives a row too.")
            .caption(stored -> stored.containsKey("fields") ? "Unpivot {fields}" : "Unpivot all but {keys}")
            .aliases("unpivot", "gather", "long", "unpivot other columns", "columns to rows")
            .options(KEYS, FIELDS, VARIABLE, VALUE)
            .example("""
                    {"keys": ["Day"], "variable_field": "Platform", "value_field": "Cost"}""", """
                    Day, bing, meta
                    1, 1, 3
                    2, null, 5
                    """, """
                    Day, Platform, Cost
                    1, "bing", 1
                    1, "meta", 3
                    2, "bing", null
                    2, "meta", 5
                    """)
            .lower(Melt::lower);

    private Melt() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        List<Field> keys = step.find(KEYS).orElse(List.of());
        List<Field> melted =
                step.find(FIELDS).orElse(input.schema().without(keys).fields());
        if (melted.isEmpty()) {
            throw step.refuse(FIELDS, "No column is left to turn into rows.", null);
        }
        Definition name = Definition.itemsOf(step.get(VARIABLE), Exprs.texts(new Schema(melted).names()));
        RowBuilder row = step.row();
        List<Expr> cells = CellCoercion.alike(row.block(), new Schema(melted).names(), CellCoercion.columns(melted));
        Table checked = row.finish();
        Definition value = Definition.itemsOf(step.get(VALUE), Op.LIST.over(cells));
        List<Field> fields = new ArrayList<>(
                step.find(KEYS).orElseGet(() -> input.schema().without(melted).fields()));
        fields.add(new Field(step.get(VARIABLE), name.column()));
        fields.add(new Field(step.get(VALUE), value.column()));
        return step.about(
                VALUE,
                () -> checked.unnest(List.of(name, value), Column.root("column", Type.INTEGER))
                        .withFields(fields));
    }
}
