package dev.pintail.step.convert;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.List;
import java.util.Map;

public final class ConvertNumbers {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", Kind.COLUMNS, "The columns to convert.");
    static final Option<String> DECIMAL = Option.of(
                    "decimal",
                    "Decimal mark",
                    Kind.Choice.of(".", ","),
                    "Without it, the column's own values settle it, or else the file's other columns.")
            .optional();
    static final Option<String> TYPE_OPTION = Option.of(
                    "number_type",
                    "Type",
                    Kind.Choice.of("integer", "decimal", "float"),
                    "Without it, integer if no value has a fraction, else exact decimal.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "convertnumbers", "Convert to numbers", Family.FIELDS, "mdi2n-numeric")
            .help("""
                    Reads text as numbers, with thousands marks, currency signs, (12.50) for a negative and 12.5% for
                    0.125. An empty cell, -- and n/a become None. No digit is dropped, so sums of money are exact.""")
            .aliases("parse", "cast", "change type", "numeric", "decimal", "integer")
            .rowsCanFail()
            .options(FIELDS, DECIMAL, TYPE_OPTION)
            .example("""
                    {"fields": ["Clicks", "Cost"]}""", """
                    Clicks, Cost
                    "1,200", "$1,234.50"
                    "--", "(2.25)"
                    """, """
                    Clicks, Cost
                    1200, 1234.5
                    null, -2.25
                    """)
            .lower(ConvertNumbers::lower);

    private ConvertNumbers() {}

    private static Table lower(Lowering step) {
        List<Field> fields = step.get(FIELDS).stream()
                .filter(field ->
                        !field.type().isNumber() || step.find(TYPE_OPTION).isPresent())
                .toList();
        Map<Field, NumberForm> forms = new NumberSurvey(step).settle(fields);
        Row row = step.row();
        forms.forEach((field, form) -> row.set(field.name(), form.convert(row, field)));
        return row.finish();
    }
}
