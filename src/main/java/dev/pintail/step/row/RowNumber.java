package dev.pintail.step.row;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class RowNumber {
    private static final Option<String> FIELD = Option.of(
                    "field", "New column", OptionType.NAME, "The name of the result.")
            .orElse("Index")
            .shownFirst();
    private static final Option<Long> START = Option.of(
                    "start", "Start at", OptionType.COUNT, "The first row's number.")
            .orElse(1L)
            .shownFirst();
    private static final Option<List<Field>> KEYS = Option.of(
                    "keys", "Within each", OptionType.COLUMNS, "Each key starts afresh.")
            .orElse(List.of());

    public static final StepType TYPE = StepType.named(
                    "rownumber", "Number rows", StepCategory.ROWS, "mdi2f-format-list-numbered")
            .help("Adds a column that counts the rows in their order.")
            .aliases("index", "index column", "row number", "sequence", "serial number", "counter")
            .options(FIELD, START, KEYS)
            .example("""
                    {"field": "Visit", "keys": ["Customer"]}""", """
                    Customer
                    "Ada"
                    "Bo"
                    "Ada"
                    """, """
                    Customer, Visit
                    "Ada", 1
                    "Bo", 1
                    "Ada", 2
                    """)
            .lower(RowNumber::lower);

    private RowNumber() {}

    private static Table lower(LoweringContext step) {
        Table input = step.input();
        String name = step.get(FIELD);
        if (!step.options().has(FIELD) && input.schema().has(name)) {
            throw step.refuse(FIELD, "There is a column " + Wording.quote(name) + " already.", "Choose another name.");
        }
        AggregateCall rank = AggregateCall.rank(input.order());
        NumberedRows rows = step.get(KEYS).isEmpty()
                ? NumberedRows.of(step, input)
                : new NumberedRows(input.window(CellCoercion.columns(step.get(KEYS)), List.of(rank)), rank.column());
        RowBuilder row = step.row(rows.table());
        row.set(name, step.get(START) == 1 ? rows.number() : Op.ADD.of(rows.number(), step.get(START) - 1));
        return row.finish();
    }
}
