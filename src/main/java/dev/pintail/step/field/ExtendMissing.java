package dev.pintail.step.field;

import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.List;

public final class ExtendMissing {
    private static final Option<List<String>> FIELDS =
            Option.of("fields", "Columns", Kind.NAMES, "The columns that must be there.");
    private static final Option<Expr> VALUE = Option.of(
                    "value", "Value", Kind.CONSTANT, "Takes the place of None and ''. Without it, they stay.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "extendmissing", "Fill what is missing", Family.FIELDS, "mdi2f-format-color-fill")
            .help("Adds the columns that are absent, and puts a value wherever they hold None or ''.")
            .aliases("fillna", "default value", "replace null", "ensure columns")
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

    private static Table lower(Lowering step) {
        Row row = step.row();
        for (String name : step.get(FIELDS)) {
            Expr cell =
                    step.input().schema().find(name).<Expr>map(Field::column).orElse(Exprs.NONE);
            Expr value = Cells.beside(cell.type(), step.find(VALUE).orElse(Exprs.NONE));
            row.set(
                    name,
                    Exprs.isNone(cell) || Exprs.isNone(value)
                            ? Exprs.coalesce(cell, value)
                            : Cells.first(row.block(), List.of(name, name), List.of(Exprs.emptyAsNone(cell), value)));
        }
        return row.finish();
    }
}
