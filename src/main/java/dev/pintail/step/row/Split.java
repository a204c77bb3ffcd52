package dev.pintail.step.row;

import dev.pintail.diagnostic.Wording;
import dev.pintail.plan.Field;
import dev.pintail.plan.Table;
import dev.pintail.plan.expr.Block;
import dev.pintail.plan.expr.Column;
import dev.pintail.plan.expr.Expr;
import dev.pintail.plan.expr.Exprs;
import dev.pintail.project.Port;
import dev.pintail.step.FailureHandling;
import dev.pintail.step.LoweringContext;
import dev.pintail.step.RowBuilder;
import dev.pintail.step.StepCategory;
import dev.pintail.step.StepType;
import dev.pintail.step.option.ListType;
import dev.pintail.step.option.MapType;
import dev.pintail.step.option.Option;
import dev.pintail.step.option.OptionType;
import dev.pintail.step.option.RowMatch;
import dev.pintail.step.option.SourceCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

public final class Split {
    private static final Option<Field> FIELD = Option.optional(
                    "field", "Column", OptionType.COLUMN, "The column that the values are compared with.")
            .shownFirst();
    private static final Option<Map<String, List<RowMatch>>> OUTPUTS = Option.of(
            "outputs",
            "Ports",
            new MapType<>(OptionType.TEXT, new ListType<>(OptionType.MATCH)),
            "For each port, the values and conditions that send a row there.");

    public static final StepType TYPE = StepType.named("split", "Route rows", StepCategory.ROWS, "mdi2c-call-split")
            .help(
                    "Sends each row to every port that it matches, or else to the rest. The main port has the rows that match any.")
            .caption("Route rows to {outputs}")
            .aliases("SplitByColumnStep", "route", "branch")
            .portsFrom(OUTPUTS)
            .port(Selection.REST)
            .rowsCanFail()
            .options(FIELD, OUTPUTS)
            .example("""
                    {"field": "Score", "outputs": {"low": [1, 2], "high": [{"where": "{Score} >= 8"}]}}""", """
                    Score
                    1
                    5
                    9
                    """, """
                    Score
                    1
                    9
                    """)
            .lower(Split::lower);

    private Split() {}

    private static Table lower(LoweringContext step) {
        RowBuilder row = step.row();
        Map<String, Column> matches = new LinkedHashMap<>();
        step.get(OUTPUTS).forEach((port, ways) -> {
            if (Set.of(Port.MAIN, Port.REJECTS, Selection.REST).contains(port)) {
                throw step.refuse(
                        OUTPUTS, "A port cannot be named " + Wording.quote(port) + ".", "Give it another name.");
            }
            matches.put(port, row.cell(port, step.about(OUTPUTS, () -> matches(step, row, ways))));
        });
        Table table = row.finish(FailureHandling.Otherwise.DROPPED);
        matches.forEach((port, matched) -> step.port(port, table.filter(matched)));
        Expr any = Exprs.isTrue(Exprs.or(List.<Expr>copyOf(matches.values())));
        step.port(Selection.REST, table.filter(Exprs.not(any)));
        return table.filter(any);
    }

    /** As with Python's {@code or}, a condition counts only for the rows that nothing before it has matched. */
    private static Expr matches(LoweringContext step, RowBuilder row, List<RowMatch> ways) {
        Block block = row.block();
        List<Expr> values = ways.stream().flatMap(way -> way.value().stream()).toList();
        Expr any =
                values.isEmpty() ? Exprs.FALSE : block.let("matches", new CellTest(row, step.get(FIELD)).isIn(values));
        for (SourceCode where :
                ways.stream().flatMap(way -> way.where().stream()).toList()) {
            SourceCode condition = step.find(FIELD).map(where::about).orElse(where);
            any = block.let("matches", Exprs.or(any, block.branch(Exprs.not(any), () -> row.truth(condition))));
        }
        return any;
    }
}
