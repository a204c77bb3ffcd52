package dev.pintail.step.combine;

import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

public final class SumUp {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", Kind.COLUMNS, "The numbers to add up.");
    static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", Kind.COLUMNS, "Each key starts afresh. Without any, all rows are one group.")
            .orElse(List.of());
    private static final Option<String> SUFFIX = Option.of(
                    "suffix", "Suffix", Kind.TEXT, "Makes each total's name from its column's.")
            .orElse("_running");

    public static final StepType TYPE = StepType.named(
                    "sumup", "Running total", Family.COMBINE, "mdi2c-chart-line-variant")
            .help("Adds the total of all rows up to each row, in row order. None adds nothing.")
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

    private static Table lower(Lowering step) {
        Table input = step.input();
        Summary.Rows rows = new Summary.Rows(input.order().keys(), Exprs.TRUE, new ArrayList<>());
        Map<String, Function<Block, Expr>> totals = new LinkedHashMap<>();
        for (Field field : step.get(FIELDS)) {
            String name = field.name() + step.get(SUFFIX);
            if (!step.options().has(SUFFIX) && input.schema().names().contains(name)) {
                throw step.options()
                        .refuse(
                                SUFFIX,
                                "There is a column " + Words.quote(name) + " already.",
                                "Choose another suffix.");
            }
            totals.put(name, step.options().about(FIELDS, () -> Summary.SUM.over(rows, field, Optional.empty(), "")));
        }
        Row row = step.row(input.window(Cells.columns(step.get(KEYS)), rows.within(Measure.Frame.UP_TO_HERE)));
        totals.forEach((name, total) -> {
            Expr sum = total.apply(row.block());
            row.set(name, Exprs.coalesce(sum, Exprs.cast(Exprs.expr(0), sum.type())));
        });
        return row.finish();
    }
}
