package dev.pintail.step.control;

import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.AggregateCall;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Op;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepTrait;
import dev.pintail.step.StepType;
import dev.pintail.step.combine.GroupLabels;
import dev.pintail.step.expression.CellCoercion;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class VerifyUnique {
    private static final Option<List<Field>> KEYS = Option.optional(
                    "keys", "Key", OptionType.COLUMNS, "Without it, all columns.")
            .shownFirst();

    public static final StepType TYPE = StepType.named(
                    "verifyunique", "Check that keys are unique", StepCategory.CONTROL, "mdi2k-key-outline")
            .help("Fails each row whose key a row above it has too.")
            .caption(
                    stored -> stored.containsKey("keys") ? "Check that {keys} is unique" : "Check that rows are unique")
            .traits(StepTrait.CHECKS)
            .aliases("primary key", "assert", "no repeats")
            .rowsCanFail()
            .options(KEYS)
            .example("""
                    {"keys": ["Order"], "errors": "ignore"}""", """
                    Order
                    7
                    8
                    7
                    """, """
                    Order
                    7
                    8
                    """)
            .lower(VerifyUnique::lower);

    private VerifyUnique() {}

    private static Table lower(LoweringContext step) {
        List<Field> keys = step.fieldsOrAll(KEYS);
        AggregateCall rank = AggregateCall.rank(step.input().order());
        RowBuilder row = step.row(step.input().window(CellCoercion.columns(keys), List.of(rank)));
        row.failIf(Op.LESS.of(1, rank.column()), Exprs.concat(GroupLabels.describe(keys), " is repeated"));
        return row.finish(FailureHandling.Otherwise.DROPPED);
    }
}
