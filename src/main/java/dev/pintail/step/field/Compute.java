package dev.pintail.step.field;

import dev.pintail.plan.Table;
import dev.pintail.step.Code;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.Map;

public final class Compute {
    private static final Option<Map<String, Code>> FIELDS = Option.of(
            "fields",
            "Columns",
            new Kind.MapOf<>(Kind.NAME, Kind.EXPRESSION),
            "Each column's expression. A later one sees the earlier ones.");

    public static final StepType TYPE = StepType.named(
                    "compute", "Calculate several columns", Family.FIELDS, "mdi2c-calculator-variant-outline")
            .help("Adds or replaces columns with Python expressions, one after another.")
            .aliases("ComputeStep", "formulas", "mutate", "assign")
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

    private static Table lower(Lowering step) {
        Row row = step.row();
        step.get(FIELDS).forEach((name, code) -> row.set(name, row.value(code)));
        return row.finish();
    }
}
