package dev.pintail.step.control;

import dev.pintail.diagnostic.Diagnostic;
import dev.pintail.diagnostic.Words;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.List;

public final class ExpectHeader {
    private static final Option<List<String>> FIELDS =
            Option.of("fields", "Columns", Kind.NAMES, "All the columns, in order.");

    public static final StepType TYPE = StepType.named(
                    "expectheader", "Check the columns", Family.CONTROL, "mdi2t-table-check")
            .help("Fails if a column is absent, extra or out of place. With errors set to raise, it only warns.")
            .aliases("schema", "assert", "header")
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

    private static Table lower(Lowering step) {
        List<String> expected = Cells.distinctNames(step, FIELDS);
        step.mentions(step.input(), expected);
        List<String> actual = step.input().schema().names();
        if (!expected.equals(actual)) {
            List<String> absent =
                    expected.stream().filter(name -> !actual.contains(name)).toList();
            List<String> extra =
                    actual.stream().filter(name -> !expected.contains(name)).toList();
            String message = absent.isEmpty() && extra.isEmpty()
                    ? "The columns are in another order: " + Words.list(actual) + ", and not " + Words.list(expected)
                            + "."
                    : "The columns are not as expected."
                            + (absent.isEmpty() ? "" : " Absent: " + Words.list(absent) + ".")
                            + (extra.isEmpty() ? "" : " Extra: " + Words.list(extra) + ".");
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
