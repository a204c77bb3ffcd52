package dev.pintail.step.field;

import dev.pintail.function.Value;
import dev.pintail.function.Values;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Casts;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.SourceCode;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

public final class ConvertX {
    private static final Option<Field> FIELD = Option.of("field", "Column", OptionType.COLUMN, "The column to change.");
    private static final Option<SourceCode> EXPRESSION = Option.of(
            "expression",
            "Expression",
            OptionType.EXPRESSION,
            "Its new value: an Excel formula such as =TRIM([Name]), or Python such as {Name}.strip().");
    private static final Option<SourceCode> WHERE = Option.optional(
                    "where", "Only where", OptionType.EXPRESSION, "Other rows keep their value.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "convertx", "Change a column", StepCategory.FIELDS, "mdi2p-pencil-outline")
            .help("Replaces a column's values with an Excel formula, which starts with =, or a Python expression.")
            .caption(ConvertX::caption)
            .aliases("transform column", "edit column", "update", "formula", "python")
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

    private static Table lower(LoweringContext step) {
        Field field = step.get(FIELD);
        RowBuilder row = step.row();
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

    /** Names the change where it is one well-known function of the column itself. */
    private static String caption(Map<String, @Nullable Object> stored) {
        String column = String.valueOf(stored.get(FIELD.name()));
        String call = String.valueOf(stored.get(EXPRESSION.name()))
                .replace("{" + column + "}", "")
                .replace("[" + column + "]", "")
                .strip()
                .toLowerCase(Locale.ROOT);
        return switch (call) {
            case ".strip()", "=trim()" -> "Trim {field}";
            case ".lower()", "=lower()" -> "Put {field} in lower case";
            case ".upper()", "=upper()" -> "Put {field} in upper case";
            case ".title()", "=proper()" -> "Capitalise {field}";
            default -> "Change {field}";
        };
    }
}
