package dev.pintail.step.control;

public final class VerifyUnique {
    private static final Option<List<Field>> KEYS = Option.of("keys", "Key", Kind.COLUMNS, "Without it, all columns.").optional();

    public static final StepType TYPE = StepType.named("verifyunique", "Check that keys are unique", Family.CONTROL, "mdi2k-key-outline")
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
