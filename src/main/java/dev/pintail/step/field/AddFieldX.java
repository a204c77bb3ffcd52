package dev.pintail.step.field;

import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCode;

public final class AddFieldX {
    private static final Option<SourceCode> EXPRESSION = Option.of(
            "expression",
            "Expression",
            OptionType.EXPRESSION,
            "Its value: an Excel formula such as =[Cost]/[Clicks], or Python such as {Cost} / {Clicks}.");

    public static final StepType TYPE = StepType.named(
                    "addfieldx", "Add a calculated column", StepCategory.FIELDS, "mdi2f-function-variant")
            .help("Adds a column whose value is an Excel formula, which starts with =, or a Python expression.")
            .caption("Calculate {field}")
            .aliases(
                    "formula",
                    "calculate",
                    "custom column",
                    "add column",
                    "new column",
                    "derive",
                    "python",
                    "expression",
                    "function",
                    "multiply",
                    "divide",
                    "subtract",
                    "left",
                    "right",
                    "mid",
                    "len",
                    "datedif",
                    "iferror")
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
