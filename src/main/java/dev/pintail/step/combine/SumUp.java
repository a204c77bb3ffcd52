package dev.pintail.step.combine;

import static dev.pintail.diagnostic.Wording.quote;
import static dev.pintail.plan.expr.AggregateCall.Frame.UP_TO_HERE;
import static dev.pintail.step.StepCategory.COMBINE;
import static dev.pintail.step.option.OptionType.COLUMNS;
import static dev.pintail.step.option.OptionType.TEXT;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

public final class SumUp {
    private static final Option<List<Field>> FIELDS = Option.of("fields", "Columns", COLUMNS, "The numbers to add up.");
    static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", COLUMNS, "Each key starts afresh. Without any, all rows are one group.")
            .orElse(List.of())
            .shownFirst();
    private static final Option<String> SUFFIX = Option.of(
                    "suffix", "Suffix", TEXT, "Makes each total's name from its column's.")
            .orElse("_running");

    public static final StepType TYPE = StepType.named("sumup", "Running total", COMBINE, "mdi2c-chart-line-variant")
            .help("Adds the total of all rows up to each row, in row order. None adds nothing.")
            .caption("Running total of {fields}")
            .aliases("cumulative", "cumsum", "year to date")
            .rowsCanFail()
            .options(FIELDS, KEYS, SUFFIX)
            .example("""
                    {"fields": ["Cost"], "keys": ["Campaign"]}""", """
                    Campaign, Cost
                    "Sale", 4
                    "Brand", 3
                    "Sale", 1
                    """, """
                    Campaign, Cost, Cost_running
                    "Sale", 4, 4
                    "Brand", 3, 3
                    "Sale", 1, 5
                    """)
            .lower(SumUp::lower);

    private SumUp() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        SummaryFunction.Rows rows = new SummaryFunction.Rows(input);
        Map<String, Function<Block, Expr>> totals = new LinkedHashMap<>();
        for (Field field : step.get(FIELDS)) {
            String name = field.name() + step.get(SUFFIX);
            if (!step.options().has(SUFFIX) && input.schema().names().contains(name)) {
                throw step.refuse(SUFFIX, "There is a column " + quote(name) + " already.", "Choose another suffix.");
            }
            totals.put(name, step.about(FIELDS, () -> SummaryFunction.SUM.over(rows, field)));
        }
        RowBuilder row = step.row(input.window(CellCoercion.columns(step.get(KEYS)), rows.within(UP_TO_HERE)));
        totals.forEach((name, total) -> {
            Expr sum = total.apply(row.block());
            row.set(name, Exprs.coalesce(sum, Exprs.cast(Exprs.expr(0), sum.type())));
        });
        return row.finish();
    }
}
