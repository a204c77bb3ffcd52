package dev.pintail.step.control;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Table;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class ExpectHeader {
    private static final Option<List<String>> FIELDS =
            Option.of("fields", "Columns", OptionType.NAMES, "All the columns, in order.");

    public static final StepType TYPE = StepType.named(
                    "expectheader", "Check the columns", StepCategory.CONTROL, "mdi2t-table-check")
            .help("Fails if a column is absent, extra or out of place. With errors set to raise, it only warns.")
            .caption("Check that the columns are {fields}")
            .aliases("schema", "assert", "header")
            .traits(StepTrait.FAILS_WITHOUT_REJECTS, StepTrait.CHECKS)
            .options(FIELDS)
            .example("""
                    {"fields": ["Campaign", "Clicks"]}""", """
                    Campaign, Clicks
                    "Brand", 3
                    """, """
                    Campaign, Clicks
                    "Brand", 3
                    """)
            .lower(ExpectHeader::lower);

    private ExpectHeader() {}

    private static Table lower(LoweringContext step) {
        List<String> expected = CellCoercion.distinctNames(step, FIELDS);
        step.mentions(step.input(), expected);
        List<String> actual = step.input().schema().names();
        if (!expected.equals(actual)) {
            List<String> absent =
                    expected.stream().filter(name -> !actual.contains(name)).toList();
            List<String> extra =
                    actual.stream().filter(name -> !expected.contains(name)).toList();
            String message = absent.isEmpty() && extra.isEmpty()
                    ? "The columns are in another order: " + Wording.list(actual) + ", and not "
                            + Wording.list(expected) + "."
                    : "The columns are not as expected."
                            + (absent.isEmpty() ? "" : " Absent: " + Wording.list(absent) + ".")
                            + (extra.isEmpty() ? "" : " Extra: " + Wording.list(extra) + ".");
            switch (step.get(StepType.ERRORS)) {
                case "strict" ->
                    throw Diagnostic.failed(message).inOption(FIELDS.name()).error();
                case "raise" -> step.report(Diagnostic.warning(message));
                default -> step.report(Diagnostic.note(message));
            }
        }
        return step.input();
    }
}
