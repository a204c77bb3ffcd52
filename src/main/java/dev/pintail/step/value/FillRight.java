package dev.pintail.step.value;

import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.Set;

public final class FillRight {
    private static final Option<List<Field>> FIELDS = Option.optional(
                    "fields", "Columns", OptionType.COLUMNS, "Those to fill, and to take values from. Without it, all.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "fillright", "Fill right", StepCategory.FIELDS, "mdi2a-arrow-expand-right")
            .help(
                    "Gives each empty cell the last value to its left. A column that takes values of another type becomes text.")
            .caption(stored -> stored.get(FIELDS.name()) == null ? "" : "Fill right {fields}")
            .aliases("fill across", "carry forward", "merged cells")
            .options(FIELDS)
            .example("""
                    {"fields": ["Jan", "Feb", "Mar"]}""", """
                    Jan, Feb, Mar
                    5, null, 7
                    null, 2, null
                    """, """
                    Jan, Feb, Mar
                    5, 5, 7
                    null, 2, 2
                    """)
            .lower(FillRight::lower);

    private FillRight() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        Schema schema = step.input().schema();
        Set<Field> chosen = Set.copyOf(step.fieldsOrAll(FIELDS));
        Field left = null;
        for (Field field : schema.fields().stream().filter(chosen::contains).toList()) {
            Column cell = field.column();
            if (left != null) {
                cell = row.cell(
                        field.name(),
                        CellCoercion.first(
                                row.block(),
                                List.of(field.name(), left.name(), field.name()),
                                List.of(Exprs.emptyAsNone(cell), Exprs.emptyAsNone(left.column()), cell)));
                schema = schema.put(field.name(), cell);
            }
            left = new Field(field.name(), cell);
        }
        return row.finish().withSchema(schema);
    }
}
