package dev.pintail.step.field;

import dev.pintail.plan.Table;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCode;
import java.util.Map;

public final class Compute {
    private static final Option<Map<String, SourceCode>> FIELDS = Option.of(
            "fields",
            "Columns",
            new MapType<>(OptionType.NAME, OptionType.EXPRESSION),
            "Each column's expression. A later one sees the earlier ones.");

    public static final StepType TYPE = StepType.named(
                    "compute", "Calculate several columns", StepCategory.FIELDS, "mdi2c-calculator-variant-outline")
            .help("Adds or replaces columns with formulas or Python expressions, one after another.")
            .caption("Calculate {fields}")
            .aliases("ComputeStep", "several formulas", "mutate", "assign")
            .rowsCanFail()
            .options(FIELDS)
            .example("""
                    {"fields": {"CTR": "{Clicks} / {Views}", "Percent": "{CTR} * 100"}}""", """
                    Clicks, Views
                    5, 20
                    """, """
                    Clicks, Views, CTR, Percent
                    5, 20, 0.25, 25.0
                    """)
            .lower(Compute::lower);

    private Compute() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        step.get(FIELDS).forEach((name, code) -> row.set(name, row.value(code)));
        return row.finish();
    }
}
