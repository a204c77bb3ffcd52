package dev.pintail.step.field;

import dev.pintail.plan.Field;
import dev.pintail.plan.Schema;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class MergeColumn {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", OptionType.COLUMNS, "The columns to take values from, in order.");
    private static final Option<String> SEPARATOR = Option.optional(
                    "separator", "Separator", OptionType.TEXT, "With it, all the values are joined.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "mergecolumn", "Merge columns", StepCategory.FIELDS, "mdi2c-call-merge")
            .help("Takes the first value that is not empty, or with a separator joins all that are not.")
            .caption("Merge {fields} into {field}")
            .aliases("concatenate", "coalesce", "combine columns", "textjoin")
            .options(FIELDS, AddField.FIELD, SEPARATOR, AddField.INDEX)
            .example("""
                    {"fields": ["Mobile", "Office"], "field": "Phone"}""", """
                    Mobile, Office
                    "0171", "030"
                    "", "089"
                    """, """
                    Mobile, Office, Phone
                    "0171", "030", "0171"
                    "", "089", "089"
                    """)
            .lower(step -> AddField.add(step, row -> merged(step, row.block())));

    private MergeColumn() {}

    private static Expr merged(LoweringContext step, Block block) {
        List<Expr> values = step.get(FIELDS).stream()
                .map(field -> Exprs.emptyAsNone(field.column()))
                .toList();
        return step.find(SEPARATOR)
                .map(separator -> Exprs.coalesce(
                        Op.LIST_JOIN.of(
                                Op.LIST.over(values.stream().map(Exprs::asText).toList()), separator),
                        ""))
                .orElseGet(() -> CellCoercion.first(block, new Schema(step.get(FIELDS)).names(), values));
    }
}
