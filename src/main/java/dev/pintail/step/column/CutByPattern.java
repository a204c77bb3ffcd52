package dev.pintail.step.column;

import dev.pintail.plan.Field;
import dev.pintail.plan.Probe;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Definition;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.plan.expr.Type;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.expression.PythonPattern;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import java.util.List;
import java.util.stream.IntStream;

public final class CutByPattern {
    private static final Option<String> PATTERN = Option.of(
            "pattern", "Pattern", OptionType.PATTERN, "A regular expression, which may match anywhere in a name.");

    public static final StepType KEEP = StepType.named(
                    "cutre", "Keep columns by pattern", StepCategory.COLUMNS, "mdi2t-table-search")
            .help("Keeps the columns whose names match a pattern.")
            .caption("Keep columns like {pattern}")
            .aliases("regex columns")
            .options(PATTERN)
            .example("""
                    {"pattern": "^utm_"}""", """
                    utm_source, Clicks, utm_term
                    "news", 3, "shoes"
                    """, """
                    utm_source, utm_term
                    "news", "shoes"
                    """)
            .lower(step -> lower(step, true));

    public static final StepType REMOVE = StepType.named(
                    "cutoutre", "Remove columns by pattern", StepCategory.COLUMNS, "mdi2t-table-remove")
            .help("Removes the columns whose names match a pattern.")
            .caption("Remove columns like {pattern}")
            .aliases("regex columns")
            .options(PATTERN)
            .example("""
                    {"pattern": "^utm_"}""", """
                    utm_source, Clicks, utm_term
                    "news", 3, "shoes"
                    """, """
                    Clicks
                    3
                    """)
            .lower(step -> lower(step, false));

    private CutByPattern() {}

    private static Table lower(LoweringContext step, boolean keep) {
        List<Field> fields = step.input().schema().fields();
        Definition name =
                Definition.itemsOf("name", Exprs.texts(step.input().schema().names()));
        if (fields.isEmpty()) {
            return step.input();
        }
        Table names = Table.single(step.id()).unnest(List.of(name), Column.root("index", Type.INTEGER));
        PythonPattern pattern = new PythonPattern(step.get(PATTERN), false, PATTERN);
        RowBuilder row = step.whilePlanning().row(PythonPattern.subject(names, new Field("name", name.column())));
        Column matches = row.cell("matches", pattern.about(() -> row.truth(pattern.search())));
        List<Probe.Facts> found = step.probe().facts(row.finish(), List.of(matches));
        List<Field> kept = IntStream.range(0, fields.size())
                .filter(i -> Boolean.valueOf(keep).equals(found.get(i).get(matches)))
                .mapToObj(fields::get)
                .toList();
        return CutOut.keeping(step, PATTERN, kept);
    }
}
