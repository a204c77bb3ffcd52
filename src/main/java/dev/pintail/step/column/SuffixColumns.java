package dev.pintail.step.column;

import dev.pintail.plan.Field;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class SuffixColumns {
    private static final Option<String> SUFFIX =
            Option.of("suffix", "Suffix", OptionType.TEXT, "Goes after each name.");
    private static final Option<List<Field>> EXCEPT = Option.of(
                    "except", "Except", OptionType.COLUMNS, "Columns that keep their names.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "suffixcolumns", "Add a suffix to names", StepCategory.COLUMNS, "mdi2f-format-letter-ends-with")
            .help("Adds a text to the end of the columns' names, as before a join of two periods.")
            .caption("Add {suffix} to the names")
            .aliases("SuffixColumnsStep")
            .options(SUFFIX, EXCEPT)
            .example("""
                    {"suffix": " 2025", "except": ["Campaign"]}""", """
                    Campaign, Clicks
                    "Brand", 3
                    """, """
                    Campaign, Clicks 2025
                    "Brand", 3
                    """)
            .lower(step -> CutOut.keeping(
                    step,
                    SUFFIX,
                    step.input().schema().fields().stream()
                            .map(field -> step.get(EXCEPT).contains(field)
                                    ? field
                                    : new Field(field.name() + step.get(SUFFIX), field.column()))
                            .toList()));

    private SuffixColumns() {}
}
