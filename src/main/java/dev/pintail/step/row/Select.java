package dev.pintail.step.row;

import dev.pintail.plan.Table;
import dev.pintail.step.Code;
import dev.pintail.step.Kind;
import dev.pintail.step.Lowering;
import dev.pintail.step.Option;
import dev.pintail.step.Row;
import dev.pintail.step.StepType;
import java.util.List;

public final class Select {
    private static final Option<List<Code>> WHERE = Option.of(
            "where",
            "Keep rows where",
            new Kind.ListOf<>(Kind.EXPRESSION),
            "A Python expression, or several that must all be true.");

    public static final StepType TYPE = Selection.named("select", "Filter rows")
            .help(
                    "Keeps the rows for which an expression is true, in Python's sense. The others leave by the rest port.")
            .aliases("FilterStep", "filter", "where", "keep rows", "exclude")
            .rowsCanFail()
            .options(WHERE, Selection.COMPLEMENT)
            .example("""
                    {"where": "re.match('Brand_', {Campaign}) and {Clicks} > 0"}""", """
                    Campaign, Clicks
                    "Brand_DE", 3
                    "Brand_FR", 0
                    "Generic", 9
                    """, """
                    Campaign, Clicks
                    "Brand_DE", 3
                    """)
            .lower(Select::lower);

    private Select() {}

    private static Table lower(Lowering step) {
        Row row = step.row();
        return Selection.lower(step, row, row.allTrue(step.get(WHERE)));
    }
}
