package dev.pintail.step.convert.number;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.SourceColumns;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.convert.Convention;
import dev.pintail.step.option.ChoiceType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

public final class ConvertNumbers {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", OptionType.COLUMNS, "The columns to convert.");
    private static final Option<String> DECIMAL = Option.optional(
            "decimal",
            "Decimal mark",
            ChoiceType.of(".", ","),
            "Without it, the column's own values settle it, or else the file's other columns. With it, a file that has the other mark stops the run.");
    private static final Option<Map<String, String>> DECIMAL_BY_FILE = Option.optional(
            "decimal_by_file",
            "Decimal mark by file",
            new MapType<>(OptionType.TEXT, DECIMAL.type()),
            "For files that differ from the others: a path or a pattern such as de-*.csv, and its mark.");
    static final Option<Long> PLACES = Option.optional(
            "places",
            "Decimal places",
            OptionType.COUNT,
            "The columns are exact decimals with so many places, whatever the rows hold. A value with more fails its row.");
    static final Option<String> DEBIT = Option.optional(
            "debit",
            "Debits are",
            ChoiceType.of("negative", "positive"),
            "For amounts such as 5.00 DR and 200.00 CR. Credits get the other sign.");
    static final Option<String> TYPE_OPTION = Option.optional(
            "number_type",
            "Type",
            ChoiceType.of("integer", "decimal", "float"),
            "Without it, integer if no value has a fraction, else exact decimal.");

    static final Convention<String> MARK = new Convention<>(
            DECIMAL,
            DECIMAL_BY_FILE,
            new Convention.Way<>(".", "1,234.5", "a decimal point"),
            new Convention.Way<>(",", "1.234,5", "a decimal comma"));

    public static final StepType TYPE = StepType.named(
                    "convertnumbers", "Convert to numbers", StepCategory.FIELDS, "mdi2n-numeric")
            .help("""
                    Reads text as numbers, with thousands marks, currency signs, (12.50) for a negative and 12.5% for
                    0.125. An empty cell, --, n/a, : and ... become None. Amounts stay exact, and so do their sums.""")
            .caption("Convert {fields} to numbers")
            .aliases(
                    "change type",
                    "number",
                    "parse",
                    "cast",
                    "numeric",
                    "decimal",
                    "integer",
                    "data type",
                    "numbervalue")
            .rowsCanFail()
            .detects(Map.of("decimal", Set.of("fields"), "places", Set.of("fields", "decimal", "number_type")))
            .options(FIELDS, DECIMAL, DECIMAL_BY_FILE, TYPE_OPTION, PLACES, DEBIT)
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

    private static Table lower(LoweringContext step) {
        checkPlaces(step);
        List<Field> fields = step.get(FIELDS).stream()
                .filter(field -> !field.type().isNumber() || NumberType.isGiven(step))
                .toList();
        List<NumberColumn> columns = new NumberFormatDetector(step).settle(fields);
        List<String> marks = columns.stream()
                .flatMap(column -> column.forms().keySet().stream())
                .filter(form -> form.basis().isFromData())
                .map(form -> String.valueOf(form.mark()))
                .toList();
        MARK.offer(step, marks);
        RowBuilder row = step.row();
        columns.forEach(column -> row.set(
                column.source().field().name(),
                ScriptNumbers.convert(step, column, row).orElseGet(() -> column.convert(row))));
        Table converted = row.finish();
        for (NumberColumn column : columns) {
            Field text = column.source().field();
            SourceColumns.Conversion from = new SourceColumns.Conversion(
                    step.input(), text.column(), column.ofStored().currency());
            converted
                    .schema()
                    .exactly(text.name())
                    .ifPresent(numbers -> step.planning().sourceColumns().converted(numbers.column(), from));
        }
        return converted;
    }

    private static void checkPlaces(LoweringContext step) {
        Optional<Long> places = step.find(PLACES);
        if (places.orElse(0L) > Type.MOST_SCALE) {
            throw step.refuse(PLACES, "It must be at most " + Type.MOST_SCALE + ".", null);
        } else if (places.isPresent()
                && !step.find(TYPE_OPTION).orElse("decimal").equals("decimal")) {
            throw step.refuse(PLACES, "Only a decimal has places.", "Remove it or 'number_type'.");
        }
    }
}
