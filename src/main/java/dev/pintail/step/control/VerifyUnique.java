package dev.pintail.step.control;

import dev.pintail.plan.Exprs;
import dev.pintail.plan.Field;
import dev.pintail.plan.Measure;
import dev.pintail.plan.Op;
import dev.pintail.plan.Table;
import dev.pintail.step.Cells;
import dev.pintail.step.Failures;
import dev.pintail.step.Family;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import dev.pintail.step.combine.Groups;
import java.util.List;

public final class VerifyUnique {
    private static final Option<List<Field>> KEYS =
            Option.of("keys", "Key", Kind.COLUMNS, "Without it, all columns.").optional();

    public static final StepType TYPE = StepType.named(
                    "verifyunique", "Check that keys are unique", Family.CONTROL, "mdi2k-key-outline")
            .help("Fails each row whose key a row above it has too.")
            .aliases("primary key", "duplicates", "assert")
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

    private static Table lower(Lowering step) {
        List<Field> keys = step.fieldsOrAll(KEYS);
        Measure rank = Measure.rank(step.input().order());
        Row row = step.row(step.input().window(Cells.columns(keys), List.of(rank)));
        row.block().fail(Op.LESS.of(1, rank.column()), Exprs.concat(Groups.describe(keys), " is repeated"));
        return row.finish(Failures.Otherwise.DROPPED);
    }
}
