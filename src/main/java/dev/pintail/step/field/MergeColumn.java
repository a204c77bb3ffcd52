package dev.pintail.step.field;

import dev.pintail.plan.Block;
import dev.pintail.plan.Expr;
import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Op;
import dev.pintail.plan.Schema;
import dev.pintail.step.Cells;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.StepType;
import java.util.List;

public final class MergeColumn {
    private static final Option<List<Field>> FIELDS =
            Option.of("fields", "Columns", Kind.COLUMNS, "The columns to take values from, in order.");
    private static final Option<String> SEPARATOR = Option.of(
                    "separator", "Separator", Kind.TEXT, "With it, all the values are joined.")
            .optional();

    public static final StepType TYPE = StepType.named(
                    "mergecolumn", "Merge columns", Family.FIELDS, "mdi2c-call-merge")
            .help("Takes the first value that is not empty, or with a separator joins all that are not.")
            .aliases("coalesce", "concatenate", "combine columns", "textjoin")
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

    private static Expr merged(Lowering step, Block block) {
        List<Expr> values = step.get(FIELDS).stream()
                .map(field -> Exprs.emptyAsNone(field.column()))
                .toList();
        return step.find(SEPARATOR)
                .map(separator -> Exprs.coalesce(
                        Op.LIST_JOIN.of(
                                Op.LIST.over(values.stream().map(Exprs::asText).toList()), separator),
                        ""))
                .orElseGet(() -> Cells.first(block, new Schema(step.get(FIELDS)).names(), values));
    }
}
