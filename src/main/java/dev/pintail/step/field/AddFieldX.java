package dev.pintail.step.field;

import dev.pintail.plan.Table;
import dev.pintail.step.Code;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;

public final class AddFieldX {
    private static final Option<String> FIELD =
            Option.of("field", "New column", Kind.NAME, "Its name. An existing column is replaced in place.");
    private static final Option<Code> EXPRESSION = Option.of(
            "expression",
            "Expression",
            Kind.EXPRESSION,
            "Its value, in Python. {Name} is the row's cell in that column.");
    private static final Option<Long> INDEX = Option.of(
                    "index", "Position", Kind.COUNT, "Where it goes; 0 is leftmost. Without it, last.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "addfieldx", "Add a calculated column", Family.FIELDS, "mdi2f-function-variant")
            .help("Adds a column whose value is a Python expression over the row.")
            .aliases("formula", "calculate", "derive", "custom column", "python")
            .rowsCanFail()
            .options(FIELD, EXPRESSION, INDEX)
            .example("""
                    {"field": "CPC", "expression": "{Cost} / {Clicks} if {Clicks} else None"}""", """
                    Cost, Clicks
                    7.5, 3
                    1.0, 0
                    """, """
                    Cost, Clicks, CPC
                    7.5, 3, 2.5
                    1.0, 0, null
                    """)
            .lower(AddFieldX::lower);

    private AddFieldX() {}

    private static Table lower(Lowering step) {
        Row row = step.row();
        row.set(step.get(FIELD), row.value(step.get(EXPRESSION)));
        Table table = row.finish();
        return step.find(INDEX)
                .map(index -> table.withSchema(table.schema().move(step.get(FIELD), index)))
                .orElse(table);
    }
}
