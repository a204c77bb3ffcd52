package dev.pintail.step.field;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class ExtendMissing {
    private static final Option<List<String>> FIELDS =
            Option.of("fields", "Columns", OptionType.NAMES, "The columns that must be there.");
    private static final Option<Expr> VALUE = Option.optional(
                    "value", "Value", OptionType.CONSTANT, "Takes the place of None and ''. Without it, they stay.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "extendmissing", "Fill what is missing", StepCategory.FIELDS, "mdi2f-format-color-fill")
            .help("Adds the columns that are absent, and puts a value wherever they hold None or ''.")
            .caption(stored -> stored.containsKey("value") ? "Fill blanks in {fields}" : "Add {fields} if missing")
            .aliases("fill blanks", "fillna", "default value", "replace null", "replace blanks", "ensure columns")
            .options(FIELDS, VALUE)
            .example("""
                    {"fields": ["Clicks", "Orders"], "value": 0}""", """
                    Clicks
                    3
                    null
                    """, """
                    Clicks, Orders
                    3, 0
                    0, 0
                    """)
            .lower(ExtendMissing::lower);

    private ExtendMissing() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        for (String name : step.get(FIELDS)) {
            Expr cell =
                    step.input().schema().find(name).<Expr>map(Field::column).orElse(Exprs.NONE);
            Expr value = CellCoercion.beside(cell.type(), step.find(VALUE).orElse(Exprs.NONE));
            row.set(
                    name,
                    Exprs.isNone(cell) || Exprs.isNone(value)
                            ? Exprs.coalesce(cell, value)
                            : CellCoercion.first(
                                    row.block(), List.of(name, name), List.of(Exprs.emptyAsNone(cell), value)));
        }
        return row.finish();
    }
}
