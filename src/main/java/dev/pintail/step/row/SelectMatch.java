package dev.pintail.step.row;

import dev.pintail.plan.Field;
import dev.pintail.plan.JoinBuilder;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.step.Example;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.StepType;
import dev.pintail.step.combine.JoinKeys;
import dev.pintail.step.option.ColumnType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;

public final class SelectMatch {
    private static final Option<Field> FIELD =
            Option.of("field", "Column", OptionType.COLUMN, "The column whose values are looked for.");
    private static final Option<Table> REFERENCE =
            Option.of("reference", "Other table", OptionType.TABLE, "The step in whose rows they are looked for.");
    private static final Option<Field> REFERENCE_FIELD = Option.optional(
                    "reference_field",
                    "Its column",
                    new ColumnType(REFERENCE),
                    "Without it, the column of the same name.")
            .shownFirst();

    public static final StepType TYPE = Selection.named("selectmatch", "Keep rows found in another table")
            .help(
                    "Keeps the rows whose value occurs in another table. An empty value never does, and no row is repeated.")
            .caption(stored -> Selection.caption(stored, "{field} is in another table"))
            .aliases("FilterColumnMatchStep", "semi join", "exists")
            .options(FIELD, REFERENCE, REFERENCE_FIELD, Selection.COMPLEMENT)
            .example(Example.of("""
                    {"field": "Tag", "reference": "other", "reference_field": "Wanted"}""", """
                    Tag
                    "video"
                    "banner"
                    """, """
                    Tag
                    "video"
                    """).withOther("""
                    Wanted
                    "video"
                    "video"
                    """))
            .lower(SelectMatch::lower);

    private SelectMatch() {}

    private static Table lower(LoweringContext step) {
        Field field = step.get(FIELD);
        Table other = step.table(REFERENCE);
        Field theirs = step.about(
                REFERENCE_FIELD,
                () -> step.find(REFERENCE_FIELD).orElseGet(() -> other.schema().field(field.name())));
        JoinKeys keys = step.about(REFERENCE_FIELD, () -> JoinKeys.of(step, other, List.of(field), List.of(theirs)));
        Column key = keys.pairs().get(0).right();
        JoinBuilder pairing =
                new JoinBuilder(keys.left(), keys.right().aggregate(List.of(new Field("key", key)), List.of(), false));
        Column found = pairing.take(key);
        return Selection.lower(step, step.row(pairing.lookup(keys.pairs())), Exprs.notNull(found));
    }
}
