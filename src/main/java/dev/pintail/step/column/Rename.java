package dev.pintail.step.column;

import static dev.pintail.diagnostic.Wording.quote;
import static dev.pintail.step.StepCategory.COLUMNS;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.Map;

public final class Rename {
    private static final Option<Map<Field, String>> NAMES = Option.of(
                    "names", "New names", new MapType<>(OptionType.COLUMN, OptionType.NAME), "Each column's new name.")
            .orElse(Map.of())
            .shownFirst();
    private static final Option<List<Field>> DROP = Option.of(
                    "drop", "Remove", OptionType.COLUMNS, "Columns to remove, by their old names.")
            .orElse(List.of());
    private static final Option<Boolean> DROP_OTHERS =
            Option.flag("drop_not_renamed", "Remove all the others", "Keeps only the columns that are renamed.");

    public static final StepType TYPE = StepType.named("rename", "Rename columns", COLUMNS, "mdi2f-form-textbox")
            .help(
                    "Renames columns all at once, so that two may swap their names. Two columns of one name are an error.")
            .caption("Rename {names}")
            .aliases("RenameStep", "alias", "column names")
            .options(NAMES, DROP, DROP_OTHERS)
            .example("""
                    {"names": {"spend": "Cost"}, "drop": ["debug"]}""", """
                    Campaign, spend, debug
                    "Brand", 7, 0
                    """, """
                    Campaign, Cost
                    "Brand", 7
                    """)
            .lower(Rename::lower);

    private Rename() {}

    private static Table lower(LoweringContext step) {
        Map<Field, String> names = step.get(NAMES);
        for (Field field : step.get(DROP)) {
            if (names.containsKey(field)) {
                throw step.refuse(
                        DROP, "The column " + quote(field.name()) + " cannot be both renamed and removed.", null);
            }
        }
        List<Field> renamed = step.input().schema().without(step.get(DROP)).fields().stream()
                .filter(field -> names.containsKey(field) || !step.get(DROP_OTHERS))
                .map(field -> new Field(names.getOrDefault(field, field.name()), field.column()))
                .toList();
        return CutOut.keeping(step, NAMES, renamed);
    }
}
