package dev.pintail.step.field;

public final class AddField {
    static final Option<String> FIELD = Option.of("field", "New column", Kind.NAME, "Its name. An existing column is replaced in place.");
    static final Option<Long> INDEX = Option.of("index", "Position", Kind.COUNT, "Where it goes; 0 is leftmost. Without it, last.").optional();
    private static final Option<Expr> VALUE = Option.of("value", "Value", Kind.CONSTANT, "Without it, None.").optional();

    public static final StepType TYPE = StepType.named("addfield", "Add a constant column", Family.FIELDS, "mdi2t-table-column-plus-after")
            .help("Adds a column that has the same value in every row.")
            .aliases("literal", "fixed value", "label")
            .options(FIELD, VALUE, INDEX)
.example("""
                    {"field": "Platform", "value": "meta", "index": 0}""", """
                    Clicks
                    3
                    5
                    """, """
                    Platform, Clicks
                    "meta", 3
                    "meta", 5
                    """)
            .lower(step -> add(step, row -> step.find(VALUE).orElse(Exprs.NONE)));

    private AddField() {}

    /** For every step that adds one column at an index. */
    static Table add(Lowering step, Function<Row, Expr> value) {
        Row row = step.row();
        row.set(step.get(FIELD), value.apply(row));
        Table table = row.finish();
        return step.find(INDEX).map(index -> table.withSchema(table.schema().move(step.get(FIELD), index))).orElse(table);
    }
}
