package dev.pintail.step.field;

import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Block;
import dev.pintail.plan.Casts;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.step.Code;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;

public final class ConvertX {
    private static final Option<Field> FIELD = Option.of("field", "Column", Kind.COLUMN, "The column to change.");
    private static final Option<Code> EXPRESSION = Option.of(
            "expression",
            "Expression",
            Kind.EXPRESSION,
            "Its new value, in Python. {Name} is the row's cell in that column.");
    private static final Option<Code> WHERE = Option.of(
                    "where", "Only where", Kind.EXPRESSION, "Other rows keep their value.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "convertx", "Change a column", Family.FIELDS, "mdi2p-pencil-outline")
            .help("Replaces a column's values with a Python expression over the row.")
            .aliases("transform", "clean", "replace", "trim", "lower", "formula", "python")
            .rowsCanFail()
            .options(FIELD, EXPRESSION, WHERE)
            .example("""
                    {"field": "Campaign", "expression": "{Campaign}.strip().lower()", "where": "{Platform} == 'meta'"}""", """
                    Platform, Campaign
                    "meta", " Brand_DE "
                    "bing", "Generic"
                    """, """
                    Platform, Campaign
                    "meta", "brand_de"
                    "bing", "Generic"
                    """)
            .lower(ConvertX::lower);

    private ConvertX() {}

    private static Table lower(Lowering step) {
        Field field = step.get(FIELD);
        Row row = step.row();
        Block block = row.block();
        Expr chosen = step.find(WHERE).map(row::truth).orElse(Exprs.TRUE);
        Value either = Values.choose(
                block,
                chosen,
                () -> Value.of(row.value(step.get(EXPRESSION).about(field))),
                () -> Value.of(field.column()));
        Expr value = Values.column(block, either);
        block.raise(
                Block.Concern.STOP,
                Exprs.and(Exprs.not(chosen), Casts.loses(field.column(), value.type())),
                Casts.reason(field.name(), field.column(), value.type()));
        row.set(field.name(), value);
        return row.finish();
    }
}
