package dev.pintail.step.field;

import dev.pintail.step.Code;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;

public final class AddFieldX {
    private static final Option<Code> EXPRESSION = Option.of(
            "expression",
            "Expression",
            Kind.EXPRESSION,
            "Its value, in Python. {Name} is the row's cell in that column.");

    public static final StepType TYPE = StepType.named(
                    "addfieldx", "Add a calculated column", Family.FIELDS, "mdi2f-function-variant")
            .help("Adds a column whose value is a Python expression over the row.")
            .aliases("formula", "calculate", "derive", "custom column", "python")
            .rowsCanFail()
            .options(AddField.FIELD, EXPRESSION, AddField.INDEX)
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
            .lower(step -> AddField.add(step, row -> row.value(step.get(EXPRESSION))));

    private AddFieldX() {}
}
